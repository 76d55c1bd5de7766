"""Where the game meets the system: the desktop, keys, controllers and audio."""
