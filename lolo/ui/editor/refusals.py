"""Telling the designer that something cannot be done."""

from __future__ import annotations

from lolo.editor.problems import error_text
from lolo.ui.toolkit.window import Window


def refuse(window: Window, why: str) -> None:
    window.sound("refuse")
    window.toast(why, warning=True)


def show_error(window: Window, title: str, error: Exception) -> None:
    """For a file's mistakes or the system's error, which take time to read."""
    window.sound("refuse")
    window.ask(title, error_text(error), {"OK": None})
