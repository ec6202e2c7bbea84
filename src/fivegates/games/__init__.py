"""The built-in games: each a page of code, its content and its theme."""
