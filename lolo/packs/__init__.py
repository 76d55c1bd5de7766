"""The packs that come with the game besides the tower: a folder for each."""
