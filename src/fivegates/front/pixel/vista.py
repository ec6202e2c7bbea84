"""A fork seen from the roadside. Nobody walks on its map, so a picture can take the map's place."""

from fivegates.front.box import Box
from fivegates.front.pixel import figures, fork, lettering, menus, motes, panels, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import SCALE
from fivegates.front.pixel.timeline import Cue
from fivegates.kernel.view import Figure, Map, View

# Across the picture and up from its foot, in its own pixels.
_PLAYER = (56, 12)
_WAYS = ((180, 38), (258, 12))
_MOTES = 12
_NAME = 140


def of(canvas: Canvas, view: View, stage: Map) -> str:
    """The picture's sprite, if there is one for this country and it has a way for each foe."""
    others = [it for it in view.figures if it.id != stage.focus]
    if not 0 < len(fork.rivals(view)) == len(others) <= len(_WAYS):
        return ""
    looks, vistas = set(stage.legend.values()), sprites.dressing(canvas, view, stage).vistas
    found = next((key for key, wanted in vistas.items() if looks.issuperset(wanted)), "")
    return "" if sprites.hides_own_art(canvas, stage, found) else found


def draw(frame: Frame, stage: Map, key: str, area: Box, cues: list[Cue], effects: Effects) -> None:
    canvas, view = frame.canvas, frame.screen.view
    picture = sprites.image(canvas, key, scale=SCALE)
    left = area.middle - picture.w // 2
    cast = sorted(view.figures, key=lambda it: (it.id != stage.focus, it.y))
    spots: Spots = {}
    with canvas.clipped(area):
        canvas.fill(area, "ink")
        canvas.draw(picture, left, area.bottom - picture.h)
        for figure, (across, up) in zip(cast, (_PLAYER, *_WAYS), strict=False):
            x, feet = left + across * SCALE, area.bottom - up * SCALE
            spots[figure.id] = _stand(frame, figure, x, feet, figure.id != stage.focus)
        for cue in cues:
            effects.start(frame, cue, spots, None, SCALE)
        effects.draw(frame, 0, 0)
        motes.draw(frame, sprites.dressing(canvas, view, stage).motes, _MOTES, area, area)


def _stand(frame: Frame, figure: Figure, x: int, feet: int, is_foe: bool) -> Spot:
    canvas, key = frame.canvas, sprites.sprite_of(frame.canvas, figure.look, big=True)
    size = sprites.image(canvas, key, scale=SCALE)
    chosen = menus.chosen(frame, frame.screen.view.menu)
    if marked := chosen is not None and chosen.figure == figure.id:
        arrow = sprites.image(canvas, "ui/target", scale=SCALE)
        canvas.draw(arrow, x - arrow.w // 2, feet - size.h - arrow.h - frame.beat(0.5) % 2 * SCALE)
    figures.draw(frame, figure, key, x, feet, SCALE, is_foe, {})
    if is_foe:
        name = lettering.shorten(figure.name, _NAME)
        across = lettering.width(name) + 14
        plate = Box(x - across // 2, feet + 4, across, LINE + 6)
        panels.stretch(canvas, "chosen" if marked else "plate", plate)
        lettering.centre(canvas, name, x + 1, plate.y + 2, "lemon" if marked else "white")
        menus.offer(frame, figure, Box(x - size.w // 2, feet - size.h, size.w, size.h))
    return Spot(x, feet, size.h, "west" if is_foe else "east")
