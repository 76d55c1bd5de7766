"""What is kept about a player between games: progress, settings and replays."""
