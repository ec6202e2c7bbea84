"""What plain mode says of a map is enough to play by."""

import re

import pytest
from front.driving import playing

import fivegates
from fivegates.front import describe
from fivegates.kernel.view import Figure, Map, View, Zone

CAMPAIGN = fivegates.load("campaign")
LEG = re.compile(r"(\d+) (north|south|east|west)")


def practice(encounter, hero="sorcerer"):
    options = {"hero": hero, "difficulty": "easy", "tempo": "step", "practice": encounter}
    return CAMPAIGN.start(1, **options)


def words(view, run):
    lines = describe.view_lines(view, CAMPAIGN.theme, run.text, draw_map=False)
    return "\n".join([*lines, *(describe.menu_lines(view.menu, run.text) if view.menu else ())])


def told(*rows, zone="slam_zone"):
    """`@` is the player, `k` a key, `r` a rat, `!` marked ground, and `*` the player on it."""
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    kinds = {"@": ("me", "ally"), "*": ("me", "ally"), "k": ("key", "thing"), "r": ("Rat", "foe")}
    figures = tuple(
        Figure(name if side == "ally" else f"{spot}", "gold", name, side, *spot)
        for spot, mark in marks.items()
        if mark in kinds
        for name, side in [kinds[mark]]
    )
    stage = Map(
        "test",
        tuple(re.sub("[@*kr!]", ".", row) for row in rows),
        {".": "cave_floor", "#": "cave_floor", ",": "cave_grass", "^": "cave_fire"},
        "#",
        "me",
        zones=tuple(Zone(zone, (spot,)) for spot, mark in marks.items() if mark in "!*"),
    )
    return words(View("test", "Test", stage, figures), practice("deeps.deep"))


def test_the_way_off_marked_ground_avoids_walls_foes_and_fire():
    assert "Way out: 2 west, or 2 east." in told("#####", ".!*!.", "#####")
    assert "Way out: 3 east." in told("######", ".r*!!.", "##^###")
    assert "No way out is open." in told("####", ".r*#", "####")


def test_zones_of_a_kind_share_a_line_and_need_no_way_out_from_outside():
    page = told("!.@..!")
    assert re.findall("The coming blow.*", page) == ["The coming blow: 2 west."]
    assert "Way out" not in page


def test_a_zone_that_is_only_for_show_is_left_out():
    assert told(".*!.", zone="swipe_zone") == told(".@..")


def test_a_route_is_told_only_where_the_bearing_meets_a_wall():
    assert "key: 2 east; walk 1 south then 2 east then 1 north." in told("@#k", "...")
    assert "key: 1 south, 2 east." in told("@#.", "..k")
    assert "key: 2 east." in told("@#k", ". .")


def test_a_route_goes_round_fire():
    assert "walk 2 south then 2 east then 2 north." in told(".^.", "@#k", ".#.", "...")
    assert "key: 2 east; walk 1 south" in told("@^k", "...")
    assert "key: 2 east." in told("@^k")


def test_a_long_route_is_told_in_part():
    assert "then 2 east and on." in told("@#...#k", ".#.#.#.", "...#...")


def test_a_gap_in_the_edge_has_a_route():
    assert "east edge: 3 east; walk 1 south then 2 east" in told("#@#..", "#...#")


def test_ground_is_told_however_much_there_is_of_it():
    assert "Tall grass: 3 east." in told("@..,,,...")


def test_far_namesakes_are_only_counted():
    page = told("@r" + "." * 12 + "rrkk")
    assert page.count("Rat:") == page.count("key:") == 1
    assert "Further off: Rat (2 more), key (1 more)." in page


def test_a_map_walked_by_menu_keeps_its_bearings_for_inspecting():
    run = practice("keeps.keep")
    assert not LEG.search(words(run.view(), run))
    inspected = "\n".join(describe.figures(run.view(), run.text, in_full=True))
    assert re.search(r"Throne Room: 2 south, 7 east.* Doors to: \w+", inspected)
    assert re.search(r"Armoury: .* Doors to: the entrance, Stables\.", inspected)


def test_the_keep_says_which_door_leads_to_the_boss():
    run = practice("keeps.keep")
    for _ in range(15):
        choices = run.view().menu.choices
        if any("BOSS" in it.columns for it in choices):
            return
        (door,) = (it for it in choices if "Leads to the boss." in it.detail)
        run.step(door.command)
        while not run.view().menu:
            run.step(run.commands()[0])
    pytest.fail("the boss was never reached")


def test_a_bare_name_in_a_menu_is_told_with_its_heading():
    run = practice("roads.dragon")
    assert re.search(r"1\. Attack: Deal [\d-]+, Take [\d-]+, Beats Force\.", words(run.view(), run))


def towards(page, *names):
    """The first step of the route to the first of these that is told of, or of its bearing."""
    found = (re.search(rf"^{it}.*?: ((?:{LEG.pattern}|where).*)", page, re.M) for it in names)
    line = next(it[1] for it in found if it)
    leg = LEG.search(line.partition("walk")[2] or line)
    return leg[2] if leg else ""


def within(page, steps):
    foes = re.findall(r"^.*?: ([^;\n]*);.* Life \d", page, re.M)
    return any(sum(int(n) for n, _ in LEG.findall(it)) <= steps for it in foes)


def on_the_road(page):
    if "Your move" in page:
        known = re.search(r"(?:You know this:|will answer with) (\w+)", page)
        return {"Attack": "2", "Defend": "3", "Force": "1"}[known[1]] if known else "1"
    return "1"


def in_the_deep(page):
    if "Throw an ember" in page:
        return "1"
    if "The coming blast: where you stand" in page and "Way out" in page:
        return towards(page, "Way out")
    if re.search(r"^Life [12]?\d/.* Cordial", page, re.M):
        return "use"
    mends = "mends unless it burns" in page and not re.search(r"Troll: .*Burning", page)
    if mends and within(page, 3) and re.search(r"Embers [1-9]", page):
        return "throw"
    if within(page, 1):
        return "attack"
    if "The coming blast" in page:
        return "rest"
    hunters = re.findall(r"^([\w ]+): [^;\n]*;.* Life \d+/\d+(?!.*wakes within)(?!\d)", page, re.M)
    return (
        towards(page, *hunters, "Cinder Wyrm", "Brood Mother", "Dripstone Troll", "Exit") or "exit"
    )


def in_the_vault(page):
    if "The coming blow: where you stand" in page and "Way out" in page:
        return towards(page, "Way out")
    if within(page, 2):
        return "attack"
    goal = "key" if "not open yet" in page else "cat flap"
    return towards(page, goal, "Manager", "Auditor", "Night Safe", "Dragon") or "wait"


@pytest.mark.parametrize(
    ("encounter", "answer"),
    [
        ("roads.road", on_the_road),
        ("deeps.deep", in_the_deep),
        ("vaults.vault", in_the_vault),
        ("vaults.dragon", in_the_vault),
    ],
)
def test_a_listener_who_follows_the_words_wins(encounter, answer):
    # This listener only strikes, which in the Deep's five caves takes a warrior.
    run = practice(encounter, "warrior" if answer is in_the_deep else "sorcerer")
    controller = playing(run, by_line=True, pace=0)
    for _ in range(600):
        if run.outcome:
            break
        page = words(run.view(), run)
        controller.line(answer(page))
    assert run.outcome == "won", page
