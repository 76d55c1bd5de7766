"""The editor without its window: the draft (the room being edited), the edits to it, and its file."""
