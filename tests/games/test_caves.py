"""The rules of The Nine Caves, mostly played out in small drawn caves."""

import math
from collections import Counter

import msgspec
import numpy as np
import pytest
import tcod.path
from playing import finish, refused, rig, told

import fivegates
from fivegates.rules.actor import Ability, Actor, enlist
from fivegates.rules.board import Board
from fivegates.scenes.crawl import observation
from fivegates.scenes.crawl.cave import Cave
from fivegates.scenes.crawl.fighting import roll_spawn
from fivegates.scenes.crawl.hero import gear_of, max_mp, power
from fivegates.scenes.crawl.scene import Crawl
from fivegates.scenes.crawl.state import Foe
from fivegates.scenes.crawl.walking import look_around

GAME = fivegates.load("caves")
QUIET = fivegates.load("caves", tweaks={"spawning.chance": 0})
RULES = GAME.content
CLASSES = list(RULES.classes)


def staged(*rows, game=QUIET, **options):
    """A run in a drawn cave: `@` hero, `g` goblin, `!` potion, `/` axe, `)` shield, `>` exit."""
    run = game.start(1, **options)
    scene, board = run.scene, Board(60, 60)
    marks = {board.tile(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

    def where(wanted):
        return [tile for tile, mark in marks.items() if mark in wanted]

    [scene.tile] = where("@")
    exits = [*where(">"), board.tile(59, 59), board.tile(58, 59)][:2]
    scene.caves["1"] = Cave(board.only(where("@g!/)>.")), board, scene.tile, exits)
    scene.glimpsed, scene.potions = board, dict.fromkeys(where("!"), "health")
    scene.gear = dict.fromkeys(where("/"), "axe 8 hp 2")
    scene.gear |= dict.fromkeys(where(")"), "shield 3 defence 7")
    scene.foes = [
        Foe(f"foe{tile}", "Goblin", "goblin", 30, 30, "goblin", tile=tile) for tile in where("g")
    ]
    look_around(scene.begin_visit(run))
    return run


def hero(run):
    return run.shared.actors["hero"]


def turns(run):
    return run.stats.get("turns", 0)


def spot(run, tile=None):
    return run.scene.glimpsed.spot(tile or run.scene.tile)


def go_through(run, room):
    scene = run.scene
    scene.tile = scene.caves[scene.room].exits[RULES.rooms[scene.room].exits.index(room)]
    run.step("exit")


def walk(run, command):
    """Starts a walk, lets its clock run, and returns the last words."""
    run.step(command)
    while run.scene.doing:
        assert run.steps < 5000
        run.step("onward")
    return told(run)


def test_the_start_screen_asks_for_class_name_and_debug():
    assert [option.name for option in GAME.options if option.asked] == ["hero", "name", "debug"]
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
        hero(run).hp, hero(run).stats["mp"] = 1, 0
        run.step("rest")
        assert (hero(run).hp, hero(run).stats["mp"]) == (6, mp)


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
    assert hero(run).stats["mp"] == first.mp - first.cost


def test_defence_lessens_a_blow_but_never_below_nothing():
    run = staged("@g")
    for defence, damage in ((2, 5), (20, 0)):
        hero(run).gear["crawl_shield"] = f"shield 0 defence {defence}"
        rig(run, 5)
        assert [it.amount for it in run.step("rest") if it.kind == "struck"] == [damage]


def test_a_new_level_refills_hp_and_mp():
    run = staged("@g", hero="wizard", debug=True)
    second = RULES.classes["wizard"].levels[1]
    hero(run).hp, hero(run).stats["xp"] = 1, second.xp - 1
    run.step("attack")
    assert (hero(run).level, hero(run).hp, hero(run).stats["mp"]) == (2, second.hp, second.mp)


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
        for piece in map(gear_of, run.scene.gear.values()):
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
    hero(run).hp, hero(run).stats["mp"], hero(run).items = 1, 0, ["health", potion]
    run.step("next")
    run.step("use")
    assert (hero(run).hp - 1, hero(run).stats["mp"], hero(run).items) == (*gains, ["health"])


def test_ten_potions_fit_and_a_dropped_one_is_gone():
    run = staged("@" + "!" * 11)
    for _ in range(11):
        run.step("east")
    assert "only 10" in told(run)
    run.step("drop")
    assert (len(hero(run).items), len(run.scene.potions)) == (9, 1)


def test_taking_equipment_leaves_the_old_piece_underfoot():
    run = staged("@/)")
    warrior, first = RULES.classes["warrior"], RULES.classes["warrior"].levels[0]
    hero(run).gear["crawl_weapon"] = "sword 5 defence 5"
    run.step("east")
    assert "+3 Str, -5 Def, +2 HP" in told(run)
    assert "no shield" in refused(run, "shield")
    run.step("weapon")
    assert run.scene.gear[run.scene.tile] == "sword 5 defence 5"
    assert (power(hero(run), warrior), hero(run).max_hp) == (first.power + 8, first.hp + 2)
    run.step("weapon")
    assert (hero(run).max_hp, max_mp(hero(run), warrior)) == (first.hp, 0)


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


def test_the_view_remembers_tiles_but_not_enemies():
    run = staged("@.#g", "#.#.", "#.#.", "#...")
    run.step("east")
    run.step("south")
    view = run.view()
    assert (view.stage.rows[0][:4], view.stage.lit[0][3]) == ("..# ", " ")
    assert [figure.id for figure in view.figures] == ["hero"]
    run = staged("@" + "." * 20)
    for _ in range(15):
        run.step("east")
    assert (run.view().stage.rows[0][0], run.view().stage.lit[0][0]) == (".", " ")


def test_look_and_chart_tell_what_is_known():
    run = staged("@.!", ">.g")
    run.step("look")
    assert "Goblin (30 HP, hits you for 2 to 7): 1 south 2 east" in told(run)
    run.step("chart")
    assert told(run) == "Ropefall (1): 1 of 2 exits found, to Goblin Larder (2)."


def test_exploring_ends_with_the_whole_cave_seen_and_its_potions_gathered():
    for seed in range(3):
        run = QUIET.start(seed)
        while "whole cave" not in (why := walk(run, "explore")):
            assert "You stop" in why
        cave = run.scene.caves["1"]
        assert not cave.floor - cave.seen
        assert len(hero(run).items) == 5


def test_a_draught_names_the_part_of_the_cave_with_an_unseen_exit():
    run = staged("@" + "." * 25 + ">")
    assert {part.label: part for part in run.view().hud}["Draughts"].value == "N, SE"
    assert "for the exit" in walk(run, "explore")
    assert {part.label: part for part in run.view().hud}["Draughts"].value == "SE"


def test_travel_runs_on_a_clock_until_it_arrives_or_is_interrupted():
    run = staged("@....>")
    run.step("travel")
    run.step(run.view().menu.choices[0].command)
    assert (run.view().clock.command, spot(run)) == ("onward", (1, 0))
    run.step("look")
    assert run.view().clock is None
    assert walk(run, "travel 5 0") == "You have arrived."
    assert (spot(run), turns(run)) == ((5, 0), 5)


@pytest.mark.parametrize("gap", [4, 5])
def test_exploring_leaves_the_hero_the_first_blow(gap):
    run = staged("@" + "." * gap + "g" + "." * 20 + ">")
    run.scene.foes[0].noticed = True
    assert "within reach" in walk(run, "explore")
    before = turns(run)
    assert "within reach" in walk(run, "explore")
    assert (hero(run).hp, turns(run)) == (hero(run).max_hp, before)


def test_walks_stop_for_a_new_enemy_and_for_damage():
    run = staged("@" + "." * 20 + "g")
    assert "You stop for the Goblin" in walk(run, "explore")
    assert "noticed" in [event.kind for event in run.events]
    run = staged("#g#", "@....")
    run.scene.foes[0].noticed = True
    assert "hurt" in walk(run, "travel 4 1")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("north", "rock to the north"),
        ("attack", "3 MP and you have 0"),
        ("use", "no potions"),
        ("exit", "no exit underfoot"),
        ("weapon", "no weapon"),
        ("travel", "Explore first"),
        ("travel 3", "a column and a row"),
        ("travel 60 1", "off the map"),
        ("travel 40 40", "not seen"),
        ("travel 0 1", "solid rock"),
        ("onward", "not on your way"),
        ("atack", "does nothing here"),
    ],
)
def test_refusals_say_why_and_cost_nothing(command, why):
    run = staged("@g", hero="wizard")
    hero(run).stats["mp"] = 0
    assert why in refused(run, command)


