"""A view as arrays. It reads nothing else, so a learner sees what a player does, in any game."""

import re
import struct
import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fivegates.kernel.view import (
    LIT,
    UNKNOWN,
    WAYS,
    Badge,
    Choice,
    Counter,
    Figure,
    Map,
    Meter,
    Part,
    Slots,
    View,
)

FACTS = ("present", "look", "dx", "dy", "value", "most", "share", "active")
SIDES = ("ally", "foe", "thing")
NUMBERS, WORDS = 8, 48
COLUMNS = (
    *FACTS, *SIDES,
    *(f"number {n}" for n in range(NUMBERS)), *(f"word {n}" for n in range(WORDS)),
)  # fmt: skip
PLANES = ("known", "solid", "lit", "marked", *SIDES)
LAYERS = ("ground", "zone", "figure")
ROWS = {"text": 4, "hud": 24, "figures": 48}
LARGEST = 1e6
_SIDE_FLAGS = {side: tuple(side == it for it in SIDES) for side in SIDES}

Row = bytes
"""A `float32` for each of `COLUMNS`. Joining bytes is far quicker than filling an array."""
_BLANK = bytes(4 * len(COLUMNS))
_BYTE, _INT, _FLOAT = map(np.dtype, (np.uint8, np.int32, np.float32))
_NOT = bytes.maketrans(b"\0\1", b"\1\0")
_AS_INTS = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_FIRST_NUMBER = len(FACTS) + len(SIDES)


def word_column(word: str) -> int:
    """The column of a row that is 1 where its text has this word. Many words share each."""
    return _FIRST_NUMBER + NUMBERS + crc32(word.lower().encode(errors="replace")) % WORDS


@lru_cache(maxsize=4096)
def _row(text: str, *facts: float) -> Row:
    """`facts` are those after `present`, and then the sides."""
    return _packed((1, *facts), _FIRST_NUMBER) + _wording(text)


@lru_cache(maxsize=4096)
def _wording(text: str) -> bytes:
    """The columns of numbers and words, which stay the same while a figure moves."""
    words = [0] * WORDS
    for word in _WORD.findall(text):
        words[_column(word) - _FIRST_NUMBER - NUMBERS] = 1
    numbers = [float(it) for it in _NUMBER.findall(text)[:NUMBERS]]
    return _packed(numbers, NUMBERS) + struct.pack(f"{WORDS}f", *words)


def _packed(values: Sequence[float], count: int) -> bytes:
    kept = [LARGEST if it > LARGEST else -LARGEST if it < -LARGEST else it for it in values]
    return struct.pack(f"{len(kept)}f{4 * (count - len(kept))}x", *kept)


_column = lru_cache(maxsize=8192)(word_column)


def _badges(badges: Sequence[Badge]) -> str:
    return "".join([f" {it.name} {it.turns or it.amount}" for it in badges]) if badges else ""


def _gauge(meter: Meter) -> tuple[float, float, float]:
    return meter.value, meter.most, meter.value / meter.most if meter.most else 0


def table(rows: Sequence[Row | None], size: int) -> NDArray[np.float32]:
    filled = [row or _BLANK for row in rows[:size]]
    data = bytearray().join([*filled, _BLANK * (size - len(filled))])
    return np.ndarray((size, len(COLUMNS)), _FLOAT, data)


