"""Turns screens and events into draw and sound operations, for a window or a browser's canvas."""
