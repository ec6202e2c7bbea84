"""Running text: paragraphs, the log, the notice, the status and the key hints."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import HEIGHT, WIDTH
from fivegates.front.screen import Hint, Line

HINTS = Box(0, HEIGHT - 16, WIDTH, 16)

Row = tuple[str, str]
"""A line that fits, and its colour."""

_HINT_GAP = 9


def rows(paragraphs: Iterable[str], room: int, colour: str = "white") -> list[Row]:
    return [(line, colour) for text in paragraphs for line in lettering.wrap(text, room)]


def log_rows(frame: Frame, room: int, count: int, old: int = 99) -> list[Row]:
    """The latest `count` rows of the log. Old lines are added only up to `old` rows in all."""
    if count <= 0:
        return []
    latest: list[Row] = []
    for line, same in groupby(reversed(_told_here(frame))):
        if len(latest) >= count:
            break
        times = len(list(same))
        text = f"{line.text} ×{times}" if times > 1 else line.text
        own = rows([text], room, (line.colour or "white") if line.fresh else "silver")
        if latest and not line.fresh and len(own) + len(latest) > min(count, old):
            break  # The tail of an old line says nothing.
        latest[:0] = own
    return latest[-count:]


def _told_here(frame: Frame) -> Sequence[Line]:
    """The log from the command that led to this place. A run that is opened keeps all of it."""
    log = frame.screen.log
    # What a frame keeps is forgotten on arrival. An old line stays the same object.
    last = frame.recalled.get("left behind")
    if last is None:
        arrived = frame.timeline.now > frame.seconds
        last = next((id(it) for it in reversed(log) if arrived and not it.fresh), 0)
    frame.kept["left behind"] = last
    return log[next((at + 1 for at, it in enumerate(log) if id(it) == last), 0) :]


def write(frame: Frame, lines: Sequence[Row], box: Box) -> int:
    """Draws as many as fit, marking a cut. Gives the y where they end."""
    fit = max(0, box.h // LINE)
    for index, (text, colour) in enumerate(lines[:fit]):
        if index == fit - 1 and len(lines) > fit:
            text = lettering.shorten(f"{text} …", box.w)
        lettering.write(frame.canvas, text, box.x, box.y + index * LINE, colour)
    return box.y + min(fit, len(lines)) * LINE


def overlay(frame: Frame, lines: Sequence[Row], box: Box) -> None:
    """Lines on a solid panel, over a stage."""
    frame.canvas.fill(box, "ink")
    frame.canvas.outline(box, "slate")
    for index, (text, colour) in enumerate(lines):
        y, colour = box.y + 1 + index * LINE, "silver" if colour == "grey" else colour
        lettering.write(frame.canvas, text, box.x + 5, y, colour)


def banners(frame: Frame, area: Box) -> None:
    """The status and the notice, stacked downwards in the middle of `area`."""
    y = area.y
    for text, style in ((frame.screen.status, "plate"), (frame.screen.notice, "warning")):
        if text:
            lines = lettering.wrap(text, area.w - 32)[:6]
            across = max(map(lettering.width, lines)) + 16
            box = Box(area.middle - across // 2, y, across, len(lines) * LINE + 7)
            panels.stretch(frame.canvas, style, box)
            write(frame, [(line, "cream") for line in lines], box.inset(8, 3))
            y = box.bottom + 2


def hints(frame: Frame) -> None:
    canvas, every = frame.canvas, frame.screen.hints
    placed = _placed(every)
    frame.aims.append((HINTS, None))
    pointed = None
    for hint, box in placed:
        if hint.key:
            frame.aims.append((box, ("key", hint.key)))
            pointed = hint if frame.pointed(box) else pointed

    def paint() -> None:
        canvas.fill((0, 0, WIDTH, HINTS.h), "ink")
        canvas.fill((0, 0, WIDTH, 1), "dusk")
        for hint, box in placed:
            cap = Box(box.x, 2, lettering.width(hint.keys) + 7, 14)
            panels.stretch(canvas, "key", cap)
            lettering.write(canvas, hint.keys, cap.x + 4, 2, "cream")
            colour = "lemon" if hint is pointed else "silver"
            lettering.write(canvas, hint.label, cap.right + 3, 2, colour)

    canvas.draw(canvas.layer((every, pointed), WIDTH, HINTS.h, paint, opaque=True), 0, HINTS.y)


@lru_cache(maxsize=8)
def _placed(every: tuple[Hint, ...]) -> list[tuple[Hint, Box]]:
    """Those that fit, and the last at the far end."""
    shown, room = [], WIDTH - 4 - sum(map(_hint_width, every[-1:]))
    for hint in every[:-1]:
        if _hint_width(hint) <= room:
            room -= _hint_width(hint)
            shown.append(hint)
    boxes, x = [], 4
    for hint in shown:
        boxes.append(Box(x, HINTS.y, _hint_width(hint) - _HINT_GAP, HINTS.h))
        x += _hint_width(hint)
    for hint in every[-1:]:
        shown.append(hint)
        boxes.append(Box(x + room + 4, HINTS.y, _hint_width(hint) - _HINT_GAP, HINTS.h))
    return list(zip(shown, boxes, strict=True))


def _hint_width(hint: Hint) -> int:
    return lettering.width(hint.keys) + 10 + lettering.width(hint.label) + _HINT_GAP
