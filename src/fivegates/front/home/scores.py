"""The ten best runs of each game."""

from itertools import count
from typing import NamedTuple

import msgspec

from fivegates.front.home.store import Store
from fivegates.kernel import documents
from fivegates.kernel.errors import BadFile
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
    """The file to write: the first that is not damaged, since a damaged one is left as it is."""


def board(store: Store, game_id: str) -> ScoreBoard:
    faults: list[str] = []
    for number in count(1):
        name = f"scores/{game_id}.json" if number == 1 else f"scores/{game_id}.{number}.json"
        try:
            data = store.read(name)
            scores = [] if data is None else documents.parse(data, "scores", _ScoreFile).scores
            break
        except BadFile as error:
            why = str(error).rstrip(".")
            faults.append(f"Cannot read the scores in {store.where(name)}: {why}.")
    return ScoreBoard(scores, faults, name)


def enter(store: Store, game_id: str, entry: Score) -> int | None:
    """Adds a run, or signs it anew, and returns its place from 1 if it is among the best."""
    with store.locked():
        known = board(store, game_id)
        by_run = {each.run: each for each in (*known.scores, entry)}
        best = sorted(by_run.values(), key=lambda each: -each.score)[:KEPT]
        if entry not in best:
            return None
        document = _ScoreFile("scores", documents.current_format(), best)
        store.write(known.name, msgspec.json.format(msgspec.json.encode(document)))
    return best.index(entry) + 1


def table(scores: list[Score], text: Text) -> list[tuple[str, ...]]:
    """Headings and a row for each run; nothing if there are none."""
    headings = tuple(
        text(f"front.score.{name}") for name in ("score", "name", "result", "date", "seed")
    )
    rows = [
        (f"{place}.", str(each.score), each.name, each.outcome, each.date, each.seed)
        for place, each in enumerate(scores, 1)
    ]
    return [("", *headings), *rows] if rows else []
