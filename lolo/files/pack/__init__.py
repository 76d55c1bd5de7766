"""A pack: a folder of rooms and its pack.toml."""
