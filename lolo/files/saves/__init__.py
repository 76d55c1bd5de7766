"""The files that hold a player's progress."""
