"""A draft of a room and the edits to it, with no window."""
