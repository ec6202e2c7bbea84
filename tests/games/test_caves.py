"""The rules of The Nine Caves, mostly played out in small drawn caves."""

import math
from collections import Counter

import numpy as np
import pytest
import tcod.path
from drawn_caves import GAME, QUIET, RULES, go_through, hero, spot, staged, turns, walk
from playing import finish, refused, rig, told

import fivegates
from fivegates.scenes.crawl.fighting import roll_spawn
from fivegates.scenes.crawl.loot import take
from fivegates.scenes.crawl.state import Piece


def hold(run, hand, piece):
    run.scene.gear[run.scene.tile] = piece
    take(run.scene.here(run), hand)
    run.scene.gear.pop(run.scene.tile, None)


def test_the_start_screen_asks_for_class_and_name():
    assert [option.name for option in GAME.options if option.asked] == ["hero", "name"]
    assert hero(GAME.start(1, hero="wizard", name="Ilse")).name == "Ilse"
    with pytest.raises(fivegates.Error, match="cannot be empty"):
        GAME.start(1, name=" ")


def test_debug_attacks_deal_10001_and_earn_no_score():
    run = staged("@g", debug=True)
    assert run.step("attack")[0].amount == 10001
    run = finish(GAME.start(1, debug=True))
    assert (run.outcome, run.score, run.ranked) == ("won", 0, False)


def test_the_last_exit_wins_and_death_loses_with_a_cause_and_a_place():
    run = QUIET.start(1)
    for room in ("5", "3", "4", "8", "7", "9", "out"):
        go_through(run, room)
    assert (run.outcome, run.view().title) == ("won", "Daylight")
    run = staged("@g")
    hero(run).hp = 1
    run.step("attack")
    assert run.outcome == "lost"
    assert "fell to the Goblin in Ropefall" in run.view().text[0]


def test_a_sandbox_can_be_neither_lost_nor_won():
    run = staged("@g", sandbox=True)
    hero(run).hp = 1
    run.step("attack")
    assert (run.outcome, hero(run).hp) == (None, 1)
    run = QUIET.start(1, sandbox=True)
    for room in ("5", "3", "4", "8", "7", "9", "out"):
        go_through(run, room)
    assert (run.outcome, run.scene.room, run.ranked) == (None, "1", False)


def test_the_classic_keys_are_bound():
    bound = GAME.theme.keys["crawl"]
    keys = {key: it.command for it in GAME.start(1).view().controls for key in bound[it.name]}
    assert " ".join(keys[key] for key in ("space", *"wasdfup[]tgr")) == (
        "attack north west south east exit use drop previous next weapon shield rest"
    )


def test_rest_restores_five_hp_and_a_wizards_five_mp():
    for name, mp in (("warrior", 0), ("wizard", 5)):
        run = staged("@", hero=name)
        hero(run).hp, hero(run).stats["mana"] = 1, 0
        run.step("rest")
        assert (hero(run).hp, hero(run).stats["mana"]) == (6, mp)


def test_only_enemies_beside_the_hero_attack_and_none_share_a_tile():
    run = staged("g#g##", ".@ggg", "#g###")
    blows = [event.actor for event in run.step("rest") if event.kind == "struck"]
    assert len(blows) == 2
    places = [spot(run, foe.tile) for foe in run.scene.foes]
    assert places == [(0, 1), (2, 0), (2, 1), (3, 1), (4, 1), (1, 2)]


def test_every_pursuers_step_is_on_a_path_that_tcod_finds_shortest():
    run, checked = GAME.start(5, sandbox=True), 0
    scene, bot = run.scene, GAME.bot("careless")
    floor = scene.caves["1"].floor
    costs = np.array([list(map(int, row)) for row in floor.rows()], np.int8).T
    finder = tcod.path.AStar(costs, diagonal=0)
    while checked < 1000:
        before = [(foe, foe.tile) for foe in scene.foes]
        command = bot.choose(run)
        run.step("rest" if command == "exit" else command)
        taken = {tile for _, tile in before} | {foe.tile for foe in scene.foes}

        def far(tile):
            return len(finder.get_path(*floor.spot(tile), *floor.spot(scene.tile)))

        for foe, tile in before:
            best = {to for to in floor.beside(tile) if to in floor and far(to) < far(tile)}
            assert foe.tile in best or (
                foe.tile == tile and (far(tile) == 1 or best <= taken or not foe.hp)
            )
            checked += 1


