"""What a player keeps between runs: saves, recordings, scores and settings."""
