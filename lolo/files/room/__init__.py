"""A room's file and its share code."""
