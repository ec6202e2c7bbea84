"""Nothing is only in the canvas: the page's own text tells all that a view holds."""

import json

import pytest
from window.test_pixel_layout import screens

import fivegates
from fivegates.front.web.reading import closer_look, reading
from fivegates.kernel.view import Counter, Map, Meter, Slots


def facts(view):
    yield from (view.title, *view.text)
    parts = [*view.hud]
    for figure in view.figures:
        # Things on a map are told by name and bearing, and one who only poses has nothing to tell.
        placed = isinstance(view.stage, Map) and figure.id != view.stage.focus
        yield from [figure.name] * bool(placed or figure.meters or figure.notes)
        yield from (*figure.notes, *figure.about.splitlines(), *(it.name for it in figure.badges))
        parts += figure.meters
    for part in parts:
        yield part.label
        if isinstance(part, Meter | Counter):
            yield from (str(part.value), *(it.name for it in part.badges))
        elif isinstance(part, Slots):
            yield from (it.label for it in part.items)
    if view.menu:
        yield view.menu.title
        for choice in view.menu.choices:
            yield from (choice.label, *choice.columns, choice.detail)


@pytest.mark.parametrize("steps", [60, pytest.param(20_000, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("game", fivegates.game_ids())
def test_every_fact_of_a_view_is_in_the_pages_text(game, steps):
    for screen in (it for it in screens(game, steps) if not it.dialog):
        page = reading(screen)
        told = json.dumps([page, page["closer"] and closer_look(screen)], ensure_ascii=False)
        wanted = (json.dumps(it.strip(". "), ensure_ascii=False)[1:-1] for it in facts(screen.view))
        assert [fact for fact in wanted if fact not in told] == [], screen.view.scene
