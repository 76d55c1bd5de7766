"""The synthesiser and the score behind lolo/sounds/. Run `python -m tools.sound` to write the files again."""
