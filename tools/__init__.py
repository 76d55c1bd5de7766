"""Programs that make the files which the game ships."""
