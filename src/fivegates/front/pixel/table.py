"""A view with no stage: text, a full-width menu, the chosen row's detail and the log."""

from fivegates.front.pixel import figures, hud, lettering, menus, messages, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH, Box
from fivegates.kernel.view import Figure

_FOOT = 78
_PORTRAIT = 78


def draw(frame: Frame) -> Box:
    """Gives the room for banners."""
    view = frame.screen.view
    panels.masonry(frame.canvas)
    top = hud.top_bar(frame)
    foot = Box(6, HINTS.y - _FOOT - 3, WIDTH - 12, _FOOT)
    inner = panels.panel(frame, Box(6, top + 3, WIDTH - 12, foot.y - top - 5)).inset(3, 2)
    text = messages.rows(view.text, inner.w, "cream")
    for_menu = menus.height(view.menu, 4) + 4 if view.menu else 0
    y = messages.write(frame, text, inner._replace(h=inner.h - for_menu))
    if view.menu:
        menus.draw(frame, view.menu, inner.below(y + 4 * bool(text)))
    hud.floating_plans(frame, top + 6)
    _foot(frame, foot)
    return Box(60, foot.y - 12 - 21 * bool(frame.screen.status and frame.screen.notice), 520, 60)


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
    messages.write(frame, log, inner.below(inner.bottom - len(log) * lettering.LINE))


def _portrait(frame: Frame, figure: Figure, box: Box) -> None:
    canvas = frame.canvas
    panels.panel(frame, box)
    key = sprites.sprite_of(canvas, figure.look, big=True)
    grid = sprites.frames(canvas, key)[0]
    scale = max(1, min(3, 64 // max(len(grid), len(grid[0]))))
    feet = box.y + (box.h + len(grid) * scale) // 2
    with canvas.clipped(box.inset(4, 4)):
        figures.draw(frame, figure, key, box.middle, feet, scale, False, {})
