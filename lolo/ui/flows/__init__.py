"""Which screen leads to which. Screens are handed what to do next, and know nothing of this."""
