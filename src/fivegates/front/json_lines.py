"""For bots in any language: a command a line in, a JSON object a line out."""

import json
from collections.abc import Sequence
from typing import TextIO

from fivegates.front.lines import read_line
from fivegates.kernel.errors import Refused
from fivegates.kernel.events import Event
from fivegates.kernel.run import Run


def run(run: Run, input: TextIO, output: TextIO) -> None:
    """Tells the opening, then answers each line with one, until the game or the input ends."""
    _tell(run, run.events, None, output)
    while run.outcome is None and (line := read_line(input)):
        try:
            events = run.step(line.strip())
        except Refused as refusal:
            _tell(run, (), str(refusal), output)
        else:
            _tell(run, events, None, output)


def _tell(run: Run, events: Sequence[Event], error: str | None, output: TextIO) -> None:
    state = {
        "outcome": run.outcome,
        "error": error,
        "commands": run.commands(),
        "seed": run.seed,
        "steps": run.steps,
        "score": run.score,
        "stats": run.stats,
        "events": [{**event.to_dict(), "text": run.text.tell(event)} for event in events],
        "view": run.view().to_dict(),
    }
    # ASCII alone, so that no locale or terminal can garble a line.
    output.write(json.dumps(state, separators=(",", ":")) + "\n")
    output.flush()
