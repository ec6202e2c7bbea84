"""An illustration under a large title: the launcher, title screens, stories and endings."""

import math

from fivegates.front.pixel import figures, hud, lettering, menus, messages, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import SCALE, backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH, Box
from fivegates.front.pixel.panels import PAD
from fivegates.kernel.view import Card, Figure

_FEET = 236
_PROSE = 440
_CAPTION_LINES = 3
_MOTES = 22
_MOTES_LAST = 12.0  # Seconds after the last change, so that an idle screen comes to rest.


def draw(frame: Frame, stage: Card, idle: float) -> Box:
    """`idle` is the seconds since the screen changed. Gives the room for banners."""
    canvas, view = frame.canvas, frame.screen.view
    backdrop(canvas, stage.card)
    if not frame.timeline.calm and idle < _MOTES_LAST and not frame.screen.dialog:
        _motes(frame, min(1.0, (_MOTES_LAST - idle) / 3))
    if view.hud:
        y = hud.top_bar(frame) + 4
        hud.floating_plans(frame, y - 4)
    else:
        y = _title(frame, view.title)
    text = messages.rows(view.text, _PROSE)
    if len(text) <= (_CAPTION_LINES if view.menu else 2 * _CAPTION_LINES):
        y, text = _caption(frame, text, y), []
    box = _panel_box(frame, text, y)
    _cast(frame, stage, box)
    if box:
        _panel(frame, text, box)
    return Box(40, y + 2, WIDTH - 80, HINTS.y - y)


def _title(frame: Frame, title: str) -> int:
    size = 4 if lettering.heading_width(title, 4) <= WIDTH - 24 else 2
    y = 4 if size == 4 else 12
    for line in [title] if size == 4 else lettering.wrap(title, 240)[:2]:
        line = lettering.fit_heading(line, WIDTH - 16, size)
        x = (WIDTH - lettering.heading_width(line, size)) // 2
        lettering.heading(frame.canvas, line, x, y, size)
        y += LINE * size
    return y + 5


def _caption(frame: Frame, text: list[messages.Row], y: int) -> int:
    if not text:
        return y
    across = max(lettering.width(line) for line, _ in text) + 20
    box = Box((WIDTH - across) // 2, y, across, len(text) * LINE + 7)
    panels.stretch(frame.canvas, "plate", box, 190)
    for index, (line, _) in enumerate(text):
        lettering.centre(frame.canvas, line, WIDTH // 2 + 1, y + 3 + index * LINE, "cream")
    return box.bottom


def _panel_box(frame: Frame, text: list[messages.Row], top: int) -> Box | None:
    menu = frame.screen.view.menu
    if not menu and not text:
        return None
    room = max((lettering.width(line) for line, _ in text), default=130)
    tall = len(text) * LINE + 4 * bool(text) + 2 * PAD
    if menu:
        details = (
            max(lettering.width(choice.detail) for choice in menu.choices) if menu.choices else 0
        )
        room = min(WIDTH - 40, max(room, menus.width(menu), min(details, 280)))
        lines = min(4, menus.detail_lines(menu, room))
        tall += menus.height(menu, 10) + (lines * LINE + 5 if lines else 0)
    tall = min(tall, HINTS.y - top - 12)
    across = room + 2 * PAD + 4
    return Box((WIDTH - across) // 2, HINTS.y - tall - (6 if tall > 80 else 18), across, tall)


def _panel(frame: Frame, text: list[messages.Row], box: Box) -> None:
    menu, inner = frame.screen.view.menu, panels.panel(frame, box, alpha=244).inset(2, 2)
    if menu is None:
        messages.write(frame, text, inner)
        return
    lines = min(4, menus.detail_lines(menu, inner.w))
    foot = inner.bottom - (lines * LINE + 5 if lines else 0)
    y = inner.y
    if text:
        y = messages.write(frame, text, inner._replace(h=foot - y - menus.height(menu, 4))) + 4
    menus.draw(frame, menu, Box(inner.x, y, inner.w, foot - y))
    if lines:
        frame.canvas.fill((inner.x, foot + 2, inner.w, 1), "dusk")
        if choice := menus.chosen(frame, menu):
            detail = messages.rows([choice.detail], inner.w, "sand")
            messages.write(frame, detail, inner.below(foot + 5))


def _cast(frame: Frame, stage: Card, panel: Box | None) -> None:
    """The figures stand on both sides of the picture's centrepiece, facing it."""
    canvas, picture = frame.canvas, frame.canvas.theme.cards.get(stage.card)
    cast = list(frame.screen.view.figures)
    posing = picture.figures if picture else ()
    taken = {figure.look for figure in cast}
    cast += (
        Figure(f"{index}", look, "", "ally")
        for index, look in enumerate(posing)
        if look not in taken
    )
    half = (len(cast) + 1) // 2
    clear = panel.w // 2 if panel and panel.y < _FEET else 64
    for side, group in ((-1, cast[:half][::-1]), (1, cast[half:])):
        keys = [sprites.sprite_of(canvas, figure.look, big=True) for figure in group]
        widths = [len(sprites.frames(canvas, key)[0][0]) * SCALE + 8 for key in keys]
        edge = min(clear, WIDTH // 2 - 72)
        squeeze = min(1.0, (WIDTH // 2 - edge) / (sum(widths) or 1))
        for index, (figure, key, across) in enumerate(zip(group, keys, widths, strict=True)):
            x = WIDTH // 2 + side * (edge + round(across * squeeze / 2))
            figures.draw(frame, figure, key, x, _FEET + index % 2 * 10, SCALE, side > 0, {})
            edge += round(across * squeeze)


def _motes(frame: Frame, strength: float) -> None:
    """Sparks that drift up the picture."""
    now = frame.beat(1 / 15) / 15
    for index in range(_MOTES):
        age = (now / (7 + index % 5) + index * 0.618) % 1
        x = (index * 233 + 40) % WIDTH + 14 * math.sin(now * 0.7 + index)
        y = 330 - index * 53 % 130 - age * 120
        alpha = round(230 * strength * math.sin(math.pi * age) ** 2)
        frame.canvas.fill((round(x), round(y), 2, 2), "lemon" if index % 3 else "ice", alpha)
