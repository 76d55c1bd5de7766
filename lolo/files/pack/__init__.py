"""A pack: rooms and their pack.toml, in a folder or a zip."""
