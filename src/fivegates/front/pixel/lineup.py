"""Figures facing each other before a picture, over a menu and the log."""

from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    figures,
    foot,
    fork,
    hud,
    lettering,
    light,
    menus,
    panels,
    plans,
    signs,
    sprites,
)
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.figures import Spot, Spots
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import SCREEN, WIDTH
from fivegates.front.pixel.panels import BAR
from fivegates.front.pixel.timeline import Cue, life
from fivegates.kernel.view import Figure, Lineup

SCALE = 2

_RAISED = 12  # The picture's foot is under the panels anyway.
_FEET = 198
_FOOT = Box(0, 244, WIDTH, HINTS.y - 244)
_WIDEST_PLATE = 150
_BADGES = 96
_WAIST = 22
_POOL = 56
_SHADE = 120


def backdrop(canvas: Canvas, card: str, x: int = 0, y: int = 0) -> None:
    picture = canvas.theme.cards.get(card)
    if picture is None or not canvas.library.sprite(picture.picture):
        panels.masonry(canvas)
        return
    grid = sprites.frames(canvas, picture.picture)[0]
    scale = max(1, min(SCREEN.w // len(grid[0]), SCREEN.h // len(grid)))
    recolour = tuple(picture.recolour.items())

    def paint() -> None:
        image = sprites.image(canvas, picture.picture, scale=scale, recolour=recolour)
        canvas.fill(SCREEN, "ink")
        canvas.draw(image, (SCREEN.w - image.w) // 2, (SCREEN.h - image.h) // 2)

    key = ("backdrop", picture.picture, recolour)
    image = canvas.layer(key, SCREEN.w, SCREEN.h, paint, opaque=True)
    if x:
        canvas.draw(image, 0, y)
    canvas.draw(image, x, y)


def draw(frame: Frame, stage: Lineup, cues: list[Cue], effects: Effects) -> Box:
    """Gives the room for banners."""
    canvas, view = frame.canvas, frame.screen.view
    right, down = effects.shake(frame)
    backdrop(canvas, stage.card, right, down - _RAISED)
    in_fight = any(it.active or it.meters for it in view.figures if it.side == "foe")
    rivals = [] if in_fight else fork.rivals(view)
    spots, room = _stand(frame, view.figures)
    chosen = menus.chosen(frame, view.menu)
    # Of foes that are alternatives, one stands in the light. The others wait in the shade.
    ways = [it.figure for it in rivals]
    faced = menus.last_chosen(frame, view.menu, len(ways)).figure if view.menu and ways else ""
    top = hud.top_bar(frame)
    frame.part = Box(0, top, WIDTH, _FOOT.y - top)
    plans.hang(frame, top)
    # With no menu, the foot leaves the plates more room.
    under = _FOOT if view.menu or view.text or frame.bare else _FOOT.below(_FOOT.y + 38)
    for figure in sorted(view.figures, key=lambda figure: figure.id in frame.timeline.lunges):
        spot, key = spots[figure.id], sprites.sprite_of(canvas, figure.look, big=True)
        west = spot.facing == "west"
        scale, x, feet = _scale(frame, key, figure), spot.x + right, spot.feet + down
        if figure.id == faced:
            light.glow(canvas, Box(x, feet - spot.height // 2, 0, 0).inset(-_POOL, -_POOL), "gold")
        figures.draw(frame, figure, key, x, feet, scale, west, spots)
        if figure.id in ways and figure.id != faced:
            # Its own shape again, grey and faint, dims it without hiding its colours.
            figures.draw(frame, figure, key, x, feet, scale, west, spots, rim="fallen")
            canvas.ops[-1] = (*canvas.ops[-1][:4], _SHADE)
    fork.part(frame, [spots[it].x for it in ways], _FEET - _WAIST)
    untold = []
    for figure in view.figures:
        spot, marked = spots[figure.id], bool(chosen and chosen.figure == figure.id)
        # A rival's notes are on its card.
        fit = 0 if figure.id in ways else _notes_that_fit(figure, room, under.y - _FEET - 2)
        plate = _plate(frame, figure, spot.x, room, _note_rows(figure.notes[:fit], room), marked)
        y, hem = spot.feet - spot.height - 2, plate.bottom + badges.TALL + 1
        if figure.badges and hem <= under.y + 1 and badges.width(figure.badges) <= room:
            badges.draw_above(frame, figure.badges, spot.x, hem, room)
        else:
            # They keep to the figure's own width, clear of a larger neighbour.
            own = min(room, max(_BADGES, spot.height))
            y = badges.draw_above(frame, figure.badges, spot.x, y, own)
        y = signs.draw_above(frame, figure.signs, spot.x, y, room)
        box = Box(spot.x - room // 2, y, room, _FOOT.y - y)
        rest = " · ".join(figure.notes[fit:])
        # A target with nothing to tell still has the focus, lest another's words pass for its own.
        if rest or marked:
            focus = (frame.pointed(box), marked, figure.side == "foe")
            untold.append((focus, [f"{figure.name}: {rest}"] if rest else []))
        if marked or figure.active:
            arrow = sprites.image(canvas, "ui/target" if marked else "ui/turn", scale=SCALE)
            canvas.draw(arrow, spot.x - arrow.w // 2, y - arrow.h - frame.beat(0.5) % 2 * 2)
        menus.offer(frame, figure, box)
    if rivals:
        fork.draw(frame, rivals, under)
    else:
        foot.draw(frame, under, max(untold, key=lambda it: it[0])[1] if untold else [])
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
            len(sprites.frames(frame.canvas, key)[0]) * _scale(frame, key, figure),
            figure.facing or ("west" if figure.side == "foe" else "east"),
        )
    return spots, room - 2


def _scale(frame: Frame, key: str, figure: Figure) -> int:
    """A figure that has only a map sprite is enlarged more, and so is a boss that has the room."""
    tiles = len(sprites.frames(frame.canvas, key)[0]) / sprites.TILE
    most = 3 if len(frame.screen.view.figures) <= 2 else 2
    return SCALE + (tiles <= (most if sprites.look(frame.canvas, figure.look).boss else 1))


def _notes_that_fit(figure: Figure, room: int, tall: int) -> int:
    """How many go on its plate. The others are told in the foot while it has the focus."""
    count = 0 if figure.signs else len(figure.notes)
    while count and _plate_height(figure, room, _note_rows(figure.notes[:count], room)) > tall:
        count -= 1
    return count


def _note_rows(notes: Sequence[str], room: int) -> list[str]:
    return [line for note in notes for line in lettering.wrap_evenly(note, room - 8)]


def _names(figure: Figure, room: int) -> Sequence[str]:
    lines = lettering.wrap(figure.name, room - 8)
    if len(lines) == 1 or (len(lines) == 2 and len(figure.meters) < 2):
        return lines
    return [lettering.shorten(figure.name, room - 8)]


def _plate_height(figure: Figure, room: int, notes: list[str]) -> int:
    lines = len(_names(figure, room)) + len(notes)
    return lines * LINE + len(figure.meters) * BAR + 6 + 2 * bool(notes)


def _plate(frame: Frame, figure: Figure, x: int, room: int, notes: list[str], marked: bool) -> Box:
    canvas, timeline = frame.canvas, frame.timeline
    names = _names(figure, room)
    across = min(
        room, max(104 * bool(figure.meters), *(lettering.width(t) + 12 for t in (*names, *notes)))
    )
    box = Box(x - across // 2, _FEET + 2, across, _plate_height(figure, room, notes))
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
    return box
