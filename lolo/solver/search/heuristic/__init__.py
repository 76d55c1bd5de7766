"""How far a state looks from a win. It orders the search, and proves nothing."""
