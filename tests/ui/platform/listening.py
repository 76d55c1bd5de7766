"""A screen that notes all the input that reaches it."""

from lolo.ui.toolkit.screen import Screen


class Listening(Screen):
    repeats = frozenset({"z"})

    def __init__(self, window):
        super().__init__(window)
        self.heard = []

    def on_key(self, key):
        self.heard.append(key.chord)
        return True

    def on_text(self, text):
        self.heard.append(f"text {text}")
        return True

    def on_scroll(self, x, y, steps):
        self.heard.append((round(x), round(y), steps))
        return True
