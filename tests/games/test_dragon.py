"""The road: its rooms, walking, the opening, levels, bots and faulty content."""

from collections import Counter

import pytest
from playing import finish, refused, rig, told

import fivegates
from fivegates.kernel.view import WAYS
from fivegates.rules.actor import actors
from fivegates.rules.space.terrain import rows_of

GAME = fivegates.load("dragon")
FLOORS = {"floor", "floorboards", "paving", "road"}
NORTH, SOUTH, EAST, WEST = range(4)


def walking(game=GAME, seed=1, **options):
    run = game.start(seed, **options)
    run.step("go")
    return run


def with_maps(*maps, **tweaks):
    rooms = [
        {"name": f"Room {index}", "card": "meadow", "ground": "lawn", "map": "\n".join(it.split())}
        for index, it in enumerate(maps)
    ]
    return fivegates.load("dragon", tweaks={"rooms": rooms, **tweaks})


def play(run, commands):
    for command in commands.split():
        run.step(command)
    return run


def spots(run):
    return {figure.id: (figure.x, figure.y) for figure in run.view().figures}


def fight(run):
    duel, bot = run.scene, run.game.bot("skilled")
    while run.scene is duel:
        run.step(bot.choose(run))


def names_in(room):
    layout = GAME.content.layout
    marks = set("".join(layout.rooms[room]))
    return {GAME.theme.looks[layout.legend[mark]].name for mark in marks} - FLOORS


