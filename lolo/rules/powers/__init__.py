"""The powers, a file each, and how they are earned and used."""
