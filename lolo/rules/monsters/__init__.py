"""The monsters, a file each."""
