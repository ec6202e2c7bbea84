"""The ten best runs of each game."""

from typing import NamedTuple

import msgspec

from fivegates.front.home import records
from fivegates.front.home.store import Store
from fivegates.kernel import documents
from fivegates.kernel.text import Text

KEPT = 10


class Score(msgspec.Struct, frozen=True):
    score: int
    name: str
    outcome: str
    seed: str
    date: str
    run: str
    """The run's last digest, so that the same ending is listed once."""


class _ScoreFile(msgspec.Struct):
    kind: str
    format: int
    scores: list[Score]


class ScoreBoard(NamedTuple):
    scores: list[Score]
    faults: list[str]
    name: str


def board(store: Store, game_id: str) -> ScoreBoard:
    document, faults, name = records.read(store, game_id, "scores", _ScoreFile)
    return ScoreBoard(document.scores if document else [], faults, name)


def enter(store: Store, game_id: str, entry: Score) -> int | None:
    """Adds a run, or signs it anew, and returns its place from 1 if it is among the best."""
    with store.locked():
        known = board(store, game_id)
        by_run = {each.run: each for each in (*known.scores, entry)}
        best = sorted(by_run.values(), key=lambda each: -each.score)[:KEPT]
        if entry not in best:
            return None
        document = _ScoreFile("scores", documents.current_format(), best)
        records.write(store, known.name, document)
    return best.index(entry) + 1


def table(scores: list[Score], text: Text) -> list[tuple[str, ...]]:
    """Headings and a row for each run; nothing if there are none."""
    headings = tuple(
        text(f"front.score.{name}") for name in ("score", "name", "result", "date", "seed")
    )
    rows = [
        (
            f"{place}.",
            str(each.score),
            each.name,
            text.templates.get(f"front.score.{each.outcome}", each.outcome),
            each.date,
            each.seed,
        )
        for place, each in enumerate(scores, 1)
    ]
    return [("", *headings), *rows] if rows else []
