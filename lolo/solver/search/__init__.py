"""Looks for a win. It guesses freely, since every win is played on the rules."""
