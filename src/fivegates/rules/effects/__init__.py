"""The one vocabulary of statuses, skills and triggers. docs/effects.md teaches it."""
