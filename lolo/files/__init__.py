"""Rooms, packs, replays and saves: text to values and back."""