def test_the_observation_shows_only_what_is_in_sight():
    run = staged(">@!/)g#g")
    seen = np.frombuffer(observation.observe(run.scene, run), np.uint8).reshape(observation.SHAPE)
    assert seen[8, 7:16].tolist() == [3, 2, 4, 5, 6, 8, 1, 0, 0]
    assert (seen[9, 8], seen[17, 0]) == (observation.WALL, hero(run).hp)


def test_kept_observations_never_go_stale():
    run, bot = GAME.start(6), GAME.bot()
    while run.outcome is None and run.steps < 500:
        fresh = run.copy()
        assert observation.observe(run.scene, run) == observation.observe(fresh.scene, fresh)
        run.step(bot.choose(run))


def test_a_borrowed_hero_keeps_its_belongings_and_its_abilities_act():
    run = GAME.start(1)
    charm = Ability("Charm", "turn_end", "heal", 1)
    guest = Actor("guest", "Guest", "wizard", 100, 300, level=9, items=["rope"], abilities=[charm])
    guest.gear["weapon"] = "heirloom"
    enlist(run, guest)
    run.follow(Crawl("guest", "wizard"))
    run.step("rest")
    assert "no potions" in refused(run, "drop")
    assert (guest.hp, guest.items, guest.gear) == (106, ["rope"], {"weapon": "heirloom"})
    assert GAME.restore(run.snapshot()).view() == run.view()


