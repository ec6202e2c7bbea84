"""Stands figures' sprites in a row, as large as fits, in their poses."""

from collections.abc import Sequence

from fivegates.art.library import Grid
from fivegates.front.box import Box
from fivegates.front.terminal import grids
from fivegates.front.terminal.canvas import STRONG, TITLE, Span, Style
from fivegates.front.terminal.columns import width
from fivegates.front.terminal.sheet import Sheet
from fivegates.kernel.view import Figure, Menu

PORTRAIT = 20
"""Columns enough for a small sprite beside a menu."""
TINTS = {"hurt": "red", "fallen": "dusk"}
_BIG, _SMALL = 32, 16
_LEAST_SCALE = 0.68
"""Shrunk further, a big sprite reads worse than the small one."""
_LUNGE = 3
_POSES = {"brace": "[ ]", "attack": ">>", "hurt": "!!", "fallen": "x x"}


def draw_sides(sheet: Sheet, box: Box, left: Sequence[Figure], right: Sequence[Figure]) -> None:
    """Two sides facing each other; the right one alone if there is no room for both."""
    sprites = _cast(sheet, (*left, *right), box)
    if sprites is None and left and right:
        left, sprites = (), _cast(sheet, right, box)
    if sprites is None:
        return
    ours, theirs = sprites[: len(left)], sprites[len(left) :]
    spare = box.w - _span(sprites)
    halves = box.cut_left(max(min(box.w // 2, _span(ours) + spare - 2), _span(ours) + 1))
    if not (left and right):
        halves = (box, box)
    _draw_row(sheet, halves[0], box, left, ours, "east")
    _draw_row(sheet, halves[1], box, right, theirs, "west")


def draw_portrait(sheet: Sheet, box: Box, menu: Menu, cursor: int | None) -> None:
    """The sprite of the choice under the cursor."""
    if cursor is not None and cursor < len(menu.choices) and (look := menu.choices[cursor].look):
        draw_sides(sheet, box.centred(box.w, _BIG // 2), [Figure(f"choice {look}", look, "")], ())


def _span(sprites: Sequence[Grid]) -> int:
    return sum(len(sprite[0]) for sprite in sprites)


def _cast(sheet: Sheet, figures: Sequence[Figure], box: Box) -> list[Grid] | None:
    """Each figure's sprite at one scale, except that giants are cut down to the height."""
    if not figures:
        return None
    tall, room = 2 * box.h, box.w - len(figures) - 1
    for big, size in ((True, _BIG), (False, _SMALL)):
        sprites = [_sprite(sheet, figure, big) for figure in figures]
        usual = max(min(len(sprite), size) for sprite in sprites)
        scale = min(tall / usual, max(room, 0) / _span(sprites))
        if scale >= 1:
            scale = max(1, min(int(scale), int(tall * 0.85) // size))
        if scale >= _LEAST_SCALE:
            return [grids.scaled(sprite, min(scale, tall / len(sprite))) for sprite in sprites]
    return None


def _sprite(sheet: Sheet, figure: Figure, big: bool) -> Grid:
    artist = sheet.artist
    striking = any(flash.burst and flash.striker == figure.id for flash in sheet.flashes)
    pose = "attack" if striking else figure.pose
    if figure.holds and pose in ("idle", "attack", "fallen"):
        pose = figure.holds
    grid = (big and artist.sprite(figure.look, pose, big)) or artist.sprite(figure.look, pose)
    # With no sprite, clear pixels hold the place of the glyph.
    return grids.trimmed(grid) if grid else ("....",) * 4


def _draw_row(
    sheet: Sheet,
    box: Box,
    stage: Box,
    figures: Sequence[Figure],
    sprites: Sequence[Grid],
    facing: str,
) -> None:
    gap = max(0, min(6, (box.w - _span(sprites)) // (len(sprites) + 1)))
    x = box.x + (box.w - _span(sprites) - gap * (len(sprites) - 1)) // 2
    tallest = max(map(len, sprites), default=0)
    ground = 2 * box.bottom - min(box.h // 6, (2 * box.h - tallest) // 3)
    for figure, sprite in zip(figures, sprites, strict=True):
        _draw_figure(sheet, stage, figure, sprite, x, ground, figure.facing or facing)
        x += len(sprite[0]) + gap


def _draw_figure(
    sheet: Sheet, stage: Box, figure: Figure, sprite: Grid, x: int, ground: int, facing: str
) -> None:
    artist, columns = sheet.artist, len(sprite[0])
    flashes = [flash for flash in sheet.flashes if flash.figure == figure.id]
    tint = TINTS.get(figure.pose, "")
    tint = next((flash.colour for flash in flashes if flash.burst), tint)
    if facing == "west" and figure.side != "thing":
        sprite = tuple(row[::-1] for row in sprite)
    if figure.pose == "fallen":
        sprite = sprite[::-1][::2]
    if any(flash.burst and flash.striker == figure.id for flash in sheet.flashes):
        x += -_LUNGE if facing == "west" else _LUNGE
    top = ground - len(sprite)
    artist.stamp(sheet, x, top, sprite, stage, tint)
    if figure.click:
        sheet.targets.append((Box(x, stage.y, columns, stage.h), figure))

    def label(row: int, span: Span) -> None:
        row = max(stage.y, min(row, stage.bottom - 1))
        sheet.write(x + (columns - width(span[0])) // 2, row, *span, stage)

    if not (artist.sprite(figure.look) or artist.sprite(figure.look, big=True)):
        label(top // 2, (f" {artist.glyph(figure.look)} ", Style(artist.look(figure.look).colour)))
    if figure.pose in _POSES and not artist.paints:
        label(ground // 2, (f" {_POSES[figure.pose]} ", STRONG))
    if figure.id == sheet.pointed:
        label(top // 2 - 1, (" ▼ ", TITLE))
    for index, flash in enumerate([flash for flash in flashes if flash.label][-3:]):
        style = Style("ink", flash.colour, bold=True, marked=True)
        label(top // 2 + 1 + index, (f" {flash.label} ", style))
