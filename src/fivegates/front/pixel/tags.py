"""A figure's life and statuses on a map, placed so that they hide nobody else."""

from collections.abc import Callable, Iterable

from fivegates.front.box import Box
from fivegates.front.pixel import badges, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.timeline import life
from fivegates.kernel.view import Figure, Map, Meter

_ABREAST = 3


def is_hurt(frame: Frame, figure: Figure) -> bool:
    meter = life(figure)
    return meter is not None and frame.timeline.lives.get(figure.id, meter.value) < meter.most


def draw(
    frame: Frame, figure: Figure, body: Box, is_player: bool, taken: Callable[[Box], bool]
) -> Box | None:
    """Its life, if it is hurt or large, and its statuses. Gives the room that those took."""
    meter, large = None if is_player else life(figure), figure.size != (1, 1)
    # A giant's bar would lie across its neighbours, and the HUD may show its life already.
    listed = (it.label for it in frame.screen.view.hud if isinstance(it, Meter))
    if (large or sprites.look(frame.canvas, figure.look).boss) and figure.name in listed:
        meter = None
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
    places = (
        Box(body.middle - across // 2, body.y - down, across, down),
        Box(body.right, body.y, across, down),
        Box(body.x - across, body.y, across, down),
        Box(body.middle - across // 2, body.bottom + 2, across, down),
    )
    box = next((it for it in places if not taken(it)), places[0] if large else None)
    if box is None:
        # In a crowd they shrink, and keep to their owner's own tile.
        badges.draw(frame, figure.badges, body._replace(w=badges.SMALL), badges.SMALL)
    else:
        badges.draw(frame, figure.badges, box, side)
    return box


def furniture(frame: Frame, stage: Map, ground: Box, size: int, box: Box) -> bool:
    """Whether a box lies over a solid tile that is not a wall."""
    canvas, rows = frame.canvas, stage.rows
    marks: Iterable[str] = (
        rows[y][x : x + 1]
        for y in range(max(0, box.y - ground.y) // size, (box.bottom - 1 - ground.y) // size + 1)
        for x in range(max(0, box.x - ground.x) // size, (box.right - 1 - ground.x) // size + 1)
        if y < len(rows)
    )
    return any(
        "face" not in sprites.poses(canvas, sprites.sprite_of(canvas, stage.legend[it]))
        for it in marks
        if it in stage.legend and it in stage.solid
    )
