"""The Old Well: climb down for gold, and back up before the rope gives way."""
