"""What opens above the editor's screen."""
