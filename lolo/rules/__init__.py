"""The rules of the game: pure, integer and deterministic."""

from typing import Final

# Raised by any deliberate change of a rule, so that a recorded replay can say why it now differs.
RULES_VERSION: Final = 2
