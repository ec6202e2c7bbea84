"""An ending's score, large, over the parts that it is the sum of."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, messages, panels
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.kernel.text import Text

_SUM = re.compile(r"[^:\d]+: (\d.*?)\.?")
_PART = re.compile(r"(\d+%?) (\D+)")
_AMOUNTS = 36  # The width of their column.
_BAR = 8
_BARS = ("sky", "pink", "gold", "orange", "lime")
_COUNTING = 0.7


class Tally(NamedTuple):
    label: str
    score: int
    parts: tuple[tuple[str, str], ...]
    """Each amount, with what it is for."""
    notes: tuple[str, ...]


def split(paragraphs: Sequence[str], text: Text) -> tuple[list[str], Tally | None]:
    """The story, and the score if the last paragraph gives one."""
    label, found, _ = text.templates.get("front.result", "").partition("{score}")
    told = re.fullmatch(rf"{re.escape(label)}(\d+)[\s,.]*(.*)", "".join(paragraphs[-1:]))
    if not (found and told):
        return list(paragraphs), None
    story = list(paragraphs[:-1])
    summed = next((it for it in story if _parts(it)), "")
    notes = (it[:1].upper() + it[1:] for it in re.split(r"(?<=\.) ", told[2]) if it)
    tally = Tally(label.strip(" :"), int(told[1]), _parts(summed), tuple(notes))
    return [it for it in story if it != summed], tally


def _parts(paragraph: str) -> tuple[tuple[str, str], ...]:
    """If it is nothing but a name and a list of amounts. Else none."""
    listed = _SUM.fullmatch(paragraph)
    parts = [_PART.fullmatch(it) for it in re.split(r", (?=\d)", listed[1])] if listed else []
    return tuple((it[1], it[2]) for it in parts if it) if all(parts) else ()


def height(tally: Tally, room: int) -> int:
    reasons = sum(len(lettering.wrap(why, room - _AMOUNTS)) * LINE + _BAR for _, why in tally.parts)
    notes = len(messages.rows(tally.notes, room)) * LINE
    return _plate_height(tally) + 4 + reasons + 4 * bool(reasons) + notes


def _plate_height(tally: Tally) -> int:
    return 64 if tally.parts else 32


def draw(frame: Frame, tally: Tally, box: Box) -> None:
    """The score counts up, and each part's bar fills to its share of it."""
    canvas = frame.canvas
    if frame.timeline.now:  # A screenshot is a first frame, and must have the whole score.
        frame.recalled.setdefault("counted", 0.0)
    done = frame.ease("counted", 1.0, _COUNTING, near=0.02)
    plate, rest = box.cut_top(_plate_height(tally))
    _plate(frame, tally, round(tally.score * done), plate)
    y = rest.y + 4
    for at, (amount, why) in enumerate(tally.parts):
        shown = f"+{amount}" if at else amount
        lettering.write(canvas, shown, box.x + _AMOUNTS - 5 - lettering.width(shown), y, "lemon")
        beside = Box(box.x + _AMOUNTS, y, box.w - _AMOUNTS, box.bottom - y)
        y = messages.write(frame, messages.rows([why], beside.w), beside)
        points = int(amount.rstrip("%"))
        share = points / max(1, 100 + points if amount.endswith("%") else tally.score)
        bar = Box(beside.x, y + 1, beside.w, 4)
        full = bar._replace(w=max(1, round(bar.w * min(1.0, share) * done)))
        canvas.fill(bar, "ink")
        canvas.fill(full, _BARS[at % len(_BARS)])
        canvas.fill(full.below(full.bottom - 1), "ink", 80)
        y += _BAR
    notes = messages.rows(tally.notes[:1], box.w, "silver")
    notes += messages.rows(tally.notes[1:], box.w, "gold")
    messages.write(frame, notes, box.below(y + 4 * bool(tally.parts)))


def _plate(frame: Frame, tally: Tally, counted: int, box: Box) -> None:
    canvas, digits = frame.canvas, str(counted)
    panels.stretch(canvas, "chosen", box)
    if tally.parts:
        size = 4 if lettering.heading_width(str(tally.score), 4) <= box.w - 8 else 2
        lettering.centre(canvas, tally.label, box.middle, box.y + 3, "cream")
        x = box.middle - lettering.heading_width(digits, size) // 2
        lettering.heading(canvas, digits, x, box.y + 36 - LINE * size // 2, size)
    else:
        lettering.write(canvas, tally.label, box.x + 8, box.y + 10, "cream")
        # A small gilded 0 would look like a coin.
        image = lettering.label(canvas, digits, "white", 2)
        canvas.draw(image, box.right - 8 - image.w, box.y + 1)
