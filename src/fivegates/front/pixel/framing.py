"""Where a map lies on the canvas: the camera, for a map that is played on and for a story's."""

from functools import lru_cache

from fivegates.front.box import Box
from fivegates.front.pixel import map_panels, speech, sprites, surround
from fivegates.front.pixel.figures import Spot
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import UNKNOWN, Map

_OVERRUN = TILE  # The camera passes a map's edge, so that a click can walk off it.
_DARK_OVERRUN = 5 * TILE  # Further on a dark map, so that no fight is at the edge of the screen.
_BOSS_OVERRUN = 2 * TILE  # And against a giant, whose picture is larger than its tiles.
_SLIDE = 0.15  # Seconds in which the map makes way for a menu.
_PAN = 0.55
_AHEAD = 4  # Tiles.
_ROCK, _MOST_LEAN = 1, 2  # Tiles: the rock shown past the last floor, and the lean to show no more.


def follow(
    frame: Frame, stage: Map, layout: map_panels.Layout, focus: Spot, boss: Spot | None
) -> tuple[Box, Box]:
    """The map's place, and the part of its area that no menu covers."""
    view, area, zoom = frame.screen.view, layout.area, layout.zoom
    across, down = _size(stage, layout.size)
    aside, above = _towards(frame, focus, boss, area) if view.clock or layout.room else (0, 0)
    covered = round(frame.ease("covered", map_panels.covered(frame, layout), _SLIDE))
    clear = area._replace(h=area.h - covered)
    overrun = 0 if layout.room else _DARK_OVERRUN if stage.lit else _OVERRUN
    if boss and view.clock and zoom > 1 and not layout.room:
        overrun = _BOSS_OVERRUN
    if stage.lit and not layout.centred:
        columns = _known(stage.rows, stage.solid + UNKNOWN)[0]
        lean = _to_open(columns, layout.size, focus.x + aside, area.w)
        aside += round(frame.ease("open aside", lean, _PAN))
    left = (
        (area.w - across) // 2
        if layout.centred
        else _start(focus.x + aside, across, area.w, overrun)
    )
    if layout.room:
        # The back wall stays in sight for as long as the player can see far enough south.
        wanted = clear.h - _AHEAD * layout.size - focus.feet - max(-layout.size, above)
        painted = (len(sprites.frames(frame.canvas, layout.room)[0]) - surround.BACK_WALL) * zoom
        top = max(clear.h - painted, min(surround.BACK_WALL * zoom, wanted))
    elif layout.centred and not covered:
        # A roof needs some sky, and the foot of the wall can be spared.
        roofed = bool(sprites.dressing(frame.canvas, view, stage).roof)
        top = (clear.h - down) // 2 + TILE * zoom // 2 * roofed
    else:
        middle = focus.feet - focus.height // 2 + above
        if stage.lit:
            lines = _known(stage.rows, stage.solid + UNKNOWN)[1]
            middle += round(frame.ease("open", _to_open(lines, layout.size, middle, area.h), _PAN))
        top = _start(middle, down, clear.h, overrun)
    return Box(area.x + left, area.y + top, across, down), clear


def story_zoom(frame: Frame, stage: Map, area: Box) -> int:
    across, down = _size(stage, 3 * TILE)
    fits_larger = across <= area.w and down - 3 * TILE <= area.h
    return 1 if not frame.screen.settings.close_camera else 3 if fits_larger else 2


def story(frame: Frame, stage: Map, area: Box, hero: Spot, zoom: int) -> Box:
    """The map's place, with what the story looks at kept clear of any speech."""
    view, size, (across, down) = frame.screen.view, TILE * zoom, _size(stage, TILE * zoom)
    leader = next(it for it in view.figures if it.id == stage.focus)
    x, y = stage.camera or (0, 0)
    aside = (
        round(frame.ease(("camera", axis), (far - own) * size, _PAN))
        for axis, far, own in (("x", x, leader.x), ("y", y, leader.y))
    )
    x, y = hero.x + next(aside), hero.feet - size // 2 + next(aside)
    left, top = area.x + _start(x, across, area.w, 0), area.y + _start(y, down, area.h, 0)
    hidden = 0
    if view.speaker and not frame.bare:
        words = speech.box_for(view, view.speaker, area).y
        hidden = max(top + min(y + 2 * size, down) - words, 0)
        if down - size <= area.h:
            # A room rises no further than it must to show the hero and whoever stands south.
            least = top + max(y + size // 2, min(y + size * 3 // 2, down - size)) - words
            hidden = max(0, least, min(top - area.y, top + down - words))
    return Box(left, top - round(frame.ease("covered", hidden, _SLIDE)), across, down)


def _size(stage: Map, tile: int) -> tuple[int, int]:
    return max(map(len, stage.rows)) * tile, len(stage.rows) * tile


def _start(focus: int, length: int, room: int, overrun: int) -> int:
    """Where the map starts along one axis."""
    if length <= room:
        return (room - length) // 2
    return max(room - length - overrun, min(overrun, room // 2 - focus))


def _to_open(known: tuple[int, int], size: int, middle: int, room: int) -> int:
    """How far the camera leans from bare rock towards the ground that is known."""
    first, last = known
    before = max(0, (first - _ROCK) * size - (middle - room // 2))
    after = max(0, middle + room // 2 - (last + 1 + _ROCK) * size)
    return max(-_MOST_LEAN * size, min(_MOST_LEAN * size, before - after))


@lru_cache(maxsize=2)
def _known(rows: tuple[str, ...], closed: str) -> tuple[tuple[int, int], tuple[int, int]]:
    """The first and last columns that have open ground, and the first and last rows."""
    found = {y: row for y, row in enumerate(rows) if row.strip(closed)} or {0: ""}
    west = min(len(it) - len(it.lstrip(closed)) for it in found.values())
    east = max(len(it.rstrip(closed)) for it in found.values()) - 1
    return (west, east), (min(found), max(found))


def _towards(frame: Frame, focus: Spot, boss: Spot | None, area: Box) -> tuple[int, int]:
    """How far the camera leans from the player, to have the boss in sight too."""
    right, down = (boss.x - focus.x, boss.feet - boss.height - focus.feet) if boss else (0, 0)
    right, down = (
        max(-it // 4, min(it // 4, far // 2)) for it, far in ((area.w, right), (area.h, down))
    )
    return round(frame.ease("aside", right, _PAN)), round(frame.ease("above", down, _PAN))
