"""Which command each action of a `-v1` environment stands for now.

Commands that scenes name keep an action each. All others fill the slots, a page at a time. A
command that takes any tile is entered in three actions: its verb, a column, and a row.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from fivegates.gym.features import Encoder, Row
from fivegates.kernel.view import Map, View

SLOTS = 24
MORE, CANCEL = "(more)", "(cancel)"
_ANY_TILE = " X Y"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """How far a learner has come with choosing one command."""

    page: int = 0
    begun: str = ""
    """`bomb`, and then `bomb 12`."""


class Offer(Struct, frozen=True):
    label: str
    row: Row
    leads: str | Entry | None
    """The command that it plays, or how the entry goes on. None if it is only shown."""


def offers(
    encoder: Encoder, named: Sequence[str], view: View, commands: Sequence[str], entry: Entry
) -> list[Offer | None]:
    """For each of `named`, `MORE`, `CANCEL` and the slots."""
    if entry.begun:
        fixed, others = {}, [*_lines(view, entry.begun)]
    else:
        menu = {it.command: it for it in view.menu.choices} if view.menu else {}
        listed = {
            it: Offer(it, encoder.choice(view, it, menu.get(it), True), it) for it in commands
        }
        fixed = {it: listed.pop(it) for it in named if it in listed}
        others = [*listed.values()]
        for verb in _pointing(view):
            label = verb + _ANY_TILE
            others.append(Offer(label, encoder.line(label, 0, 0), Entry(0, verb)))
        barred = [it for it in menu if it not in commands][: -len(others) % SLOTS]
        others += (Offer(it, encoder.choice(view, it, menu[it], False), None) for it in barred)
    pages = -(-len(others) // SLOTS) or 1
    page = entry.page % pages
    turn = Offer(MORE, encoder.line(MORE, 0, 0), Entry((page + 1) % pages, entry.begun))
    cancel = Offer(CANCEL, encoder.line(CANCEL, 0, 0), Entry())
    slots = others[page * SLOTS : (page + 1) * SLOTS]
    return [
        *map(fixed.get, named), turn if pages > 1 else None, cancel if entry.begun else None,
        *slots, *[None] * (SLOTS - len(slots)),
    ]  # fmt: skip


def toward(command: str, offered: Sequence[Offer | None], entry: Entry) -> int | None:
    """The next action on the way to a command."""
    labels = {it.label: action for action, it in enumerate(offered) if it and it.leads is not None}
    verb, *spot = command.split()
    if entry.begun and not command.startswith(f"{entry.begun} "):
        return labels[CANCEL]
    steps = [command, f"{verb} {spot[0]}", verb + _ANY_TILE] if len(spot) == 2 else [command]
    if not spot:
        # A verb alone means it with the argument that is listed first.
        steps += (it for it in labels if it.startswith(f"{verb} ") and it != verb + _ANY_TILE)
    return next((labels[it] for it in (*steps, MORE) if it in labels), None)


def _pointing(view: View) -> list[str]:
    if not isinstance(view.stage, Map):
        return []
    usages = (*view.words, view.stage.click.format(x="X", y="Y"))
    return [*dict.fromkeys(it.removesuffix(_ANY_TILE) for it in usages if it.endswith(_ANY_TILE))]


def _lines(view: View, begun: str) -> tuple[Offer, ...]:
    """The map's columns, or once one is chosen, its rows."""
    assert isinstance(view.stage, Map)
    (x, y, unit), rows = Encoder.origin(view), view.stage.rows
    if " " in begun:
        return _rows(begun, x / unit, y / unit, len(rows))
    return _columns(begun, x / unit, len(rows[0]))


@lru_cache(maxsize=64)
def _columns(verb: str, x: float, count: int) -> tuple[Offer, ...]:
    return tuple(
        Offer(it, Encoder.line(f"{verb} column", at - x, 0), Entry(0, it))
        for at, it in enumerate(f"{verb} {at}" for at in range(count))
    )


@lru_cache(maxsize=64)
def _rows(begun: str, x: float, y: float, count: int) -> tuple[Offer, ...]:
    verb, column, *_ = begun.split()
    return tuple(
        Offer(it, Encoder.line(f"{verb} row", int(column) - x, at - y), it)
        for at, it in enumerate(f"{begun} {at}" for at in range(count))
    )
