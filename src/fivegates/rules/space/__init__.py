"""Where things stand: grids, paths, sight, and the shapes that effects cover."""
