"""A replay's file: moves, what they should lead to, and a recording."""
