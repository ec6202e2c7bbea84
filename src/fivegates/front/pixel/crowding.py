"""In real time figures pass through each other. Their pictures are eased apart, a little."""

from collections.abc import Sequence

from fivegates.front.box import Box

MOST = 12  # Of foes. In a larger crowd there is no room to make.

_SHY = 2  # Tiles from the player within which a foe hardly moves, so that its reach is plain.


def apart(
    player: Box, giants: Sequence[Box], others: Sequence[Box], size: int
) -> list[tuple[int, int]]:
    """How far to move each of the giants and then each of the others, over tiles of that size.

    The player never moves. Each gives way to all that come before it.
    """
    placed, shifts = [player], []
    near = player.inset(-_SHY * size // 2, -_SHY * size // 2)
    for at, body in enumerate((*giants, *others)):
        most = size // 2 if at < len(giants) else size // 3 if near.overlap(body) else size
        moved, right, down = body, 0, 0
        for other in placed:
            if not moved.overlap(other):
                continue
            across, along = _way_out(moved, other)
            right, down = (max(-most, min(most, it)) for it in (right + across, down + along))
            moved = _moved(body, right, down)
        placed.append(moved)
        shifts.append((right, down))
    return shifts


def _moved(box: Box, right: int, down: int) -> Box:
    return Box(box.x + right, box.y + down, box.w, box.h)


def _way_out(body: Box, other: Box) -> tuple[int, int]:
    right = min(other.right - body.x, other.x - body.right, key=abs)
    down = min(other.y - body.bottom, other.bottom - body.y, key=abs)
    return (right, 0) if abs(right) <= abs(down) else (0, down)
