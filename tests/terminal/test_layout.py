"""What the cells show, read back through a terminal emulator or straight from the sheet."""

import random
import re
from functools import cache
from itertools import pairwise

import pyte
import pytest
from msgspec.structs import replace

import fivegates
from fivegates.front.screen import Dialog, Entry, Hint, Line, Screen
from fivegates.front.settings import Settings
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.colours import TRUE_COLOUR
from fivegates.front.terminal.columns import width, wrap
from fivegates.front.terminal.diff import Differ
from fivegates.front.terminal.flashes import Flashes
from fivegates.front.terminal.layout import lay_out
from fivegates.kernel.events import Event
from fivegates.kernel.theme import Effect, Look, Picture, Theme
from fivegates.kernel.view import (
    Card,
    Choice,
    Counter,
    Figure,
    Lineup,
    Map,
    Menu,
    Meter,
    Place,
    Plan,
    Slot,
    Slots,
    View,
    Zone,
)
from fivegates.packs.resolve import shell

TEXT = shell()[0]
THEME = Theme(
    looks={
        "hero": Look(glyph="PL", sprite="dragon/hero"),
        "foe": Look(glyph="Dn", sprite="dragon/dragon"),
        "floor": Look(glyph=". ", back="pine", sprite="tiles/grass"),
        "rock": Look(glyph="▲▲", ascii="^^"),
        "zone": Look(glyph="::"),
    },
    cards={"lair": Picture("pictures/lair", ("foe",))},
    effects={"kind": {"struck": Effect("blow")}},
)
HERO, FOE = Figure("hero", "hero", "Wren", "ally"), Figure("foe", "foe", "Worm", "foe")
HINTS = (*(Hint(f"K{n}", "does something", f"{n}") for n in range(9)), Hint("?", "help", "?"))
NAMES = [
    "勇者さま" * 12,
    "Zoe\u0308 n\u0303" * 9,
    "\u0301x",
    "🐉👩‍👩‍👧❤️🇯🇵" * 6,
    "\x1b]0;x\x07\x1b[2J\x9b1m\u202e",
]
SIZES = [(1, 1), (2, 100), (300, 1), (79, 24), (80, 23), (80, 24), (81, 25), (133, 41), (300, 100)]


@cache
def artist(depth=TRUE_COLOUR, ascii_only=False):
    return Artist(THEME, depth, ascii_only)


def screen(view, **fields):
    return Screen(THEME, Settings(), TEXT, view, **{"hints": HINTS} | fields)


def laid(view, size=(80, 24), depth=0, **fields):
    return lay_out(screen(view, **fields), size, artist(depth))


def text(sheet):
    return "\n".join("".join(cell for cell, _ in row) for row in sheet.rows)


def spot(sheet, wanted):
    lines = text(sheet).split("\n")
    return next((line.index(wanted), y) for y, line in enumerate(lines) if wanted in line)


def field(across, down, *figures, **fields):
    stage = Map("field", ("." * across,) * down, {".": "floor"}, "", "hero", **fields)
    return View("any", "Field", stage, figures or (HERO,), hud=(Meter("HP", 3, 9),))


def every_kind(name):
    """A screen of each kind, with the name wherever text can be."""
    meter = Meter(name, 5, 9)
    figures = tuple(replace(f, name=name, meters=(meter,), notes=(name,)) for f in (HERO, FOE))
    plan = Plan(name, (Place(name, 0, 0, "here"), Place(name, 1, 0, "ahead")), ((0, 1),))
    hud = (meter, Counter(name, name, "foe"), Slots(name, (Slot(name, "foe"),), 2, 0), plan)
    menu = Menu(name, (Choice("a", name, (name, "1"), name, "foe", "foe"),) * 30, 0, (name, name))
    maps = [field(*size, minimap=True).stage for size in ((8, 8), (38, 20), (60, 60))]
    words = {"log": (Line(name),) * 3, "notice": name, "status": name}
    for stage in (None, Card("lair"), Lineup("lair"), *maps):
        view = View("any", name, stage, figures, hud, (name,))
        yield screen(view, **words)
        yield screen(replace(view, menu=menu), **words)
    yield screen(view, dialog=Dialog(name, (name,) * 40, 3, table=((name, name),), menu=menu))
    yield screen(view, dialog=Dialog(name, entry=Entry(name, name)), notice=name)


def emulated(*sheets):
    first = sheets[0].artist
    differ = Differ(first.library.colours, first.depth, first.ascii_only)
    terminal = pyte.Screen(*sheets[0].box[2:])
    pyte.Stream(terminal).feed("\x1b[?7l" + "".join(map(differ.update, sheets)))
    return [[terminal.buffer[y][x] for x in range(terminal.columns)] for y in range(terminal.lines)]


def check_sizes(screens, sizes, depth=0):
    for each in screens:
        drawer = Artist(each.theme, depth, False)
        for size in sizes:
            sheet = lay_out(each, size, drawer)
            assert [len(row) for row in sheet.rows] == [size[0]] * size[1]
            assert ("? help" in text(sheet)) == (size[0] >= 80 and size[1] >= 24)


