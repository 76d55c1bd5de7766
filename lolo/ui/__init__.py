"""The window: thin views that draw pictures, play sounds and forward input."""
