"""A short, readable playthrough, kept in a file so that any change of rules shows as a diff."""

import hashlib
import os
from itertools import groupby
from pathlib import Path

from fivegates.kit.trial import Trial, expect

REWRITE = "FIVEGATES_REWRITE_GOLDEN"
_HEAD, _TAIL = 70, 15


def playthrough(trial: Trial) -> str:
    lines: list[str] = []
    for run, command in trial.play("skilled", 1):
        lines += (f"  {told}" for event in run.events if (told := run.text.tell(event).strip()))
        if command:
            lines.append(f"> {command}")
    # Not the run's digest, which would also change when a scene merely gains a field.
    whole = hashlib.blake2b(f"{lines} {run.dice.state}".encode(), digest_size=8).hexdigest()
    lines = [
        f"{line} ×{count}" if (count := len(list(same))) > 1 else line
        for line, same in groupby(lines)
    ]
    if len(lines) > _HEAD + _TAIL:
        lines[_HEAD:-_TAIL] = [f"… {len(lines) - _HEAD - _TAIL} more lines …"]
    stats = ", ".join(f"{name} {value}" for name, value in sorted(run.stats.items()))
    return "\n".join(
        [
            f"{run.game.id}, rules version {run.game.blueprint.rules_version}, seed 1, skilled bot",
            *lines,
            f"{run.outcome or 'unfinished'} after {run.steps} steps with a score of {run.score}",
            f"{stats}; hash of every line and the dice {whole}\n",
        ]
    )


def check_golden(trial: Trial, path: Path) -> None:
    played = playthrough(trial)
    if os.environ.get(REWRITE):
        path.write_text(played, encoding="utf-8", newline="\n")
    mend = f"if that is meant, run the check again with {REWRITE}=1"
    expect(path.is_file(), f"{path} does not exist yet; {mend}")
    kept = path.read_text(encoding="utf-8")
    for number, (old, new) in enumerate(zip(kept.split("\n"), played.split("\n"), strict=False), 1):
        expect(old == new, f"{path}:{number}: {old!r} is now {new!r}; {mend}")
    expect(kept == played, f"{path} has another length now; {mend}")
