"""The terminal front end: `layout` turns a screen into cells, and `host` shows them."""
