"""The screen that shows a replay."""
