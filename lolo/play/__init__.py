"""A game in progress, with no window."""
