"""The four directions of every grid. x grows to the east and y to the south."""

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
