"""One controller, and presenters that only show what it hands them. None names a game or scene."""