def screens_of(game_id):
    """The first view of each scene and menu that a bot meets."""
    game = fivegates.load(game_id)
    run, bot, views = game.start(1), game.bot("skilled", 1), {}
    while run.outcome is None and run.steps < 150:
        view = run.view()
        views.setdefault((view.scene, type(view.stage), bool(view.menu)), view)
        run.step(bot.choose(run))
    return [Screen(game.theme, Settings(), game.text, view, hints=HINTS) for view in views.values()]


def test_every_kind_of_screen_fills_any_size_exactly():
    check_sizes(every_kind("Wren"), SIZES)


@pytest.mark.sweep
@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_every_screen_of_a_game_survives_resizing(game_id):
    dice = random.Random(1)
    sizes = [(dice.randint(1, 300), dice.randint(1, 100)) for _ in range(40)]
    check_sizes(screens_of(game_id), SIZES + sizes, TRUE_COLOUR)


def test_empty_and_crowded_views_are_drawn():
    crowd = tuple(replace(FOE, id=str(n), look="unknown") for n in range(40))
    stages = (None, Card("none"), Lineup("none"), Map("void", (), {}, "", "nobody", minimap=True))
    views = [
        View("any", "", stage, figures, (Meter("", 0, 0), Plan("", (), ())), prose, menu)
        for stage in stages
        for figures, prose, menu in (((), (), Menu("", ())), (crowd, ("word " * 900,), None))
    ]
    screens = [*map(screen, views), screen(views[0], dialog=Dialog(""))]
    check_sizes(screens, [(80, 24)], TRUE_COLOUR)


@pytest.mark.parametrize("name", NAMES, ids=["wide", "combining", "bare mark", "emoji", "codes"])
def test_odd_names_keep_borders_straight_and_send_no_codes(name):
    for each in every_kind(name):
        sheet = lay_out(each, (80, 24), artist(0))
        for row, seen in zip(sheet.rows, emulated(sheet), strict=True):
            assert width("".join(cell for cell, _ in row)) == 80
            borders = [x for x, (cell, _) in enumerate(row) if cell and cell in "│╭╮╰╯"]
            assert [seen[x].data for x in borders] == [row[x][0] for x in borders]
        sent = Differ(artist().library.colours, 0, False).update(sheet)
        own = re.sub(r"\x1b\[[\d;]*[Hm]", "", sent.replace("\x1b[2J", "", 1))
        assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", own)


def test_ascii_has_a_stand_in_for_all_that_the_layout_draws():
    for each in every_kind("Zoë"):
        sheet = lay_out(replace(each, hints=()), (80, 24), artist(0, ascii_only=True))
        sent = Differ(artist().library.colours, 0, True).update(sheet)
        assert sent.isascii()
        assert "?" not in sent.replace("[?", "")


@pytest.mark.parametrize("depth", [0, 16, TRUE_COLOUR])
def test_a_diff_leaves_what_a_whole_redraw_would(depth):
    def seen(cells):
        return [(c.data, c.bg, c.reverse, c.data != " " and c.fg) for row in cells for c in row]

    screens = [
        list(every_kind(name))[n] for name, n in (("猫a", 4), ("b犬", 4), ("c", 13), ("d", 6))
    ]
    sheets = [lay_out(each, (80, 24), artist(depth)) for each in screens]
    for before, after in pairwise(sheets):
        assert seen(emulated(before, after)) == seen(emulated(after))


def test_a_step_writes_few_bytes_and_standing_still_none():
    differ = Differ(artist().library.colours, TRUE_COLOUR, False)
    steps = [laid(field(35, 20, replace(HERO, x=x)), depth=TRUE_COLOUR) for x in (3, 4, 4)]
    _, step, still = map(differ.update, steps)
    assert 0 < len(step) < 100
    assert not still