@pytest.mark.parametrize(
    ("field", "value"),
    [("tile", 3), ("cursor", 4), ("route", [70]), ("potions", {"5": "health"}), ("room", "9")],
)
def test_impossible_saves_are_refused(field, value):
    state = msgspec.json.decode(GAME.start(1).snapshot())
    state["stack"][0][field] = value
    with pytest.raises(fivegates.Error, match="impossible"):
        GAME.restore(msgspec.json.encode(state))


def test_rooms_with_no_way_out_are_refused():
    with pytest.raises(fivegates.Error, match="no chain of exits"):
        fivegates.load("caves", tweaks={"rooms.6.exits": ["6"]})


@pytest.mark.sweep
@pytest.mark.parametrize("name", CLASSES)
def test_the_skilled_bot_wins_between_40_and_90_percent(name):
    runs = [finish(GAME.start(seed, hero=name), seed=seed) for seed in range(5000, 5100)]
    assert 40 <= sum(run.outcome == "won" for run in runs) <= 90


@pytest.mark.parametrize(
    "tweaks",
    [
        {"digging.width": 16, "digging.height": 17, "digging.least_fill": 10, "loot.gear": 40},
        {"digging.exit_distance": {"least": 100, "most": 100}, "draughts": False},
        {"classes.wizard.sight": 12, "digging.width": 16, "spawning.most": 40},
        {"classes.wizard.sight": 1, "enemies.goblin.levels": [2, 2], "rest.mp": 0},
    ],
)
def test_extreme_content_plays_and_saves(tweaks):
    game = fivegates.load("caves", tweaks=tweaks)
    for bot in ("random", "skilled"):
        run = finish(game.start(1, hero="wizard", sandbox=True), bot, steps=400)
        assert game.restore(run.snapshot()).view() == run.view()
        assert len(observation.observe(run.scene, run)) == math.prod(observation.SHAPE)
