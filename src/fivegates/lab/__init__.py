"""The balance lab: bots play, chances are worked out, and numbers are tuned."""
