"""Lines in, lines out: for screen readers and pipes."""
