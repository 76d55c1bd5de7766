"""What the estimate charges, in about half the worth of a push. They were tuned by trial, not derived."""

from typing import Final

NO_WAY: Final = 10_000  # the estimate sees no way on, which proves nothing

PUSH_PRICE: Final = 2
SHOT_PRICE: Final = 3
SHOT_FROM_AFAR: Final = 30  # it is seldom possible
POWER_PRICE: Final = 4
LAUNCH_PRICE: Final = 4
EGG_FROM_A_WALKER: Final = 12
EGG_AT_MOST: Final = 20  # it may come downstream from anywhere
PADDLE_PRICE: Final = 3  # crossing water that does not carry him
HINDRANCE: Final = 10
EXIT_IN_DOUBT: Final = 30

COVER_PRICE: Final = 3
HERO_COVER: Final = 6
SHARED_COVER: Final = 12
CHANCE_COVER: Final = 24  # from a walker, or from a monster that comes back
FIRE_AT_MOST: Final = 10
