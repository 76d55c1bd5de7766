"""The sprite sheets and their atlas."""