def enemies_in(room):
    return Counter(kind for (x, _), kind in GAME.content.layout.lairs.items() if x // 35 == room)


def test_three_rooms_are_35_by_20():
    drawn = [rows_of(room.map) for room in GAME.content.rooms]
    assert [(set(map(len, rows)), len(rows)) for rows in drawn] == [({35}, 20)] * 3


@pytest.mark.parametrize("mark", "#^A%~,")
def test_wall_rock_and_water_block_everyone(mark):
    run = walking(with_maps(f"@{mark}S ..X"))
    rig(run, WEST)
    run.step("east")
    assert (spots(run)["hero"], spots(run)["slime-1"]) == ((0, 0), (2, 0))


@pytest.mark.parametrize("mark", ".:_-=wD")
def test_floor_grass_and_doors_block_nobody(mark):
    run = walking(with_maps(f"@{mark}{mark}S ...X"))
    rig(run, WEST)
    run.step("east")
    assert (spots(run)["hero"], spots(run)["slime-1"]) == ((1, 0), (2, 0))


def test_a_held_key_says_only_once_that_the_way_is_blocked():
    run = walking(with_maps("@# .X"))
    assert told(play(run, "east")) == "The way east is blocked."
    assert told(play(run, "east")) == ""
    assert told(play(run, "north")) == "The way north is blocked."


def test_terminal_glyphs():
    glyphs = {}
    for key, look in GAME.theme.looks.items():
        glyphs.setdefault(look.name or key, set()).add(look.glyph)
    wanted = {
        "hero": {"PL"}, "wall": {"██"}, "grass": {"WW"}, "door": {"DR"}, "rock": {"▲▲"},
        "water": {"~~", "……"}, "slime": {"=="}, "dragon": {"Dn"},
    }  # fmt: skip
    assert {name: glyphs[name] for name in wanted} == wanted


def test_an_edge_leads_to_the_next_room_at_the_same_height():
    run = walking(with_maps("... ..@ ...", "... ... ..X"))
    run.step("east")
    assert (run.view().title, spots(run)["hero"]) == ("Room 1", (0, 1))
    assert "Room 1" in told(run)
    play(run, "north west")
    assert (run.view().title, spots(run)["hero"]) == ("Room 0", (2, 0))


def test_the_row_has_ends_and_nothing_leads_up_or_down():
    run = walking(with_maps("@. ..", ".. X."))
    assert spots(play(run, "west north"))["hero"] == (0, 0)
    assert spots(play(run, "east east east east east south south"))["hero"] == (1, 1)
    assert run.view().title == "Room 1"


def test_rooms_keep_their_state():
    run = walking(with_maps("S...@ .....", "....X ....."))
    rig(run, SOUTH)
    play(run, "wait east wait wait wait")
    assert "slime-1" not in spots(run)
    rig(run, EAST)
    assert spots(play(run, "west"))["slime-1"] == (1, 1)


def test_what_each_room_holds():
    assert (names_in(0), enemies_in(0)) == ({"wall", "grass", "door"}, {})
    assert (names_in(1), enemies_in(1)) == ({"grass", "rock"}, {"slime": 3})
    assert (names_in(2), enemies_in(2)) == ({"wall", "rock", "door", "water"}, {"dragon": 1})


def test_every_open_cell_can_be_reached():
    layout = GAME.content.layout
    assert len(layout.grid.reachable(*layout.starts)) == layout.grid.solid.count(False)


def test_the_map_runs_at_ten_frames_a_second():
    clock = walking().view().clock
    assert (clock.rate, clock.live, clock.command) == (10, True, "wait")


@pytest.mark.parametrize(("roll", "step"), list(enumerate(WAYS.values())))
def test_a_slime_draws_evenly_from_four_ways_and_the_dragon_stays(roll, step):
    run = walking(with_maps("@.... ..S.. ....X"))
    dice = rig(run, roll)
    run.step("wait")
    assert dice.bounds == [4]
    assert spots(run)["slime-1"] == (2 + step[0], 1 + step[1])
    assert spots(run)["dragon-2"] == (4, 2)


@pytest.mark.parametrize("roll", [NORTH, SOUTH, EAST])
def test_a_slime_stays_put_at_the_edge_of_its_room(roll):
    run = walking(with_maps("@.S", "..X"))
    rig(run, roll)
    assert spots(play(run, "wait"))["slime-1"] == (2, 0)


def test_a_slime_that_steps_on_the_player_starts_a_battle():
    run = walking(with_maps("@.S.X"))
    rig(run, WEST)
    assert run.step("east")[-1].kind == "noticed"
    assert run.view().scene == "duel"


def test_nobody_slips_through_an_enemy_by_swapping_cells():
    run = walking(with_maps("@S..X"))
    rig(run, WEST)
    assert play(run, "east").view().scene == "duel"


def test_two_enemies_on_one_cell_are_fought_in_turn():
    run = walking(with_maps("S@S.X"))
    rig(run, EAST, WEST)
    fight(play(run, "wait"))
    assert set(spots(run)) == {"hero", "slime-2"}
    assert run.view().scene == "duel"


def test_a_beaten_slime_is_removed_and_wounds_carry_to_the_next_battle():
    run = walking(with_maps("@SX"))
    rig(run, 2)
    play(run, "east force continue continue")
    assert (run.view().scene, set(spots(run))) == ("walk", {"hero", "dragon-2"})
    assert play(run, "east").view().figures[0].meters[0].value == 16


def test_beating_the_last_boss_shows_game_clear():
    run = walking(with_maps("@X", **{"enemies.dragon.hp": 1}))
    rig(run, 1)
    play(run, "east attack continue continue")
    assert (run.outcome, run.view().title, run.score) == ("won", "Game Clear", 700)


def test_any_enemy_can_be_marked_as_last_boss():
    run = walking(with_maps("@SX", **{"enemies.slime.last_boss": True}))
    fight(play(run, "east"))
    assert run.outcome == "won"


def test_losing_shows_game_over_with_its_cause_and_place():
    run = finish(GAME.start(1), "careless")
    assert (run.outcome, run.view().title) == ("lost", "Game Over")
    assert (run.scene.values["cause"], run.scene.values["place"]) == ("Dragon", "Drowned Keep")


def test_each_state_supplies_a_view_of_its_own():
    run, bot, seen = GAME.start(1), GAME.bot("careless"), []
    while run.outcome is None:
        seen.append(run.view().scene)
        run.step(bot.choose(run))
    assert [*dict.fromkeys(seen), run.view().scene] == ["dialogue", "walk", "duel", "ending"]


@pytest.mark.parametrize(("levels", "after"), [(False, (1, 20, 2)), (True, (3, 24, 4))])
def test_slimes_give_levels_only_with_the_option(levels, after):
    run = walking(with_maps("@SSSX", **{"enemies.slime.roams": False}), levels=levels)
    for _ in range(3):
        fight(play(run, "east"))
    hero = actors(run)["hero"]
    assert (hero.level, hero.max_hp, hero.stats["damage"]) == after


def test_levels_never_raise_hp_past_what_a_save_holds():
    game = with_maps("@SX", **{"levels.hp": 1_000_000})
    run = walking(game, levels=True)
    fight(play(run, "east"))
    assert actors(game.restore(run.snapshot()))["hero"].max_hp == 1_000_000


def test_levels_are_off_by_default():
    assert GAME.start(1).options == {"levels": False}


def test_the_opening_branches_and_leads_to_the_road():
    run = GAME.start(1)
    assert run.commands() == ["go", "ask"]
    assert "Did you mean ask?" in refused(run, "asks")
    assert play(run, "ask").view().title == "Grandmother's advice"
    assert play(run, "go").view().scene == "walk"


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("opening.start", "dwan", "Did you mean 'dawn'"),
        ("opening.nodes.dawn.choices.ask.to", "nowhere", "no node 'nowhere'"),
        ("opening.nodes.dawn.choices.ask.outcome", "done", "not both"),
        ("opening.nodes.advice.choices.go", {"label": "Again", "to": "advice"}, "no way out"),
        ("opening.nodes.dawn.card", "nowhere", "no card"),
        ("enemies.slime.mark", "#", "already stands for tiles.wall"),
        ("enemies.dragon.last_boss", False, "last_boss"),
        ("enemies.dragon.habits", {"attack": 0, "defend": 1, "force": 0}, "never strikes"),
        ("rooms.0.ground", "wall", "no walkable tile"),
        ("multipliers.defend", 0, "nearest valid value is 1"),
    ],
)
def test_faulty_content_is_refused(path, value, complaint):
    with pytest.raises(fivegates.Error, match=complaint):
        fivegates.load("dragon", tweaks={path: value})


