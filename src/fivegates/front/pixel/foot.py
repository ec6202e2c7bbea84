"""The panels under a stage: the menu on the left, and what there is to read on the right."""

from collections.abc import Sequence

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import menus, messages, offers, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.panels import PAD
from fivegates.kernel.view import Menu

_WIDEST = 400
_PORTRAIT = 96
_CLOSE_UP = 44


def draw(frame: Frame, box: Box, notes: Sequence[str] = (), portrait: bool = False) -> None:
    """`notes` come first, as far as they fit. Then the text, the log and the choice's detail.

    With `portrait`, whoever the choice is about is shown large at the far end.
    """
    view = frame.screen.view
    if view.menu:
        # Cards are wider than a list, and must leave the words their room.
        left = WIDTH - min(_WIDEST, offers.SMALL * len(view.menu.choices)) - 2 * PAD - 4
        rows = len(messages.rows(view.text, left)) + menus.detail_lines(view.menu, left)
        for_cards = box._replace(w=_WIDEST * (rows * LINE + 2 * PAD <= box.h))
        if not (across := offers.draw_hand(frame, view.menu, for_cards)):
            across = max(170, min(_widest_list(view.menu), menus.width(view.menu) + 2 * PAD))
            inner = panels.panel(frame, box._replace(w=across))
            menus.draw(frame, view.menu, inner)
            if len(view.menu.choices) == 1:
                _face_off(frame, inner.below(inner.y + menus.height(view.menu) + 3))
        box = Box(across, box.y, WIDTH - across, box.h)
    choice = menus.chosen(frame, view.menu)
    if portrait and box.w > 3 * _PORTRAIT:
        box, beside = box.cut_right(_PORTRAIT)
        _portrait(frame, choice.figure if choice else "", beside)
    room = box.w - 2 * PAD - 4
    text = messages.rows(view.text, room, "cream")
    detail = messages.rows([choice.detail], room, "sand") if choice and choice.detail else []
    spare = max(0, (box.h - 2 * PAD) // LINE - len(text) - len(detail))
    text[:0] = messages.rows(notes, room, "lemon")[:spare]
    grown = min(120, max(0, (len(text) + len(detail)) * LINE + 2 * PAD - box.h))
    inner = panels.panel(frame, box.below(box.y - grown)).inset(2, 0)
    count = (inner.h - 2) // LINE - len(text) - len(detail)
    log = messages.log_rows(frame, room, count)
    messages.write(frame, text + log, inner)
    if log:
        # A mark in the margin finds the latest line, since earlier ones are hardly dimmer.
        latest = min(len(log), len(messages.log_rows(frame, room, count, old=0)))
        y = inner.y + (len(text) + len(log) - latest) * LINE
        frame.canvas.fill((inner.x - 4, y + 2, 2, latest * LINE - 3), "gold")
    if detail:
        y = max(inner.y, inner.bottom - len(detail) * LINE)
        frame.canvas.fill((inner.x, y - 1, inner.w, 1), "dusk")
        messages.write(frame, detail, inner.below(y))


def _widest_list(menu: Menu) -> int:
    """A long row may be cut short if its detail tells it in full, so that it robs no other."""
    untold = replace(menu, choices=tuple(it for it in menu.choices if not it.detail))
    return min(_WIDEST, max(WIDTH // 2, menus.width(untold) + 2 * PAD))


def _face_off(frame: Frame, box: Box) -> None:
    """Close-ups of two duellists as they stand, where a menu of one choice leaves room."""
    canvas, cast = frame.canvas, frame.screen.view.figures
    if [it.side for it in cast] != ["ally", "foe"] or box.h < _CLOSE_UP:
        return
    for figure, half in zip(cast, box.cut_left(box.w // 2), strict=True):
        foe, window = figure.side == "foe", half.inset(1, 0)
        panels.stretch(canvas, "warning" if foe else "chosen", window)
        key = sprites.sprite_of(canvas, figure.look, big=True)
        image = sprites.image(canvas, key, figure.pose, scale=2, facing="west" if foe else "east")
        # The head of one too large for the window is at the top, on the side that it faces.
        spare = window.w - image.w
        x = window.x + (spare // 2 if spare >= 0 else 0 if foe else spare)
        with canvas.clipped(window.inset(2, 2)):
            canvas.draw(image, x, window.y + 2)


def _portrait(frame: Frame, who: str, box: Box) -> None:
    """Of the player, where the choice is about nobody."""
    canvas, cast = frame.canvas, frame.screen.view.figures
    sitters = [it for it in cast if it.id == who] or [it for it in cast if it.side == "ally"]
    panels.panel(frame, box)
    panels.stretch(canvas, "chosen", inner := box.inset(6, 6))
    if sitters:
        with canvas.clipped(inner):
            image = sprites.image(canvas, sprites.sprite_of(canvas, sitters[0].look, True), scale=2)
            canvas.draw(image, inner.middle - image.w // 2, inner.y + (inner.h - image.h) // 2)
