"""The HUD's small diagrams of linked places."""

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import WIDTH
from fivegates.kernel.view import Plan

_HUNG_STEP, _EDGE = 15, 4  # Small, since it hangs over a picture.


def hang(frame: Frame, y: int) -> None:
    """The plans that the top bar has no room for, hung under its right end."""
    for plan in frame.screen.view.hud:
        if isinstance(plan, Plan) and plan.places:
            step, across, down = size(plan, 150, 84, _HUNG_STEP)
            box = Box(WIDTH - across - 2 * _EDGE - 2, y + 2, across + 2 * _EDGE, down + 2 * _EDGE)
            panels.stretch(frame.canvas, "plate", box, 235)
            draw(frame, plan, box.inset(_EDGE, _EDGE), step)
            if frame.pointed(box):
                label = lettering.label(frame.canvas, lettering.shorten(plan.label, 150), "sand")
                frame.canvas.draw(label, box.right - label.w, box.bottom)
            y = box.bottom


def size(plan: Plan, most_across: int, most_down: int, most_step: int = 20) -> tuple[int, int, int]:
    """The distance between places, and the width and height of the whole."""
    columns = 1 + max(p.x for p in plan.places) - min(p.x for p in plan.places)
    rows = 1 + max(p.y for p in plan.places) - min(p.y for p in plan.places)
    step = max(2, min(most_step, most_across // columns, most_down // rows))
    return step, columns * step, rows * step


def draw(frame: Frame, plan: Plan, box: Box, step: int) -> None:
    canvas = frame.canvas
    left, top = min(p.x for p in plan.places), min(p.y for p in plan.places)
    start = box.middle - (max(p.x for p in plan.places) - left) * step // 2
    spots = [
        (start + (p.x - left) * step, box.y + step // 2 + (p.y - top) * step) for p in plan.places
    ]
    for a, b in plan.links:
        (x, y), (other_x, other_y) = spots[a], spots[b]
        canvas.fill((min(x, other_x) - 1, y - 1, abs(x - other_x) + 2, 2), "tan")
        canvas.fill((other_x - 1, min(y, other_y) - 1, 2, abs(y - other_y) + 2), "tan")
    for place, (x, y) in zip(plan.places, spots, strict=True):
        image = sprites.image(canvas, f"ui/{place.state}")
        if step > image.w:
            canvas.draw(image, x - image.w // 2, y - image.h // 2)
        else:
            half = max(1, step // (2 if place.state == "here" else 3))
            colour = {"here": "gold", "done": "slate", "ahead": "coral"}[place.state]
            canvas.fill((x - half, y - half, 2 * half, 2 * half), colour)
        if frame.pointed(Box(x - step // 2, y - step // 2, step, step)):
            name = lettering.label(canvas, lettering.shorten(place.name, 200))
            canvas.draw(name, min(x - name.w // 2, WIDTH - name.w - 2), y - step // 2 - LINE)
