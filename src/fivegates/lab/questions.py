"""A survey's answers to a designer's questions, as tables."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from fivegates.kernel.answer import Table
from fivegates.kernel.observer import FULL, LOW
from fivegates.lab.survey import NOT_BEGUN

UNDER = f"under {LOW / FULL:.0%}"
_KINDS = {"relic": "Relics", "skill": "Skills", "item": "Items"}
NEVER = {
    "offered": "Never offered",
    "taken": "Offered, but never taken",
    "used": "Taken, but never used",
}
_MOST_PLACES = 15
_MOST_NAMED = 50
_WIDTH = 96

Facts = dict[str, Any]


def tables(facts: Facts, runs: int) -> Iterator[Table]:
    """Of what `Survey.to_dict` gave."""
    if not facts:
        return
    if facts["endings"].keys() - {"won", "lost"}:
        reached = sorted(facts["endings"].items(), key=lambda it: -it[1])
        rows = [(key, f"{n:,}", f"{n / runs:.0%}" if n else "never") for key, n in reached]
        yield Table("Endings", (), rows)
    yield _quests(facts["quests"], runs)
    yield _places(facts, runs)
    yield from _things(facts, runs)
    yield from _never(facts)
    if facts["pace"]:
        yield _pace(facts["pace"])


def headlines(facts: Facts, wins: int) -> Iterator[tuple[str, str]]:
    """A figure, and the words that follow it."""
    if not facts:
        return
    if facts["life"]["lowest_in_wins"] is not None:
        yield f"{facts['life']['low_wins'] / wins:.0%}", f"of wins took the leader {UNDER} of life"
    if pace := facts["pace"]:
        won = pace["minutes_of_a_win"]
        yield _minutes(won or pace["minutes"]), f"to {'win' if won else 'play'}, as an estimate"
        if pace["prompts"]:
            yield f"{pace['forced'] / pace['prompts']:.0%}", "of prompts have only one answer"


def labels(facts: Facts) -> dict[str, str]:
    """By path, each thing's name, or its path where a name is not enough."""
    names = Counter((it["kind"], it["name"]) for it in facts["things"] if it["offered"])
    return {
        it["path"]: it["path"] if names[it["kind"], it["name"]] > 1 else it["name"]
        for it in facts["things"]
    }


def _minutes(minutes: float) -> str:
    return f"{minutes:.0f} minutes" if minutes >= 2 else f"{minutes * 60:.0f} seconds"


def _quests(quests: dict[str, dict[str, int]], runs: int) -> Table:
    rows = []
    for key, stages in quests.items():
        done, failed, unbegun = (stages.get(it, 0) for it in ("done", "failed", NOT_BEGUN))
        shares = runs - unbegun, done, failed, runs - unbegun - done - failed
        rows.append((key, *(f"{n / runs:.0%}" for n in shares)))
    return Table("Quests", ("", "begun", "done", "failed", "left open"), rows)


def _places(facts: Facts, runs: int) -> Table:
    stays = [*facts["stays"].items()][:_MOST_PLACES]
    rows: list[Sequence[str]] = [
        (
            name,
            f"{it['runs'] / runs:.0%}",
            f"{it['life_on_arrival']:.0%}",
            f"{it['lowest_life']:.0%}",
            f"{it['low'] / it['runs']:.0%}",
            f"{it['lost']:,}",
            f"{it['gold_unspent']:,.0f} of {it['gold_earned']:,.0f}",
        )
        for name, it in stays
    ]
    headings = ["", "reached", "on arrival", "at lowest", UNDER, "lost here", "gold unspent"]
    if not any(it["gold_earned"] for _, it in stays):
        headings, rows = headings[:-1], [row[:-1] for row in rows]
    more = len(facts["stays"]) - len(stays)
    note = f"--json has the {more} safer places too." if more else ""
    return Table("The leader's life, by place", headings, rows, note)


def _won(rate: Facts) -> str:
    low, high = rate["interval"]
    return f"{rate['win_rate']:.0%} ({low * 100:.0f}-{high * 100:.0f})" if rate["runs"] else "-"


def _things(facts: Facts, runs: int) -> Iterator[Table]:
    names = labels(facts)
    headings = ("", "offered", "taken", "used", "times", "won with", "won without")
    for kind, title in _KINDS.items():
        taken = [it for it in facts["things"] if it["kind"] == kind and it["taken"]]
        rows = [
            (
                names[it["path"]],
                *(f"{it[key] / runs:.0%}" for key in ("offered", "taken")),
                "-" if it["used"] is None else f"{it['used'] / runs:.0%}",
                f"{it['uses'] / it['used']:,.1f}" if it["used"] else "-",
                _won(it["with"]),
                _won(it["without"]),
            )
            for it in sorted(taken, key=lambda it: -it["taken"])
        ]
        yield Table(f"{title}, in shares of all runs, with 95% intervals", headings, rows)


def _never(facts: Facts) -> Iterator[Table]:
    ids = {it["path"]: it["id"] for it in facts["things"]}
    for key, title in NEVER.items():
        keys = list(dict.fromkeys(ids[path] for path in facts["never"][key]))
        listed = ", ".join(keys[:_MOST_NAMED])
        if len(keys) > _MOST_NAMED:
            listed += f", and {len(keys) - _MOST_NAMED} more in --json"
        yield Table(title, (), [(line,) for line in textwrap.wrap(listed, _WIDTH)])


def _pace(pace: Facts) -> Table:
    rows = [
        (
            name,
            f"{it['minutes']:,.1f}",
            f"{it['reading']:,.1f}",
            f"{it['prompts']:,.0f}",
            f"{it['forced'] / it['prompts']:.0%}" if it["prompts"] else "-",
            f"{it['spoken']:,.0f}",
        )
        for name, it in sorted(pace["scenes"].items(), key=lambda it: -it[1]["minutes"])
    ]
    headings = ("scene", "minutes", "reading", "prompts", "with one answer", "pages of speech")
    note = textwrap.fill(f"An estimate: {pace['method']}.", _WIDTH)
    return Table(
        f"Playing time, as the mean of the first {pace['runs']:,} runs", headings, rows, note
    )
