"""The Dragon's Road: three rooms walked in real time, and duels chosen at once."""
