"""The examples of docs/effects.md, as a pack for the campaign."""

import re
from pathlib import Path

from playing import packed

PAGE = (Path(__file__).parents[2] / "docs" / "effects.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^### (.+)\n(?s:.*?)```toml\n((?s:.*?))```", PAGE, re.MULTILINE))
PHASE = EXAMPLES["A boss that changes phase"].splitlines()[-1]
"""The line that gives any enemy the second phase."""


def with_examples(*more):
    """The campaign under the examples, and then under each of these texts."""
    return packed("campaign", "\n".join(EXAMPLES.values()), *more)