def test_the_cursor_looking_and_the_chart_are_free_and_all_else_is_a_turn():
    run = staged("@!!/)g")
    run.scene.foes[0].hp = 999
    script = "east east next previous look chart travel stop attack use drop rest"
    costs = []
    for command in script.split():
        before = turns(run)
        run.step(command)
        costs.append(turns(run) - before)
    assert costs == [1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize("hp", [100, 50, 5])
def test_the_spawn_rate_follows_the_formula(hp):
    run = GAME.start(2)
    hero(run).hp, hero(run).max_hp = hp, 100
    chance, here = 0.25 * (1 - math.exp(-4 * hp / 100)), run.scene.here(run)
    for _ in range(10_000):
        roll_spawn(here)
        assert not here.foes_in_sight()
        run.scene.foes.clear()
    assert run.scene.spawned / 10_000 == pytest.approx(chance, abs=0.012)
    for roll, spawns in ((round(chance * 1e6), 0), (round(chance * 1e6) - 1, 1)):
        dice = rig(run, roll)
        roll_spawn(here)
        assert (dice.bounds[0], len(run.scene.foes)) == (1_000_000, spawns)


def test_a_cave_holds_at_most_five_enemies_and_they_are_left_behind():
    run = GAME.start(3, sandbox=True)
    for _ in range(200):
        run.step("rest")
    old = {foe.id for foe in run.scene.foes}
    assert len(old) == 5
    go_through(run, "2")
    assert not old & {foe.id for foe in run.scene.foes}


def test_each_level_meets_its_own_enemies():
    met = []
    for level in (1, 3, 6):
        run = GAME.start(level)
        hero(run).level, names = level, set()
        for _ in range(300):
            roll_spawn(run.scene.here(run))
            names |= {foe.name for foe in run.scene.foes}
            run.scene.foes.clear()
        met.append(", ".join(sorted(names)))
    assert met == ["Goblin", "Goblin, Ice Zombie, Swampy", "Demon, Necromancer, Orc Shaman, Swampy"]


def test_a_warrior_hits_the_weakest_neighbour_and_a_wizard_pays_to_hit_the_nearest():
    run = staged("g@g")
    weak = run.scene.foes[1]
    weak.hp = 29
    assert run.step("attack")[0].target == weak.id
    run = staged("g..@.g", hero="wizard")
    first = RULES.classes["wizard"].levels[0]
    blow = run.step("attack")[0]
    assert (blow.target, blow.amount) == (run.scene.foes[1].id, first.power)
    assert hero(run).stats["mana"] == first.mp - first.cost


def test_defence_lessens_a_blow_but_never_below_nothing():
    run = staged("@g")
    for defence, damage in ((2, 5), (20, 0)):
        hold(run, "shield", Piece("shield", 0, "defence", defence))
        rig(run, 5)
        assert [it.amount for it in run.step("rest") if it.kind == "struck"] == [damage]


def test_a_new_level_refills_hp_and_mp():
    run = staged("@g", hero="wizard", debug=True)
    second = RULES.classes["wizard"].levels[1]
    hero(run).hp, hero(run).stats["xp"] = 1, second.xp - 1
    run.step("attack")
    assert (hero(run).level, hero(run).hp, hero(run).stats["mana"]) == (2, second.hp, second.mp)


@pytest.mark.parametrize(
    ("name", "kinds", "gear"),
    [
        ("warrior", {"Health"}, {"sword", "axe", "shield"}),
        ("wizard", {"Health", "Mana", "Restoration"}, {"staff", "shield"}),
    ],
)
def test_each_class_finds_its_own_potions_and_equipment_worth_its_level(name, kinds, gear):
    run, potions, found = QUIET.start(1, hero=name), [], set()
    for visit in range(200):
        hero(run).level = level = 1 + visit % 6
        go_through(run, "1" if visit % 2 else "5")
        potions += [RULES.potions[key].name.split() for key in run.scene.potions.values()]
        for piece in run.scene.gear.values():
            assert piece.power + piece.amount == 5 * level + 5
            assert min(piece.power, piece.amount) > 0
            found.add(piece.kind)
    assert ({kind for _, kind in potions}, found) == (kinds, gear)
    grades = Counter(grade for grade, _ in potions)
    assert grades == pytest.approx({"Minor": 500, "Normal": 400, "Supreme": 100}, abs=50)


@pytest.mark.parametrize(
    ("potion", "gains"),
    [("minor_health", (20, 0)), ("mana", (0, 20)), ("supreme_restoration", (30, 25))],
)
def test_the_potion_at_the_cursor_restores_by_its_grade_and_kind(potion, gains):
    run = staged("@", hero="wizard")
    hero(run).hp, hero(run).stats["mana"], hero(run).items = 1, 0, ["health", potion]
    run.step("next")
    run.step("use")
    assert (hero(run).hp - 1, hero(run).stats["mana"], hero(run).items) == (*gains, ["health"])


def test_ten_potions_fit_and_a_dropped_one_is_gone():
    run = staged("@" + "!" * 11)
    for _ in range(11):
        run.step("east")
    assert "only 10" in told(run)
    run.step("drop")
    assert (len(hero(run).items), len(run.scene.potions)) == (9, 1)


def test_taking_equipment_leaves_the_old_piece_underfoot():
    run = staged("@/)")
    first, sword = RULES.classes["warrior"].levels[0], Piece("sword", 5, "defence", 5)
    hold(run, "weapon", sword)
    run.step("east")
    assert "+3 Str, -5 Def, +2 HP" in told(run)
    assert "no shield" in refused(run, "shield")
    run.step("weapon")
    assert run.scene.gear[run.scene.tile] == sword
    assert hero(run).gear == {"weapon": "gear.axe"}
    assert (run.scene.here(run).power(), hero(run).max_hp) == (first.power + 8, first.hp + 2)
    run.step("weapon")
    assert (hero(run).max_hp, hero(run).stats["max_mana"]) == (first.hp, 0)


def test_giving_up_equipment_gives_up_the_mana_that_it_held():
    run = staged("@)", hero="wizard")
    own = hero(run).stats["mana"]
    hold(run, "shield", Piece("shield", 3, "mp", 7))
    hero(run).stats["mana"] = own + 7
    run.step("east")
    run.step("shield")
    assert hero(run).stats["mana"] == own


def test_enemies_in_file_step_into_the_tiles_that_those_ahead_have_left():
    run = staged("@...ggg")
    run.step("rest")
    assert [spot(run, foe.tile) for foe in run.scene.foes] == [(3, 0), (4, 0), (5, 0)]


def test_a_return_finds_fresh_stock_but_the_same_terrain_and_memory():
    run = QUIET.start(4)
    scene, cave = run.scene, run.scene.caves["1"]
    walk(run, "explore")
    kept, gear = (cave.floor, cave.seen, cave.exits.copy()), scene.gear
    go_through(run, "5")
    go_through(run, "1")
    assert (cave.floor, cave.seen, cave.exits) == kept
    assert (len(scene.potions), len(scene.gear)) == (5, 4)
    assert scene.gear != gear