@pytest.mark.parametrize(
    ("maps", "complaint"),
    [
        (["@. ..", "#X .."], "row 1 does not line up"),
        (["@.", "..X"], "is 3 by 1"),
        (["..X"], "one start"),
        (["@@X"], "one start"),
        (["@#X"], "can be reached"),
        (["@?X"], "is unknown"),
        ([""], "empty"),
    ],
)
def test_faulty_maps_are_refused(maps, complaint):
    with pytest.raises(fivegates.Error, match=complaint):
        with_maps(*maps)


def test_the_observation_shows_the_room():
    run = walking(with_maps("@#S ..X"))
    seen = run.scene_type.observe(run.scene, run)
    assert (list(seen[:4]), list(seen[35:39])) == ([2, 1, 3, 1], [0, 0, 4, 1])
    assert list(seen[700:704]) == [0, 20, 20, 2]


def test_the_skilled_bot_slips_past_slimes_unless_they_give_levels():
    assert {finish(GAME.start(seed)).stats["duels"] for seed in range(20)} == {1}
    assert {finish(GAME.start(seed, levels=True)).stats["duels"] for seed in range(5)} == {4}


def test_a_hurt_skilled_bot_heals_at_a_slime_before_the_dragon():
    run, bot = walking(), GAME.bot("skilled")
    hero = actors(run)["hero"]
    hero.hp = 6
    while not run.stack[0].fighting.startswith("dragon"):
        run.step(bot.choose(run))
    assert hero.hp >= 19


def test_the_skilled_bot_fights_a_slime_that_it_cannot_pass():
    assert finish(with_maps("@.S.X").start(1), steps=1000).outcome


@pytest.mark.sweep
def test_the_skilled_bot_wins_as_often_as_the_best_play_can():
    won = sum(finish(GAME.start(seed)).outcome == "won" for seed in range(4000))
    assert won / 4000 == pytest.approx(0.651927, abs=0.025)
