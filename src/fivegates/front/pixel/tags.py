"""A figure's life and statuses on a map, always over their owner."""

from collections.abc import Callable

from fivegates.front.box import Box
from fivegates.front.pixel import badges, panels, sprites
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.timeline import life
from fivegates.kernel.view import Figure, Meter

_ABREAST = 3
_PIN = 3


def is_hurt(frame: Frame, figure: Figure) -> bool:
    meter = life(figure)
    return meter is not None and frame.timeline.lives.get(figure.id, meter.value) < meter.most


def draw(
    frame: Frame, figure: Figure, body: Box, is_player: bool, taken: Callable[[Box], bool]
) -> Box | None:
    """Its life, if it is hurt or large, and its statuses. Gives the room that those took."""
    meter, large = None if is_player else life(figure), figure.size != (1, 1)
    # A giant's bar would lie across its neighbours, and the HUD may show its life already.
    listed = [
        it for it in frame.screen.view.hud if isinstance(it, Meter) and it.label == figure.name
    ]
    if not (large or sprites.look(frame.canvas, figure.look).boss):
        listed = []  # Many may share a name.
    meter = None if listed else meter
    value = frame.timeline.lives.get(figure.id, meter.value) if meter else 0
    if meter and large:
        panels.bar(frame, figure.id, meter, Box(body.x + 1, body.y - 12, body.w - 2, 6), value)
        body = body.below(body.y - 12)
    elif meter and value < meter.most:
        panels.bar(frame, figure.id, meter, Box(body.x + 2, body.bottom - 3, body.w - 4, 5), value)
    if not figure.badges:
        return None
    side, starts = badges.PLAIN, range(0, len(figure.badges), _ABREAST)
    across = max(badges.width(figure.badges[at : at + _ABREAST], side) for at in starts)
    down = len(starts) * (side + 1)
    box = Box(body.middle - across // 2, body.y - down - _PIN + 1, across, down)
    if taken(box):
        # In a crowd they keep to their owner's own body, or to the HUD if they are there too.
        if large:
            badges.draw(frame, figure.badges, body.centred(across, down), side)
        elif not any(it.badges for it in listed):
            badges.draw(frame, figure.badges, body._replace(w=badges.SMALL), badges.SMALL)
        return None
    badges.draw(frame, figure.badges, box, side)
    pin = _pin(frame.canvas, "coral" if figure.badges[-1].harmful else "mint")
    frame.canvas.draw(pin, body.middle - pin.w // 2 - 1, box.bottom - 1)
    return box


def _pin(canvas: Canvas, colour: str) -> Image:
    def paint() -> None:
        for row in range(_PIN + 1):
            canvas.fill((row, row, 2 * (_PIN - row) + 1, 1), colour)

    return canvas.layer(("pin", colour), 2 * _PIN + 1, _PIN + 1, paint)
