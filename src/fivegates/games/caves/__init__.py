"""The Nine Caves: a turn-based roguelike."""
