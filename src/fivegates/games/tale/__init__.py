"""The base that tales are laid on: stock heroes, monsters, items and looks."""
