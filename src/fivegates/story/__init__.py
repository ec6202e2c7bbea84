"""Scripts, variables and the journal: the steps that can wait for a player."""

from pathlib import Path

DEFAULTS = Path(__file__).with_name("defaults.toml")
"""The lines that steps tell, for a blueprint's `bases`."""
