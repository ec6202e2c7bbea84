"""A rectangle, in a terminal's cells or a canvas's pixels."""

from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def middle(self) -> int:
        return self.x + self.w // 2

    def below(self, y: int) -> "Box":
        return Box(self.x, y, self.w, self.bottom - y)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def within(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(right - x, 0), max(bottom - y, 0))

    def around(self, hole: "Box") -> tuple["Box", ...]:
        """What lies above, below, left and right of the hole. Any may have no area."""
        return (
            self._replace(h=hole.y - self.y),
            self.below(hole.bottom),
            Box(self.x, hole.y, hole.x - self.x, hole.h),
            Box(hole.right, hole.y, self.right - hole.right, hole.h),
        )

    def overlap(self, other: "Box") -> int:
        """The area that the two share."""
        across = min(self.x + self.w, other.x + other.w) - max(self.x, other.x)
        down = min(self.y + self.h, other.y + other.h) - max(self.y, other.y)
        return across * down if across > 0 and down > 0 else 0

    def inset(self, across: int, down: int = 0) -> "Box":
        w, h = max(0, self.w - 2 * across), max(0, self.h - 2 * down)
        return Box(self.x + across, self.y + down, w, h)

    def centred(self, w: int, h: int) -> "Box":
        w, h = min(w, self.w), min(h, self.h)
        return Box(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def cut_top(self, rows: int) -> tuple["Box", "Box"]:
        """The top rows, and the rest."""
        rows = max(0, min(rows, self.h))
        return self._replace(h=rows), self._replace(y=self.y + rows, h=self.h - rows)

    def cut_bottom(self, rows: int) -> tuple["Box", "Box"]:
        """The rest, and the bottom rows."""
        return self.cut_top(self.h - rows)

    def cut_left(self, columns: int) -> tuple["Box", "Box"]:
        columns = max(0, min(columns, self.w))
        return self._replace(w=columns), self._replace(x=self.x + columns, w=self.w - columns)

    def cut_right(self, columns: int) -> tuple["Box", "Box"]:
        return self.cut_left(self.w - columns)

    def row(self, index: int) -> "Box":
        return Box(self.x, self.y + index, self.w, int(0 <= index < self.h))
