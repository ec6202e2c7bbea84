"""Games, runs, scenes, dice, events, views and saves. Knows no hit points, grids or turns."""
