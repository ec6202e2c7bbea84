"""Castle Adventure, rule by rule."""

from itertools import product

import pytest
from front.driving import unopened
from playing import finish, refused, rig, told

import fivegates
from fivegates.kernel.odds import branches
from fivegates.rules.actor import actors
from fivegates.scenes.rooms.scene import Rooms

GAME = fivegates.load("castle")
STURDY = fivegates.load("castle", tweaks={"hero.hits": 5000})
HIT, MISS = 0, 99
TOUR = ("north", "north", "south", "east", "south")


def fight(run):
    while run.commands() == ["wait"]:
        run.step("wait")
    return run


def go(run, *ways):
    for way in ways:
        fight(run).step(way)
    return run


def facing_a_troll(heros_turn=True):
    """A sword against a troll with a troth, in the courtyard, at full hits."""
    run = fight(GAME.start(1, weapon="sword"))
    actors(run)["hero"].hp = 50
    rig(run, 0, 0, int(not heros_turn))
    run.step("north")
    return run


def hits(run):
    return tuple(figure.meters[0].value for figure in run.view().figures)


def test_it_opens_with_a_greeting_and_a_menu_to_play_or_quit():
    front = unopened()
    front.open_title(GAME)
    assert GAME.about.greeting in front.screen().view.text
    labels = [choice.label for choice in front.screen().menu.choices]
    assert (labels[0], labels[-1]) == ("Play", "Quit")


def test_enter_alone_finishes_the_game():
    front = unopened(pace=0)
    front.open_title(GAME, seed="1")
    for _ in range(500):
        if front.screen().view.scene == "ending":
            break
        front.press("enter")
        front.tick(1)
    assert front.screen().view.scene == "ending"


def test_the_adventurer_has_a_name_and_50_hits():
    hero = actors(GAME.start(1))["hero"]
    assert (hero.name, hero.hp) == ("Adventurer", 50)
    assert GAME.start(1, name="Zoë").view().figures[0].name == "Zoë"


def test_the_adventurer_never_heals():
    run, bot, seen = GAME.start(2), GAME.bot("careless"), []
    while run.outcome is None:
        run.step(bot.choose(run))
        seen.append(actors(run)["hero"].hp)
    assert seen == sorted(seen, reverse=True)
    assert seen[-1] < 50


@pytest.mark.parametrize(
    ("weapon", "damage", "chance"), [("sword", 5, 40), ("axe", 4, 50), ("spear", 3, 60)]
)
def test_the_chosen_weapon_is_carried(weapon, damage, chance):
    hero = GAME.start(1, weapon=weapon).view().figures[0]
    assert hero.notes == (f"{weapon.title()}: {damage} damage, {chance}%",)
    assert hero.holds == weapon


def test_by_default_the_dice_pick_a_weapon_evenly():
    picked = {
        actors(run)["hero"].gear["weapon"]: chance
        for chance, run, _ in branches(GAME.start(1), GAME.blueprint.begin)
    }
    assert picked == pytest.approx(
        dict.fromkeys(("weapons.sword", "weapons.axe", "weapons.spear"), 1 / 3)
    )


def test_combat_starts_at_once_in_the_guard_room():
    view = GAME.start(1).view()
    assert (view.scene, view.title) == ("swings", "Guard Room")


def test_the_doors_work_both_ways():
    assert {room: GAME.content.exits(room) for room in GAME.content.rooms} == {
        "guard_room": {"north": "courtyard"},
        "courtyard": {"north": "art_room", "south": "guard_room", "east": "great_hall"},
        "art_room": {"south": "courtyard"},
        "great_hall": {"west": "courtyard", "south": "dungeon"},
        "dungeon": {"north": "great_hall"},
    }


def test_monster_weapon_and_first_swing_are_drawn_evenly_and_independently():
    drawn = {}
    for chance, run, _ in branches(GAME.start(1), lambda run: run.follow(Rooms("hero"))):
        foe = actors(run)["monster"]
        held = run.scene.weapon(run, foe)
        weapon = (held.name, foe.stats["damage"], held.chance)
        drawn[(foe.name, foe.hp), weapon, run.scene.heros_turn] = chance
    monsters = [("Troll", 13), ("Gelfling", 6), ("Belf", 7)]
    weapons = [("Troth", 5, 50), ("Geff", 4, 20), ("Beff", 3, 35)]
    assert drawn == pytest.approx(dict.fromkeys(product(monsters, weapons, (True, False)), 1 / 18))


@pytest.mark.parametrize(("roll", "gold"), [(0, 1), (99, 100)])
def test_a_treasure_is_1_to_100_gold_and_victory_is_tallied(roll, gold):
    run = facing_a_troll()
    total = run.score + gold
    dice = rig(run, HIT, MISS, HIT, MISS, HIT, roll)
    fight(run)
    assert dice.bounds[-1] == 100
    assert f"Troll is beaten, and its {gold} gold" in told(run)
    assert f"You have {total} gold and 50 hits, with 3 rooms left." in told(run)


def test_entering_names_the_room_and_shows_the_monster_and_both_weapons():
    run = facing_a_troll()
    assert "Courtyard" in told(run)
    assert hits(run) == (50, 13)
    assert [figure.notes for figure in run.view().figures] == [
        ("Sword: 5 damage, 40%",),
        ("Troth: 5 damage, 50%",),
    ]


@pytest.mark.parametrize("heros_turn", [True, False])
def test_swings_alternate_from_the_toss(heros_turn):
    run = facing_a_troll(heros_turn)
    rig(run, *[MISS] * 4)
    order = ["hero", "monster"] if heros_turn else ["monster", "hero"]
    assert [run.step("wait")[0].actor for _ in range(4)] == order * 2


