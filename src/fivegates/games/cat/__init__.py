"""Coin Cat: gather coins among wandering monsters, in real time."""
