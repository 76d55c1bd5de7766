"""The rules of the game: pure, integer and deterministic."""
