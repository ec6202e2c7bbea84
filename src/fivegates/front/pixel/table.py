"""A view with no stage: text, a full-width menu, the chosen row's detail and the log."""

from fivegates.front.box import Box
from fivegates.front.pixel import figures, hud, lettering, menus, messages, panels, plans, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.kernel.view import Figure

_FOOT = 78
_PORTRAIT = 78
_PARADE = 96
_MOST_PARADED = 10


def draw(frame: Frame) -> Box:
    """Gives the room for banners."""
    view = frame.screen.view
    choices = view.menu.choices if view.menu else ()
    panels.masonry(frame.canvas)
    top = hud.top_bar(frame) + 3
    footed = frame.screen.log or any(choice.detail or choice.look for choice in choices)
    foot = Box(6, HINTS.y - _FOOT * bool(footed) - 3, WIDTH - 12, _FOOT)
    text = messages.rows(view.text, foot.w - 22, "cream")
    wanted = len(text) * LINE + (menus.height(view.menu) if view.menu else 0) + 22
    box = Box(6, top, foot.w, foot.y - top - 2)
    if view.figures and box.h - wanted >= _PARADE:
        _parade(frame, top + _PARADE - 18)
        box = box.below(top + _PARADE)
    inner = panels.panel(frame, box).inset(3, 2)
    for_menu = menus.height(view.menu, 4) + 4 if view.menu else 0
    y = messages.write(frame, text, inner._replace(h=inner.h - for_menu))
    if view.menu:
        menus.draw(frame, view.menu, inner.below(y + 4 * bool(text)))
    plans.hang(frame, top + 3)
    if footed:
        _foot(frame, foot)
    return Box(60, foot.y - 24 - 21 * bool(frame.screen.status and frame.screen.notice), 520, 60)


def _parade(frame: Frame, feet: int) -> None:
    """Where the table leaves room, the view's figures stand over it with their names."""
    cast = frame.screen.view.figures[:_MOST_PARADED]
    room = min(110, (WIDTH - 12) // len(cast))
    for index, figure in enumerate(cast):
        x = (WIDTH + (2 * index + 1 - len(cast)) * room) // 2
        key = sprites.sprite_of(frame.canvas, figure.look, big=True)
        figures.draw(frame, figure, key, x, feet, 2, False, {})
        lettering.centre(frame.canvas, lettering.shorten(figure.name, room - 4), x, feet + 4)


def _foot(frame: Frame, box: Box) -> None:
    view = frame.screen.view
    choice = menus.chosen(frame, view.menu)
    about = [figure for figure in view.figures if choice and figure.id == choice.figure]
    if choice and choice.look and not about:
        about = [Figure("", choice.look, "")]
    for figure in (about or view.figures)[:1]:
        _portrait(frame, figure, box._replace(w=_PORTRAIT))
        box = Box(box.x + _PORTRAIT + 2, box.y, box.w - _PORTRAIT - 2, box.h)
    inner = panels.panel(frame, box).inset(3, 3)
    detail = messages.rows([choice.detail], inner.w, "sand") if choice and choice.detail else []
    log = messages.log_rows(frame, inner.w, min(3, inner.h // LINE - len(detail)))
    messages.write(frame, detail, inner)
    messages.write(frame, log, inner.below(inner.bottom - len(log) * LINE))


def _portrait(frame: Frame, figure: Figure, box: Box) -> None:
    canvas = frame.canvas
    panels.panel(frame, box)
    key = sprites.sprite_of(canvas, figure.look, big=True)
    grid = sprites.frames(canvas, key)[0]
    scale = max(1, min(3, 64 // max(len(grid), len(grid[0]))))
    feet = box.y + (box.h + len(grid) * scale) // 2
    with canvas.clipped(box.inset(4, 4)):
        figures.draw(frame, figure, key, box.middle, feet, scale, False, {})
