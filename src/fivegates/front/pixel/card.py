"""An illustration under a large title: the launcher, title screens, stories and endings."""

from collections.abc import Sequence

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import (
    figures,
    hud,
    lettering,
    menus,
    messages,
    motes,
    offers,
    panels,
    plans,
    sprites,
)
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import SCALE, backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.panels import PAD
from fivegates.kernel.theme import Picture
from fivegates.kernel.view import Card, Figure, Menu

FEET = 276
_PROSE = 440
_BREAK, _LEDGE = 3, 26
_FEW, _CARD, _BETWEEN = 4, 176, 150
_CAPTION_LINES = 5
_SHADE = 96  # How far down a busy picture is darkened behind the title.
_MOTES = Box(0, 80, WIDTH, 250)


def draw(frame: Frame, stage: Card) -> Box:
    """Gives the room for banners."""
    canvas, view = frame.canvas, frame.screen.view
    backdrop(canvas, stage.card)
    motes.draw(frame, ("ice", "lemon", "lemon"), 22, _MOTES, _MOTES)
    frame.part = Box(0, 0, WIDTH, FEET + 2 * LINE)
    if view.hud:
        y = hud.top_bar(frame) + 4
        frame.part = frame.part.below(y - 4)
        plans.hang(frame, y - 4)
    else:
        y = title(frame, view.title)
    text = messages.rows(view.text, _PROSE)
    if len(text) <= _CAPTION_LINES:
        y, text = (
            _caption(
                frame, [line for it in view.text for line in lettering.wrap_evenly(it, _PROSE)], y
            ),
            [],
        )
    below = Box(8, y + 4, WIDTH - 16, HINTS.y - y - 8)
    if not (text or view.figures) and (spread := offers.lay_out(view.menu, below)):
        if not frame.screen.dialog:
            offers.draw(frame, spread)
        return Box(40, y + 2, WIDTH - 80, HINTS.y - y)
    if not (text or view.figures) and view.menu and _is_inventory(view.menu):
        if not frame.screen.dialog:
            _inventory(frame, view.menu, below)
        return Box(40, y + 2, WIDTH - 80, HINTS.y - y)
    if text and view.menu and (foot := _epilogue_box(view.text, view.menu, y)):
        if cast := cast_of(frame, stage):
            # The panel hides the picture's ground, so a strip of it is raised for them to stand on.
            with canvas.clipped(ledge := Box(0, foot.y - _LEDGE, WIDTH, _LEDGE)):
                backdrop(canvas, stage.card, 0, ledge.y - FEET - 10)
            canvas.fill(ledge._replace(h=2), "ink", 90)
            pose(frame, stage, cast, None, foot.y - 14)
        if not frame.screen.dialog:
            _epilogue(frame, view.menu, foot)
        return Box(40, y + 2, WIDTH - 80, HINTS.y - y)
    box = _panel_box(frame, text, y)
    pose(frame, stage, cast_of(frame, stage), box)
    if box and not frame.screen.dialog:
        _panel(frame, text, box)
    return Box(40, y + 2, WIDTH - 80, HINTS.y - y)


def _is_inventory(menu: Menu) -> bool:
    return sum(bool(it.look and it.detail and not it.figure) for it in menu.choices) > _FEW


def _inventory(frame: Frame, menu: Menu, room: Box) -> None:
    """Too many things to lay side by side: a list, and the chosen one's card."""
    across = min(room.w - _CARD - 8, max(_CARD, menus.width(menu) + 2 * PAD))
    whole = room.centred(across + _CARD + _BETWEEN, menus.height(menu) + 2 * PAD)
    menus.draw(frame, menu, panels.panel(frame, whole._replace(w=across), alpha=244))
    if choice := menus.chosen(frame, menu):
        offers.draw_one(
            frame, menu, choice, whole.cut_right(_CARD)[1]._replace(h=room.bottom - whole.y)
        )


def _epilogue_box(paragraphs: Sequence[str], menu: Menu, top: int) -> Box | None:
    """Long words beside a short plain menu lie along the foot, and leave the picture its sky."""
    across = menus.width(menu) + 2 * PAD
    if across > _CARD or any(it.detail for it in menu.choices):
        return None
    lines = len(messages.rows(paragraphs, WIDTH - across - 2 * PAD - 4))
    tall = max(lines * LINE + _BREAK * len(paragraphs), menus.height(menu)) + 2 * PAD - 2
    return Box(0, HINTS.y - tall, WIDTH, tall) if HINTS.y - tall > top + 64 else None


def _epilogue(frame: Frame, menu: Menu, box: Box) -> None:
    words, answers = box.cut_right(menus.width(menu) + 2 * PAD)
    menus.draw(frame, menu, panels.panel(frame, answers))
    inner, paragraphs = panels.panel(frame, words).inset(2), frame.screen.view.text
    for index, paragraph in enumerate(paragraphs):
        colour = (
            "gold" if index and index == len(paragraphs) - 1 else ("cream", "silver")[index % 2]
        )
        y = messages.write(frame, messages.rows([paragraph], inner.w, colour), inner)
        inner = inner.below(y + _BREAK)


