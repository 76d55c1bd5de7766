"""What a state looks like, with no window."""
