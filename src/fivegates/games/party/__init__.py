"""Heroes and Monsters: a team, a chessboard of a world, and a very long price list."""