def title(frame: Frame, text: str, room: int = WIDTH) -> int:
    """In the middle of the first `room` pixels. Gives the y where it ends."""
    canvas = frame.canvas

    def shade() -> None:
        for band in range(_SHADE // 2):
            canvas.fill((0, 2 * band, WIDTH, 2), "ink", 170 - 340 * band // _SHADE)

    canvas.draw(canvas.layer("title shade", WIDTH, _SHADE, shade), 0, 0)
    size = 4 if lettering.heading_width(text, 4) <= room - 24 else 2
    y = 4 if size == 4 else 12
    for line in [text] if size == 4 else lettering.wrap(text, room * 3 // 8)[:2]:
        line = lettering.fit_heading(line, room - 16, size)
        x = (room - lettering.heading_width(line, size)) // 2
        lettering.heading(canvas, line, x, y, size)
        y += LINE * size
    return y + 5


def _caption(frame: Frame, text: list[str], y: int) -> int:
    if not text:
        return y
    across = max(map(lettering.width, text)) + 20
    box = Box((WIDTH - across) // 2, y, across, len(text) * LINE + 7)
    panels.stretch(frame.canvas, "plate", box, 220)
    for index, line in enumerate(text):
        lettering.centre(frame.canvas, line, WIDTH // 2 + 1, y + 3 + index * LINE, "cream")
    return box.bottom


def _panel_box(frame: Frame, text: list[messages.Row], top: int) -> Box | None:
    menu = frame.screen.view.menu
    if not menu and not text:
        return None
    room = max((lettering.width(line) for line, _ in text), default=130)
    tall = (len(text) * LINE + 4) * bool(text) + 2 * PAD
    if menu:
        parts = menus.halves(menu)
        details = max((lettering.width(choice.detail) for choice in menu.choices), default=0)
        wanted = sum(menus.width(part) + PAD for part in parts)
        room = min(WIDTH - 40, max(room, wanted, min(details, 280)))
        tall += max(menus.height(part, 10) for part in parts) + _detail_height(menu, room)
    tall = min(tall, HINTS.y - top - 12)
    across = room + 2 * PAD + 4
    return Box((WIDTH - across) // 2, HINTS.y - tall - (6 if tall > 80 else 18), across, tall)


def _detail_height(menu: Menu, room: int) -> int:
    lines = min(4, menus.detail_lines(menu, room))
    return lines * LINE + 5 if lines else 0


def _panel(frame: Frame, text: list[messages.Row], box: Box) -> None:
    menu, inner = frame.screen.view.menu, panels.panel(frame, box, alpha=244).inset(2, 2)
    if menu is None:
        messages.write(frame, text, inner)
        return
    y, foot = inner.y, inner.bottom - _detail_height(menu, inner.w)
    if text:
        for_menu = menus.height(menus.halves(menu)[0], 4)
        y = messages.write(frame, text, inner._replace(h=foot - y - for_menu)) + 4
    menus.draw_halves(frame, menu, Box(inner.x, y, inner.w, foot - y))
    if foot < inner.bottom:
        frame.canvas.fill((inner.x, foot + 2, inner.w, 1), "dusk")
        if choice := menus.chosen(frame, menu):
            detail = messages.rows([choice.detail], inner.w, "sand")
            messages.write(frame, detail, inner.below(foot + 5))


def cast_of(frame: Frame, stage: Card) -> list[Figure]:
    """The view's figures and the card's own. One that a choice is about waits for the cursor."""
    view, picture = frame.screen.view, frame.canvas.theme.cards.get(stage.card)
    waiting = {choice.figure for choice in view.menu.choices} if view.menu else set()
    if choice := menus.chosen(frame, view.menu):
        waiting.discard(choice.figure)
    taken = {figure.look for figure in view.figures}
    posing = [look for look in picture.figures if look not in taken] if picture else []
    shown = picture.shows if picture else ()
    return [
        *(it for it in view.figures if it.id not in waiting and it.look not in shown),
        *(Figure(str(index), look, "", holds=stage.card) for index, look in enumerate(posing)),
    ]


def pose(
    frame: Frame,
    stage: Card,
    cast: list[Figure],
    panel: Box | None,
    feet: int = FEET,
    room: int = WIDTH,
) -> None:
    """The figures stand on both sides of the picture's centrepiece and the panel, facing them."""
    canvas, half = frame.canvas, (len(cast) + 1) // 2
    feet += 30 * bool(panel and panel.h > 110)
    clear = (canvas.theme.cards.get(stage.card) or Picture("")).gap
    if panel and panel.y < feet + 10:
        clear = max(clear, panel.w // 2 + 4)
    for side, group in ((-1, cast[:half][::-1]), (1, cast[half:])):
        keys = [sprites.sprite_of(canvas, figure.look, big=True) for figure in group]
        widths = [len(sprites.frames(canvas, key)[0][0]) * _scale(frame, key) + 8 for key in keys]
        edge = min(clear, room // 2 - 72)
        squeeze = min(1.0, (room // 2 - edge) / (sum(widths) or 1))
        for index, (figure, key, across) in enumerate(zip(group, keys, widths, strict=True)):
            x = room // 2 + side * (edge + round(across * squeeze / 2))
            if _is_alive(frame, key):
                figure = replace(figure, side="ally")
            y = feet + index % 2 * 10
            figures.draw(frame, figure, key, x, y, _scale(frame, key), side > 0, {})
            edge += round(across * squeeze)


def _scale(frame: Frame, key: str) -> int:
    """A creature that has only its map figure would be lost in the picture."""
    small = len(sprites.frames(frame.canvas, key)[0]) <= sprites.TILE
    return 2 * SCALE if small and _is_alive(frame, key) else SCALE


def _is_alive(frame: Frame, key: str) -> bool:
    """A card names only looks, so the sprite has to tell a creature from a chest or a coin."""
    poses = sprites.poses(frame.canvas, key)
    return "open" not in poses and (key.endswith("_big") or "walk" in poses)
