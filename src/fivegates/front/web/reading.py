"""A screen as the page's own text and buttons, for a phone and for a screen reader."""

from typing import Any

from fivegates.front import describe
from fivegates.front.controller.stage import COMPASS, DIAGONALS
from fivegates.front.printable import printable
from fivegates.front.screen import Dialog, Screen
from fivegates.kernel.view import WAYS, Badge, Counter, Figure, Map, Menu, Meter, Part, View

Record = dict[str, Any]

_FIXED_BUTTONS = ("", "enter", "escape", "tab")
# Hints come most useful first, and the list of actions holds the rest.
_MOST_BUTTONS = 6
_MOST_NEWS = 6


def reading(screen: Screen) -> Record:
    """Each value fills one part of the page, which is rebuilt only when that value changes."""
    dialog, view = screen.dialog, screen.view
    told = _dialog(dialog) if dialog else _view(screen)
    chosen = screen.menu.choices[screen.cursor :][:1] if screen.menu else ()
    spoken = (
        told["title"],
        *told.get("speaker", ())[:1],
        *told["text"],
        *told.get("news", ()),
        screen.notice,
    )
    buttons = {hint.key: hint.label for hint in screen.hints}
    page: Record = _printable(
        {
            **told,
            "notices": [line for line in (screen.notice, screen.status) if line],
            "menu": _menu(screen.menu) if screen.menu else None,
            "cursor": screen.cursor,
            "spoken": [*filter(None, spoken), *(choice.label for choice in chosen)],
            "buttons": [it for it in buttons.items() if it[0] not in _FIXED_BUTTONS][
                : _room_for_buttons(view)
            ],
            "confirm": "" if screen.menu else buttons.get("enter", ""),
            "steers": not (dialog or view.menu) and any(it.name in WAYS for it in view.controls),
        }
    )
    return page


def closer_look(screen: Screen) -> list[str]:
    """Bearings, routes and all that inspecting tells. It is slow, so it is made on request."""
    view, text = screen.view, screen.text
    lines = describe.ground_lines(view, screen.theme, text)
    lines += describe.figures(view, text, in_full=True) + describe.panel_badges(view, text)
    return [printable(line) for line in "\n".join(lines).splitlines()]


def _room_for_buttons(view: View) -> int:
    """Under a clock or a menu there is no list of actions, so each control needs its button."""
    own = sum(it.name not in COMPASS + DIAGONALS for it in view.controls)
    return max(_MOST_BUTTONS, own if view.clock or view.menu else 0)


def _dialog(dialog: Dialog) -> Record:
    return {
        "title": dialog.title,
        "text": dialog.text,
        "table": dialog.table,
        "fromEnd": dialog.from_end,
        "placeholder": dialog.entry.placeholder if dialog.entry else "",
    }


def _view(screen: Screen) -> Record:
    view = screen.view
    on_map = isinstance(view.stage, Map)
    fresh = [line for line in screen.log if line.fresh] or screen.log[-1:]
    return {
        "title": view.title,
        "text": view.text,
        "speaker": [view.speaker.name, view.speaker.look] if view.speaker else [],
        "hud": [_part(part, screen) for part in view.hud],
        "figures": [
            _figure(figure, screen)
            for figure in (() if on_map else view.figures)
            if figure.meters or figure.notes or figure.badges
        ],
        "news": [line.text for line in fresh[-_MOST_NEWS:]],
        "closer": on_map or any(figure.about or figure.badges for figure in view.figures),
    }


def _part(part: Part, screen: Screen) -> Record:
    if isinstance(part, Meter):
        shown = {"value": f"{part.value}/{part.most}", "tone": part.tone}
        shown["share"] = f"{100 * part.value // max(1, part.most)}%"
    elif isinstance(part, Counter):
        shown = {"value": str(part.value)}
    else:
        return {"words": describe.part_words(part, screen.text)}
    return {"label": part.label, "notes": _badges(part.badges, screen), **shown}


def _figure(figure: Figure, screen: Screen) -> Record:
    states = describe.states(figure, screen.text)
    return {
        "name": figure.name,
        "side": figure.side,
        "meters": [_part(meter, screen) for meter in figure.meters],
        "notes": [*figure.notes, *_badges(figure.badges, screen), *states],
    }


def _badges(badges: tuple[Badge, ...], screen: Screen) -> list[str]:
    return [describe.badge_words(badge, screen.text) for badge in badges]


def _menu(menu: Menu) -> Record:
    choices = [
        {
            "label": choice.label,
            "facts": describe.headed_cells(menu, choice),
            "detail": choice.detail,
            "look": choice.look,
            "enabled": choice.enabled,
        }
        for choice in menu.choices
    ]
    return {"title": menu.title, "choices": choices}


def _printable(value: Any) -> Any:
    if isinstance(value, str):
        return "\n".join(map(printable, value.split("\n")))
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    return [_printable(each) for each in value] if isinstance(value, list | tuple) else value
