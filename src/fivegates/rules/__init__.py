"""Plain functions and records that more than one scene uses."""
