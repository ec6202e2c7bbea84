"""What the `search` bot does on a map where nothing threatens it: it looks for something new.

While its habit keeps bringing new words or places, it follows that. Once bored, it searches each
map that it enters, on a fair copy, for a way to words that it has not read. So it solves puzzles.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import Any

from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import Refused
from fivegates.kernel.fair import fair_copy
from fivegates.kernel.run import Run
from fivegates.kernel.view import Map, View

_PATIENCE = 100
"""Steps with nothing new. After five times as many, the maps that were searched are tried again."""
_MOST_TRIES = 12_000
_MOST_PICKS = 5
"""In one conversation."""
_MOST_PAGES = 100
_NO_DIGITS = str.maketrans("", "", "0123456789")


def is_calm(view: View) -> bool:
    """Whether it shows a whole map, with no foe and no clock."""
    in_sight = isinstance(view.stage, Map) and not view.stage.lit and not view.clock
    return in_sight and all(it.side != "foe" for it in view.figures)


def choose(bot: Bot, run: Run, view: View, habit: str) -> str:
    memory: dict[str, Any] = bot.memory.setdefault("exploration", {})
    read, searched = memory.setdefault("read", set()), memory.setdefault("searched", set())
    bored = run.steps - memory.setdefault("amused", run.steps)
    if (is_new := not _words(view) <= read) or bored > 5 * _PATIENCE:
        read |= _words(view)
        searched.clear()
        memory["amused"] = run.steps - _PATIENCE * (not is_new)
    commands, plan = run.commands(), memory.get("plan", [])
    if not view.menu:
        has_arrived, memory["place"] = memory.get("place") != _place(view), _place(view)
        if has_arrived and bored > _PATIENCE and not is_new and _place(view) not in searched:
            searched.add(_place(view))
            plan = _way_to_news(fair_copy(run, str(bot.dice.below(1 << 32))), read)
    is_planned = bool(plan) and plan[0] in commands
    wanted, memory["plan"] = (plan[0], plan[1:]) if is_planned else (habit, [])
    if not view.text or len(commands) == 1:
        return wanted
    answers = (wanted, *bot.dice.shuffled(commands))
    return next((it for it in answers if not _loses(run, it)), wanted)


def _words(view: View) -> set[str]:
    return {it.translate(_NO_DIGITS) for it in (view.title, *view.text)}


def _place(view: View) -> str:
    return view.stage.id if isinstance(view.stage, Map) else ""


def _loses(run: Run, answer: str) -> bool:
    """Whether the run is lost before the player has another say."""
    trial = fair_copy(run, answer)
    with suppress(Refused):
        trial.step(answer)
        for _ in range(_MOST_PAGES):
            if trial.outcome or len(commands := trial.commands()) > 1:
                break
            trial.step(commands[0])
    return trial.outcome == "lost"


def _way_to_news(start: Run, read: set[str]) -> list[str]:
    """Breadth first, without leaving the map. It goes on only from where some two figures stand
    as they never have before (a search of width 2)."""
    first = start.view()
    met, idle, tries = set(_pairs(first)), set[str](), 0
    waiting = deque([(start.snapshot(), start.commands(), list[str](), 0)])
    while waiting and tries < _MOST_TRIES:
        snapshot, commands, way, picks = waiting.popleft()
        for command in (it for it in commands if it not in idle):
            run, tries = start.game.thaw(snapshot), tries + 1
            try:
                events = run.step(command)
            except Refused:
                continue
            view = run.view()
            if not way and view.menu and not (events or view.speaker):
                # It opens a page, such as the journal, and would do so from every tile.
                idle.add(command)
            elif is_calm(view) and not _words(view) <= read:
                return [*way, command]
            elif is_calm(view) and _place(view) == _place(first):
                # Answers may count in ways that do not show, so every order of them is tried.
                picked = (picks + (len(commands) > 1)) * bool(view.menu)
                unmet = set[Hashable]() if view.menu else set(_pairs(view)) - met
                met |= unmet
                if unmet or 0 < picked <= _MOST_PICKS:
                    waiting.append((run.snapshot(), run.commands(), [*way, command], picked))
    return []


def _pairs(view: View) -> Iterator[Hashable]:
    assert isinstance(view.stage, Map)
    figures = (it for it in view.figures if it.side != "ally" or it.id == view.stage.focus)
    return combinations_with_replacement([(it.id, it.x, it.y, it.look) for it in figures], 2)
