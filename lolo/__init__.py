"""Lolo: a puzzle game of hearts, emerald framers and Medusa's gaze."""
