"""Whether a tale can always be finished. docs/proving.md says how, and on what terms."""
