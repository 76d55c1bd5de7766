"""What every format shares: reading TOML with each mistake located, and revising it with comments kept."""
