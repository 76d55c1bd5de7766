"""The screen on which a designer lays out a labyrinth."""
