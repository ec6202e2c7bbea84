"""Whether front ends and learners could show and use what a scene gives them."""

import math
import re
from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import UNKNOWN, Counter, Map, Slots, View
from fivegates.kit.trial import expect

_UNFILLED = re.compile(r"\{\w+[|}]")


def check_events(run: Run) -> None:
    for event in run.events:
        if event.line:
            expect(event.line in run.text.templates, f"no text for {event.line!r}", run)
            if "{" in (told := run.text.tell(event)):
                expect(not _UNFILLED.search(told), f"a placeholder is not filled in {told!r}", run)


def check_view(run: Run) -> None:
    view, theme = run.view(), run.game.theme
    if view.scene != run.scene_type.name:
        expect(_may_borrow(run, view.scene), f"the view names the scene {view.scene!r}", run)
    for look in _looks(view):
        expect(look in theme.looks, f"the theme has no look {look!r}", run)
    ids = [figure.id for figure in view.figures]
    expect(len(set(ids)) == len(ids), "two figures share an id", run)
    if isinstance(view.stage, Map):
        marks = set("".join(view.stage.rows)) - {UNKNOWN}
        expect(marks <= set(view.stage.legend), "the map's legend lacks a mark", run)
        expect(view.stage.focus in ids, "the map's focus is no figure", run)
    elif view.stage:
        expect(view.stage.card in theme.cards, f"the theme has no card {view.stage.card!r}", run)
    for paragraph in (view.title, *view.text):
        expect(not _UNFILLED.search(paragraph), f"a placeholder is left in {paragraph!r}", run)
    for control in view.controls:
        bound = control.name in theme.keys.get(view.scene, {})
        expect(bound, f"the theme binds no key to {view.scene}.{control.name}", run)
    if run.outcome is None:
        expect(view.menu or view.controls or view.clock, "a player has nothing to press", run)
        expect(f"{view.scene}.help" in run.text.templates, f"no text {view.scene}.help", run)


def check_observation(run: Run) -> None:
    kind = run.scene_type
    seen = kind.observe(run.scene, run)
    expect(len(seen) == math.prod(kind.shape), f"the observation is not {kind.shape}", run)
    if kind.actions:
        expect(any(kind.legal(run.commands())), "no action of the table is legal", run)


def _may_borrow(run: Run, name: str) -> bool:
    """A page may take the keys, help and music of a scene that its own can open, as a shop does."""
    opens, kinds = run.scene_type.opens, run.game.scene_types.values()
    return any(it.name == name and (opens is None or issubclass(it.state, opens)) for it in kinds)


def _looks(view: View) -> Iterator[str]:
    yield from (figure.look for figure in view.figures)
    if isinstance(view.stage, Map):
        yield from view.stage.legend.values()
        yield from (zone.look for zone in view.stage.zones)
    optional = [choice.look for choice in view.menu.choices] if view.menu else []
    for part in view.hud:
        if isinstance(part, Counter):
            optional.append(part.look)
        elif isinstance(part, Slots):
            optional += (slot.look for slot in part.items)
    yield from filter(None, optional)
