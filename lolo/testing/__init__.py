"""Checking rooms and replays, for the commands and for pytest."""
