"""Figures facing each other before a picture, over a menu and the log."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import figures, hud, lettering, menus, messages, panels, plans, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import SCREEN, WIDTH
from fivegates.front.pixel.panels import BAR, PAD
from fivegates.front.pixel.timeline import Cue, life
from fivegates.kernel.view import Figure, Lineup

SCALE = 2

_RAISED = 12  # The picture's foot is under the panels anyway.
_FEET = 198
_DESK = Box(0, 244, WIDTH, HINTS.y - 244)
_WIDEST_PLATE = 150


def backdrop(canvas: Canvas, card: str, x: int = 0, y: int = 0) -> None:
    picture = canvas.theme.cards.get(card)
    if picture is None or not canvas.library.sprite(picture.picture):
        panels.masonry(canvas)
        return
    grid = sprites.frames(canvas, picture.picture)[0]
    scale = max(1, min(SCREEN.w // len(grid[0]), SCREEN.h // len(grid)))

    def paint() -> None:
        image = sprites.image(canvas, picture.picture, scale=scale)
        canvas.fill(SCREEN, "ink")
        canvas.draw(image, (SCREEN.w - image.w) // 2, (SCREEN.h - image.h) // 2)

    image = canvas.layer(("backdrop", picture.picture), SCREEN.w, SCREEN.h, paint, opaque=True)
    if x:
        canvas.draw(image, 0, y)
    canvas.draw(image, x, y)


def draw(frame: Frame, stage: Lineup, cues: list[Cue], effects: Effects) -> Box:
    """Gives the room for banners."""
    canvas, view = frame.canvas, frame.screen.view
    right, down = effects.shake(frame)
    backdrop(canvas, stage.card, right, down - _RAISED)
    spots, room = _stand(frame, view.figures)
    chosen = menus.chosen(frame, view.menu)
    top = hud.top_bar(frame)
    plans.hang(frame, top)
    # Notes go over the heads unless there is room for everyone's under their bars.
    tallest = max((_plate_height(figure, room, True) for figure in view.figures), default=0)
    noted = tallest <= _DESK.y - _FEET - 2
    for figure in sorted(view.figures, key=lambda figure: figure.id in frame.timeline.lunges):
        spot, key = spots[figure.id], sprites.sprite_of(canvas, figure.look, big=True)
        west = spot.facing == "west"
        scale = _scale(canvas, key)
        figures.draw(frame, figure, key, spot.x + right, spot.feet + down, scale, west, spots)
    for figure in view.figures:
        spot, marked = spots[figure.id], bool(chosen and chosen.figure == figure.id)
        _plate(frame, figure, spot.x, room, noted, marked)
        y = spot.feet - spot.height - 2
        if not noted:
            y = _tags(frame, figure, spot.x, y, room)
        if marked or figure.active:
            arrow = sprites.image(canvas, "ui/target" if marked else "ui/turn", scale=SCALE)
            canvas.draw(arrow, spot.x - arrow.w // 2, y - arrow.h - frame.beat(0.5) % 2 * 2)
        menus.offer(frame, figure, Box(spot.x - room // 2, y, room, _DESK.y - y))
    _desk(frame)
    for cue in cues:
        effects.start(frame, cue, spots, None, SCALE)
    effects.draw(frame, 0, 0)
    return Box(100, top + 4, WIDTH - 200, _FEET)


def _stand(frame: Frame, cast: Sequence[Figure]) -> tuple[Spots, int]:
    """Where each stands, and the width that each has."""
    allies = [figure for figure in cast if figure.side == "ally"]
    others = [figure for figure in cast if figure.side != "ally"]
    room = min(_WIDEST_PLATE, (WIDTH - 8) // max(1, len(cast)))
    spare = WIDTH - room * len(cast)
    between = min(110, spare * 2 // 3) if allies and others else 0
    spots = {}
    for index, figure in enumerate(allies + others):
        ally = index < len(allies)
        goal = (spare - between) // 2 + index * room + room // 2 + (0 if ally else between)
        key = sprites.sprite_of(frame.canvas, figure.look, big=True)
        spots[figure.id] = Spot(
            round(frame.ease(("stand", figure.id), goal, 0.3)),
            _FEET,
            len(sprites.frames(frame.canvas, key)[0]) * _scale(frame.canvas, key),
            figure.facing or ("west" if figure.side == "foe" else "east"),
        )
    return spots, room - 2


def _scale(canvas: Canvas, key: str) -> int:
    """A figure that has only a map sprite is enlarged more, so as not to be dwarfed."""
    return SCALE + (len(sprites.frames(canvas, key)[0]) <= sprites.TILE)


def _notes(figure: Figure, room: int) -> list[str]:
    return [line for note in figure.notes for line in _note_lines(note, room - 8)]


def _note_lines(note: str, room: int) -> Sequence[str]:
    """A run of figures such as `atk 7 def 3` breaks only after a number."""
    pairs = note.split(" ")
    if len(pairs) % 2 or not all(it[:1].isdigit() for it in pairs[1::2]):
        return lettering.wrap_evenly(note, room)
    lines: list[str] = []
    for pair in map(" ".join, zip(pairs[::2], pairs[1::2], strict=True)):
        if lines and lettering.width(f"{lines[-1]} {pair}") <= room:
            lines[-1] += f" {pair}"
        else:
            lines += lettering.wrap(pair, room)
    return lines


def _names(figure: Figure, room: int) -> Sequence[str]:
    lines = lettering.wrap(figure.name, room - 8)
    if len(lines) == 1 or (len(lines) == 2 and len(figure.meters) < 2):
        return lines
    return [lettering.shorten(figure.name, room - 8)]


def _plate_height(figure: Figure, room: int, noted: bool) -> int:
    lines = len(_names(figure, room)) + noted * len(_notes(figure, room))
    return lines * LINE + len(figure.meters) * BAR + 6


def _plate(frame: Frame, figure: Figure, x: int, room: int, noted: bool, marked: bool) -> None:
    canvas, timeline = frame.canvas, frame.timeline
    notes = _notes(figure, room) if noted else []
    names = _names(figure, room)
    across = min(
        room, max(104 * bool(figure.meters), *(lettering.width(t) + 12 for t in (*names, *notes)))
    )
    box = Box(x - across // 2, _FEET + 2, across, _plate_height(figure, room, noted))
    panels.stretch(canvas, "chosen" if marked or figure.active else "plate", box, 235)
    y = box.y + 2
    for name in names:
        lettering.centre(canvas, name, x + 1, y, "grey" if figure.pose == "fallen" else "white")
        y += LINE
    for meter in figure.meters:
        value = timeline.lives.get(figure.id) if meter is life(figure) else None
        panels.bar(
            frame, (figure.id, meter.label), meter, Box(box.x + 3, y, across - 6, BAR), value
        )
        y += BAR
    for note in notes:
        lettering.centre(canvas, note, x + 1, y + 1, "sand")
        y += LINE


def _tags(frame: Frame, figure: Figure, x: int, bottom: int, room: int) -> int:
    """Notes over a figure's head. Gives the y where they start."""
    lines = _notes(figure, room)[:6]
    if not lines:
        return bottom
    across, tall = max(map(lettering.width, lines)) + 8, len(lines) * LINE + 5
    panels.stretch(frame.canvas, "plate", Box(x - across // 2, bottom - tall, across, tall), 215)
    for index, line in enumerate(lines):
        lettering.centre(frame.canvas, line, x + 1, bottom - tall + 2 + index * LINE, "cream")
    return bottom - tall


def _desk(frame: Frame) -> None:
    """The menu on the left; on the right the view's text, the log and the choice's detail."""
    view, box = frame.screen.view, _DESK
    if view.menu:
        across = max(170, min(400, menus.width(view.menu) + 2 * PAD))
        menus.draw(frame, view.menu, panels.panel(frame, box._replace(w=across)))
        box = Box(across, box.y, WIDTH - across, box.h)
    room = box.w - 2 * PAD - 4
    choice = menus.chosen(frame, view.menu)
    text = messages.rows(view.text, room, "cream")
    detail = messages.rows([choice.detail], room, "sand") if choice and choice.detail else []
    grown = min(120, max(0, (len(text) + len(detail)) * LINE + 2 * PAD - box.h))
    inner = panels.panel(frame, box.below(box.y - grown)).inset(2, 0)
    log = messages.log_rows(frame, room, (inner.h - 2) // LINE - len(text) - len(detail))
    messages.write(frame, text + log, inner)
    if detail:
        y = max(inner.y, inner.bottom - len(detail) * LINE)
        frame.canvas.fill((inner.x, y - 1, inner.w, 1), "dusk")
        messages.write(frame, detail, inner.below(y))
