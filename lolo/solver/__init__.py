"""Search over the real rules: solutions, proofs, hints and reviews."""
