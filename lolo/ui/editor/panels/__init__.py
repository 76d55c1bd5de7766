"""What is always on the editor's screen."""