@pytest.mark.parametrize("extent", [(8, 8), (38, 20), (60, 60)])
@pytest.mark.parametrize("size", [(80, 24), (161, 50)])
def test_the_focus_is_in_sight_and_a_click_on_it_names_its_tile(extent, size):
    for x, y in ((0, 0), (extent[0] // 2, 5), (extent[0] - 1, extent[1] - 1)):
        sheet = laid(field(*extent, replace(HERO, x=x, y=y)), size)
        at = spot(sheet, "PL")
        assert sheet.target(*at).at(*at) == (x, y)


def test_positions_between_tiles_go_to_the_nearest_cell():
    def place(x, y):
        return spot(laid(field(38, 20, replace(HERO, x=x, y=y), unit=10)), "PL")

    x, y = place(10, 10)
    assert [place(12, 14), place(14, 16), place(18, 10)] == [(x, y), (x + 1, y + 1), (x + 2, y)]


def test_memory_is_dimmed_and_zones_and_giants_cover_their_tiles():
    giant = replace(FOE, x=10, y=4, size=(4, 2))
    lit = ("#" * 19 + " " * 19,) * 20
    sheet = laid(field(38, 20, HERO, giant, lit=lit, zones=(Zone("zone", ((1, 0), (2, 0))),)))
    assert "PL::::. " in text(sheet)
    assert [sheet.rows[9][x][1].dim for x in (39, 40)] == [False, True]
    assert sum(style.marked for row in sheet.rows for _, style in row) == 8 * 2


@pytest.mark.parametrize("stage", [Lineup("lair"), field(38, 20).stage])
def test_poses_differ_without_colour(stage):
    poses = ["idle", "hurt", "brace", "attack", "fallen"] + ["open"] * isinstance(stage, Map)
    views = [View("any", "", stage, (replace(FOE, x=5, y=5, pose=pose),)) for pose in poses]
    assert len({text(laid(view)) for view in views}) == len(poses)


@pytest.mark.parametrize("stage", [Lineup("lair"), field(38, 20).stage])
def test_a_blow_shows_its_number_for_a_moment(stage):
    shown, flashes = screen(View("any", "", stage, (HERO, replace(FOE, x=5, y=5)))), Flashes()
    blow = Event("struck", actor="hero", target="foe", amount=17)
    seen = [
        "-17" in text(lay_out(shown, (80, 24), artist(0), flashes.advance(seconds, events, shown)))
        for seconds, events in ((0, [blow]), (0.5, []), (0.5, []))
    ]
    assert seen == [True, True, False]
    assert flashes.wait() is None


def test_reduced_motion_keeps_the_number_and_drops_the_burst():
    calm = replace(screen(field(8, 8)), settings=Settings(reduced_motion=True))
    [flash] = Flashes().advance(0, [Event("struck", target="hero", amount=2)], calm)
    assert (flash.label, flash.burst) == ("-2", "")


@pytest.mark.parametrize("stage", [None, Card("lair"), Lineup("lair"), field(8, 8).stage])
def test_a_long_menu_scrolls_to_its_cursor_and_holds_still_under_the_mouse(stage):
    menu = Menu("Pick", tuple(Choice("c", f"Item{n}.", detail=f"About{n}.") for n in range(1, 41)))
    view = View("any", "", stage, menu=menu)
    sheet = laid(view, cursor=29)
    assert all(part in text(sheet) for part in ("►30 Item30.", "About30.", "↓ 10 more"))
    above = spot(sheet, "Item29.")
    assert sheet.target(*above) == 28
    hovered = lay_out(screen(view, cursor=28), (80, 24), artist(0), (), sheet.first_choice)
    assert spot(hovered, "Item29.") == above


def test_the_notice_and_the_status_are_seen_on_every_stage():
    for each in every_kind("Wren"):
        shown = text(laid(each.view, notice="Too heavy.", status="Odds 65%", log=each.log * 20))
        assert "! Too heavy." in shown
        assert "Odds 65%" in shown


def test_a_long_notice_is_shown_to_its_end():
    for each in every_kind("Wren"):
        assert "Last." in text(laid(each.view, notice="Cannot save. " * 20 + "Last."))


def test_a_hud_too_long_for_one_line_moves_to_the_sidebar():
    counters = tuple(Counter(f"Counter {n}", 1000 + n) for n in range(7))
    shown = text(laid(replace(field(24, 14), hud=counters)))
    assert all(str(each.value) in shown for each in counters)


def test_a_repeated_line_is_counted():
    assert "Blocked. (×3)" in text(laid(field(60, 60), log=(Line("Blocked."),) * 3))


def test_a_dialog_takes_the_mouse_and_stops_scrolling_at_its_end():
    lines = tuple(f"Line {n}." for n in range(50))
    sheet = laid(field(38, 20), dialog=Dialog("Help", lines, scroll=49))
    assert "Line 29." in text(sheet)
    assert "Line 49." in text(sheet)
    assert sheet.overshoot == 29 - 49
    assert sheet.target(3, 3) is None
    assert sheet.target(*spot(sheet, "? help")) == "?"


@pytest.mark.parametrize(
    ("value", "full", "empty"), [(0, 0, 1), (1, 1, 1), (999, 1, 1), (1000, 1, 0)]
)
def test_a_meter_looks_empty_or_full_only_when_it_is(value, full, empty):
    shown = text(laid(View("any", "", hud=(Meter("HP", value, 1000),))))
    assert ("█" in shown, "░" in shown) == (full, empty)


def test_wrapping_loses_no_letter_and_keeps_a_diagram():
    assert wrap("one two 猫猫猫猫 three", 7) == ["one two", "猫猫猫", "猫", "three"]
    assert wrap("0  1\n  *", 7) == ["0  1", "  *"]


def test_a_crowded_sidebar_counts_like_things_and_keeps_the_cursor():
    potions = Slots("Potions", (Slot("Red"),) * 20 + (Slot("Blue"),) * 2, 30, 21)
    shown = text(laid(replace(field(60, 60, minimap=True), hud=(potions,))))
    assert " Red ×20" in shown
    assert "►Blue ×2" in shown
