"""The built-in pack of rooms."""
