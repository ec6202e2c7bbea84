"""A figure's life and statuses on a map, kept to its own body so that they hide nobody else."""

from fivegates.front.box import Box
from fivegates.front.pixel import badges, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.timeline import life
from fivegates.kernel.view import Figure, Meter

_MOST = 2  # Statuses on a figure of one tile. Inspecting it tells them all.


def is_hurt(frame: Frame, figure: Figure) -> bool:
    meter = life(figure)
    return meter is not None and frame.timeline.lives.get(figure.id, meter.value) < meter.most


def is_listed(frame: Frame, figure: Figure) -> bool:
    """Whether the HUD has a bar of its name."""
    return any(isinstance(it, Meter) and it.label == figure.name for it in frame.screen.view.hud)


def draw(frame: Frame, figure: Figure, body: Box) -> None:
    """Its life, if it is hurt, large or named in the HUD, and its statuses up its near side."""
    meter, large, listed = life(figure), figure.size != (1, 1), is_listed(frame, figure)
    great = large or sprites.look(frame.canvas, figure.look).boss
    # A giant's bar would lie across its neighbours, and the HUD may show its life already.
    if meter and not (great and listed):
        value = frame.timeline.lives.get(figure.id, meter.value)
        if large:
            bar = Box(body.x + 1, body.y - 12, body.w - 2, 6)
            panels.bar(frame, figure.id, meter, bar, value)
        elif listed or value < meter.most:
            bar = Box(body.x + 2, body.bottom - 3, body.w - 4, 5)
            panels.bar(frame, figure.id, meter, bar, value)
    if shown := figure.badges if great else figure.badges[-_MOST:]:
        side = badges.SMALL
        if great:
            room = body.centred(badges.width(shown, side), side)._replace(y=body.bottom - side)
        else:
            down = len(shown) * (side + 1)
            room = Box(body.x - 2, body.bottom - 2 - down, side + 1, down)
        badges.draw(frame, shown, room, side)