@pytest.mark.parametrize(
    ("heros_turn", "roll", "after", "line"),
    [
        (True, 39, (50, 8), "Adventurer swings and hits! Troll loses 5 hits, 8 left."),
        (True, 40, (50, 13), "Adventurer swings and misses. Troll still has 13 hits."),
        (False, 49, (45, 13), "Troll swings and hits! Adventurer loses 5 hits, 45 left."),
        (False, 50, (50, 13), "Troll swings and misses. Adventurer still has 50 hits."),
    ],
)
def test_a_swing_lands_with_its_weapons_chance_and_is_told(heros_turn, roll, after, line):
    run = facing_a_troll(heros_turn)
    rig(run, roll)
    run.step("wait")
    assert (hits(run), told(run)) == (after, line)


@pytest.mark.parametrize(("left", "dead"), [(6, False), (5, True), (4, True)])
def test_at_0_or_below_the_target_is_dead(left, dead):
    run = facing_a_troll()
    actors(run)["monster"].hp = left
    rig(run, HIT)
    run.step("wait")
    assert ("Troll falls." in told(run)) == dead


@pytest.mark.parametrize(("pace", "seconds"), [(None, 1), (0.5, 0.5), (3, 3)])
def test_swings_are_a_second_apart_scaled_by_pace(pace, seconds):
    run, front = GAME.start(1), unopened(pace=pace)
    front.open_run(run)
    front.tick(seconds * 0.9)
    assert run.steps == 0
    front.tick(seconds * 0.2)
    assert run.steps == 1


def test_a_key_skips_ahead():
    run, front = GAME.start(1), unopened()
    front.open_run(run)
    front.press("x")
    front.tick(0)
    assert run.steps == 1


def test_it_lists_what_lies_each_way_and_waits():
    view = fight(go(STURDY.start(1), "north")).view()
    assert view.clock is None
    assert [(choice.label, *choice.columns) for choice in view.menu.choices[:4]] == [
        ("North", "Art Room"),
        ("South", "Guard Room, cleared"),
        ("East", "Great Hall"),
        ("West", "a wall"),
    ]


def test_the_default_is_a_neighbouring_room_drawn_evenly():
    run = fight(go(STURDY.start(1), "north"))
    menu, reached = run.view().menu, {}
    default = menu.choices[menu.default].command
    for chance, after, _ in branches(run, lambda run: run.step(default)):
        reached[after.view().title] = reached.get(after.view().title, 0) + chance
    assert reached == pytest.approx(dict.fromkeys(("Art Room", "Guard Room", "Great Hall"), 1 / 3))


def test_picking_a_wall_asks_again():
    assert "wall to the west" in refused(fight(STURDY.start(1)), "west")


def test_a_cleared_room_has_no_fight_and_every_move_shows_gold_and_hits():
    run = STURDY.start(1)
    for way, scene in (("north", "swings"), ("south", "rooms")):
        go(run, way)
        assert run.view().scene == scene
        assert f"{run.score} gold and {actors(run)['hero'].hp} hits" in told(run)


def test_all_five_treasures_win():
    run = go(STURDY.start(1), *TOUR)
    assert (run.outcome, run.stats["rooms"]) == (None, 4)
    view = fight(run).view()
    assert (run.outcome, view.title) == ("won", "The castle is yours")
    assert f"{run.score} gold, and {actors(run)['hero'].hp} hits left" in view.text[0]


def test_being_slain_in_the_last_room_loses():
    run = go(STURDY.start(1), *TOUR)
    actors(run)["hero"].hp, run.scene.heros_turn = 1, False
    rig(run, HIT)
    run.step("wait")
    assert (run.outcome, run.view().title) == ("lost", "Slain")
    assert f"in the Dungeon, with {run.score} gold and 0 hits left" in run.view().text[0]


def test_the_promised_content_paths_take_effect():
    tweaks = {
        "hero.hits": 9, "weapons.axe.damage": 7, "weapons.axe.chance": 99,
        "monsters.troll.hits": 2, "monsters.gelfling.hits": 2, "monsters.belf.hits": 2,
    }  # fmt: skip
    run = fivegates.load("castle", tweaks=tweaks).start(1, weapon="axe")
    assert hits(run) == (9, 2)
    assert run.view().figures[0].notes == ("Axe: 7 damage, 99%",)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("weapons.axe.chance", 0, "could never win"),
        ("entrance", "moat", "no room 'moat'"),
        ("doors", [["guard_room", "dungeon"], ["guard_room", "art_room"]], "not side by side"),
        ("doors", [], "no doors lead there"),
        ("rooms.dungeon.x", 0, "same spot"),
        ("treasure.least", 101, "cannot be more"),
    ],
)
def test_a_castle_that_could_not_be_played_is_refused(path, value, complaint):
    with pytest.raises(fivegates.Error, match=complaint):
        fivegates.load("castle", tweaks={path: value})


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("weapon", "exact"), [("sword", 0.760034), ("axe", 0.821140), ("spear", 0.797359)]
)
def test_win_rates_over_20000_seeds_agree_with_the_exact_chances(weapon, exact):
    runs = 20_000
    won = sum(finish(GAME.start(seed, weapon=weapon)).outcome == "won" for seed in range(runs))
    standard_error = (exact * (1 - exact) / runs) ** 0.5
    assert won / runs == pytest.approx(exact, abs=3 * standard_error)
