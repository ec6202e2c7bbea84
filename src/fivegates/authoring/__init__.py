"""Tools for those who make packs: starting one, checking it, and reloading it as it changes."""
