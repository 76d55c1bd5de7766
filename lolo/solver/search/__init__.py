"""The solver's hot loops, which are compiled with the rules."""
