"""Turns content files, packs and tweaks into a loaded game. The only reader of content."""