class Encoder:
    def __init__(self, looks: Iterable[str], radius: int) -> None:
        self.looks = ("", *sorted(looks))
        self._numbers = {look: number for number, look in enumerate(self.looks)}
        self._radius, self._side = radius, 2 * radius + 1

    def spaces(self, actions: int) -> dict[str, spaces.Space[Any]]:
        crop = self._side, self._side
        return {
            "map": spaces.Box(0, 1, (len(PLANES), *crop), np.uint8),
            "looks": spaces.Box(0, len(self.looks) - 1, (len(LAYERS), *crop), np.int32),
            **{
                name: spaces.Box(-LARGEST, LARGEST, (rows, len(COLUMNS)), np.float32)
                for name, rows in (ROWS | {"choices": actions}).items()
            },
        }

    def encode(self, view: View, told: str) -> dict[str, Any]:
        """All but the choices. `told` is the log of what has just happened."""
        x, y, unit = self.origin(view)
        figures = view.figures
        if isinstance(view.stage, Map):
            figures = tuple(sorted(figures, key=lambda it: abs(it.x - x) + abs(it.y - y)))
        card = getattr(view.stage, "card", "")
        texts = f"{view.title} {card}", " ".join(view.text), view.menu and view.menu.title, told
        shown = [self._figure(it, x, y, unit) for it in figures[: ROWS["figures"]]]
        return {
            **self._map(view, figures, (x + unit // 2) // unit, (y + unit // 2) // unit),
            "text": table([_row(it) if it else None for it in texts], ROWS["text"]),
            "hud": table([row for part in view.hud for row in self._part(part)], ROWS["hud"]),
            "figures": table(shown, ROWS["figures"]),
        }

    @staticmethod
    def origin(view: View) -> tuple[int, int, int]:
        """Where the focus is, and how many of those units make a tile."""
        if not isinstance(stage := view.stage, Map):
            return 0, 0, 1
        x, y = next(((it.x, it.y) for it in view.figures if it.id == stage.focus), (0, 0))
        return x, y, stage.unit

    def choice(self, view: View, command: str, choice: Choice | None, legal: bool) -> Row:
        """With what the menu says of it, and with the figure or the tile that it is about."""
        if choice is None and " " not in command:
            return _row(command, 0, 0, 0, 0, 0, 0, legal)
        (x, y, unit), words = self.origin(view), command.split()
        named = choice.figure if choice else words[-1]
        figure = next((it for it in view.figures if named == it.id or command in it.click), None)
        dx = dy = 0.0
        if isinstance(view.stage, Map) and figure:
            dx, dy = (figure.x - x) / unit, (figure.y - y) / unit
        elif isinstance(view.stage, Map) and len(words) == 3 and "".join(words[1:]).isdecimal():
            dx, dy = int(words[1]) - x / unit, int(words[2]) - y / unit
        gauge = _gauge(figure.meters[0]) if figure and figure.meters else (0, 0, 0)
        look = (choice and choice.look) or (figure and figure.look) or ""
        text = " ".join(
            (*choice.columns, choice.detail, choice.label, command) if choice else words
        )
        sides = (bool(figure and figure.side == it) for it in SIDES)
        return _row(text, self._numbers.get(look, 0), dx, dy, *gauge, legal, *sides)

    @staticmethod
    def line(word: str, dx: float, dy: float) -> Row:
        """A column or a row of the map to point at."""
        return _row(word, 0, dx, dy, 0, 0, 0, 1)

    def _figure(self, figure: Figure, x: int, y: int, unit: int) -> Row:
        first, *others = figure.meters or (None,)
        meters = [f"{it.label} {it.value} {it.most}" for it in others if it] if others else ()
        text = " ".join(
            (
                *meters, *figure.notes,
                _badges(figure.badges), figure.about, figure.name, figure.pose, figure.holds,
                figure.facing if figure.facing in WAYS else "",
            )
        )  # fmt: skip
        return _row(
            text, self._numbers.get(figure.look, 0), (figure.x - x) / unit, (figure.y - y) / unit,
            *(_gauge(first) if first else (0, 0, 0)), figure.active,
            *_SIDE_FLAGS[figure.side],
        )  # fmt: skip

    def _part(self, part: Part) -> Iterator[Row]:
        if isinstance(part, Meter):
            yield _row(f"{part.label} {part.tone}{_badges(part.badges)}", 0, 0, 0, *_gauge(part))
        elif isinstance(part, Counter):
            look = self._numbers.get(part.look, 0)
            value, words = (part.value, "") if isinstance(part.value, int) else (0, part.value)
            yield _row(f"{words} {part.label}{_badges(part.badges)}", look, 0, 0, value)
        elif isinstance(part, Slots):
            count, names = len(part.items), " ".join(it.label for it in part.items)
            share = count / part.size if part.size else 0
            yield _row(f"{names} {part.label}", 0, 0, 0, count, part.size, share)
            if part.cursor is not None:
                slot = part.items[part.cursor]
                yield _row(slot.label, self._numbers.get(slot.look, 0), 0, 0, part.cursor, 0, 0, 1)
        else:
            for at, it in enumerate(part.places):
                links = " ".join(str(sum(link) - at) for link in part.links if at in link)
                text = f"{links} {it.name} {it.state}"
                yield _row(text, 0, it.x, it.y, at, 0, 0, it.state == "here")

    def _map(self, view: View, figures: Sequence[Figure], x: int, y: int) -> dict[str, Any]:
        """Filled as plain bytes, since numpy takes longer to begin than to do so few cells."""
        side, area = self._side, self._side**2
        planes, looks = bytearray(len(PLANES) * area), array("i", [0]) * (len(LAYERS) * area)
        if isinstance(stage := view.stage, Map):
            left, top = x - self._radius, y - self._radius
            self._terrain(stage, left, top, planes, looks)
            half = stage.unit // 2
            for zone in stage.zones:
                for column, row in zone.tiles:
                    if 0 <= column - left < side and 0 <= row - top < side:
                        cell = (row - top) * side + column - left
                        planes[3 * area + cell] = 1
                        looks[area + cell] = self._numbers.get(zone.look, 0)
            # Creatures are drawn over things.
            for it in sorted(figures, key=lambda it: it.side != "thing"):
                column, row = (it.x + half) // stage.unit - left, (it.y + half) // stage.unit - top
                if -it.size[0] < column < side and -it.size[1] < row < side:
                    plane, look = (4 + SIDES.index(it.side)) * area, self._numbers.get(it.look, 0)
                    for down in range(max(row, 0), min(row + it.size[1], side)):
                        for across in range(max(column, 0), min(column + it.size[0], side)):
                            planes[plane + down * side + across] = 1
                            looks[2 * area + down * side + across] = look
        return {
            "map": np.ndarray((len(PLANES), side, side), _BYTE, planes),
            "looks": np.ndarray((len(LAYERS), side, side), _INT, looks),
        }

    def _terrain(
        self, stage: Map, left: int, top: int, planes: bytearray, looks: "array[int]"
    ) -> None:
        """Fills the first three planes, and the first layer."""
        marks = self._crop(stage.rows, left, top)
        known = _among(marks, UNKNOWN).translate(_NOT)
        lit = _among(self._crop(stage.lit, left, top), LIT) if stage.lit else known
        planes[: 3 * len(marks)] = known + _among(marks, stage.solid) + lit
        ground = {ord(mark): self._numbers.get(look, 0) for mark, look in stage.legend.items()}
        numbers = marks.translate(ground | {ord(UNKNOWN): 0})
        looks[: len(marks)] = array("i", numbers.encode(_AS_INTS, "surrogatepass"))

    def _crop(self, rows: Sequence[str], left: int, top: int) -> str:
        side, start, end = self._side, max(left, 0), max(left + self._side, 0)
        margin, above = UNKNOWN * min(max(-left, 0), side), min(max(-top, 0), side)
        inside = rows[max(top, 0) : max(top + side, 0)]
        cut = "".join([(margin + row[start:end]).ljust(side, UNKNOWN) for row in inside])
        return (UNKNOWN * side * above + cut).ljust(side * side, UNKNOWN)


def _among(marks: str, wanted: str) -> bytes:
    """1 for each of the marks that is one of those wanted, and 0 for the others."""
    if marks.isascii():
        return marks.encode().translate(_flags(wanted))
    return bytes([mark in wanted for mark in marks])


@lru_cache(maxsize=64)
def _flags(wanted: str) -> bytes:
    return bytes(chr(code) in wanted for code in range(256))
