from collections import Counter

import pytest
from playing import finish, refused, rig, told

import fivegates
from fivegates.rules.actor import Actor
from fivegates.scenes.arena import monsters
from fivegates.scenes.arena.ground import UNIT, Ground
from fivegates.scenes.arena.state import Body

QUIET = {"monsters.wave": 0, "monsters.speed": 0, "monsters.speed_gain": 0, "coins.lying": 0}
DOOR_STEP, HOME_STEP = (18, 2), (2, 18)


def start(tweaks=QUIET, **options):
    return fivegates.load("cat", tweaks=tweaks).start(1, **options)


def put(run, x, y):
    run.scene.x, run.scene.y = round(x * UNIT), round(y * UNIT)


def rat(run, dx, dy):
    scene = run.scene
    actor = Actor(f"test{len(scene.monsters)}", "Rat", "rat", 1, 1, "rat", stats={"damage": 1})
    scene.monsters.append(Body(actor, scene.x + round(dx * UNIT), scene.y + round(dy * UNIT)))
    return scene.monsters[-1]


def play(run, command="wait", ticks=1):
    events = list(run.step(command))
    while (ticks := ticks - 1) and not run.outcome:
        events += run.step("wait")
    return [event.line for event in events]


def cat(run):
    return run.shared.actors["cat"]


def figure(run, key):
    return next(each for each in run.view().figures if each.id == key)


def take_coin(run):
    put(run, 18, 10)
    run.scene.lying_coins.append((19, 10))
    play(run, "east", 4)
    play(run, "stop")


def meet_boss(run):
    run.scene.keys += 1
    put(run, *DOOR_STEP)
    play(run, "north", 5)
    return run.scene.boss


def beat_boss(run):
    boss, swipes = meet_boss(run), 0
    run.scene.x, run.scene.y, run.scene.facing = boss.x - 2 * UNIT, boss.y, "east"
    while run.scene.boss:
        play(run, "attack", 21)
        swipes += 1
    return swipes


def test_there_are_title_and_game_over_cards_and_a_tune():
    theme = fivegates.load("cat").theme
    assert {"title", "won", "lost"} <= set(theme.cards)
    assert theme.tunes["default"] == "cat"


def test_keys_are_arrows_a_s_b_space_and_one_to_stop():
    keys = fivegates.load("cat").theme.keys["arena"]
    wanted = {
        "north": "up",
        "attack": "a",
        "brace": "s",
        "bomb": "b",
        "pause": "space",
        "stop": "d",
    }
    assert {name: keys[name][0] for name in wanted} == wanted


def test_both_rooms_are_38_by_20_at_60_ticks_a_second():
    run = start()
    views = [run.view(), meet_boss(run) and run.view()]
    assert [(len(v.stage.rows[0]), len(v.stage.rows), v.clock.rate) for v in views] == [
        (38, 20, 60)
    ] * 2


def test_the_cat_runs_eight_tiles_a_second_until_stopped():
    run = start()
    play(run, "east", 60)
    play(run, "stop", 30)
    assert (run.scene.x, run.scene.y) == (26 * UNIT, 10 * UNIT)


def test_a_diagonal_is_no_faster():
    run = start()
    play(run, "northeast", 30)
    dx, dy = run.scene.x - 18 * UNIT, 10 * UNIT - run.scene.y
    assert dx == dy == pytest.approx(4 * UNIT / 2**0.5, rel=0.01)


def test_attacking_does_not_halt_the_cat():
    run = start()
    play(run, "east", 30)
    play(run, "attack", 30)
    assert run.scene.x == 26 * UNIT


@pytest.mark.parametrize("row", [5.4, 5.7, 6, 7, 7.4])
def test_the_cat_slides_round_corners(row):
    run = start()
    put(run, 10, row)
    play(run, "east", 60)
    assert run.scene.x > 14 * UNIT


def test_the_cat_never_slides_home_by_accident():
    ground = Ground(("#####", "##H##", "#.@.#", "#####"), "#")
    assert ground.run(UNIT, 2 * UNIT, (0, -1), 80) == (UNIT, 2 * UNIT)


@pytest.mark.parametrize(("heading", "nook"), [((1, -1), (3, 1)), ((-1, 1), (1, 3))])
def test_brushing_along_a_wall_takes_the_gap_in_it(heading, nook):
    ground = Ground(("######", "###.##", "##@..#", "#....#", "##...#", "######"), "#")
    spot = (2 * UNIT, 2 * UNIT)
    for _ in range(40):
        spot = ground.run(*spot, heading, 80)
    assert spot == (nook[0] * UNIT, nook[1] * UNIT)


def test_a_coin_scores_and_reappears_elsewhere():
    run = start({})
    assert len(run.scene.lying_coins) == 15
    run.scene.lying_coins.pop()
    take_coin(run)
    assert run.score == 1
    assert len(set(run.scene.lying_coins) - {(19, 10)}) == 15


def test_an_unbroken_contact_costs_one_life_and_the_monster_turns_red_and_survives():
    run = start()
    monster = rat(run, 0.5, 0)
    play(run, ticks=100)
    assert (cat(run).hp, figure(run, monster.actor.id).pose) == (4, "hurt")
    play(run, "west", 20)
    assert figure(run, monster.actor.id).pose != "hurt"
    play(run, "east", 20)
    assert cat(run).hp == 3


def test_the_game_is_over_at_no_lives_and_names_the_cause():
    run = start()
    for _ in range(6):
        rat(run, 0, 0)
    play(run)
    assert (run.outcome, run.stats["hits_taken"]) == ("lost", 5)
    assert (run.scene.values["cause"], run.scene.values["place"]) == ("Rat", "Garden")


def test_an_attack_defeats_all_just_ahead_and_no_others():
    run = start()
    for spot in ((1, 0), (2.5, 0), (2, 1), (2, -1)):
        rat(run, *spot)
    spared = [rat(run, *spot) for spot in ((3, 0), (2, 1.5), (-1, 0))]
    play(run, "attack")
    assert run.scene.monsters == spared


def test_an_early_attack_waits_for_its_21_ticks():
    run = start()
    for _ in range(43):
        play(run, "attack")
    assert run.stats["swipes"] == 3


def test_a_brace_absorbs_one_hit_and_returns_two_seconds_later():
    run = start()
    play(run, "brace")
    assert "already" in refused(run, "brace")
    rat(run, 0, 0), rat(run, 0, 0)
    assert play(run, ticks=119) == ["arena.absorbed", "arena.hurt"]
    assert "1 s" in refused(run, "brace")
    play(run)
    assert "brace" in run.commands()


@pytest.mark.parametrize(("ticks", "lives"), [(167, 5), (168, 4)])
def test_a_brace_lasts_168_ticks(ticks, lives):
    run = start()
    play(run, "brace", ticks)
    rat(run, 0, 0)
    play(run)
    assert cat(run).hp == lives


def test_a_clicked_bomb_lands_after_a_second_and_spares_the_cat():
    run = start()
    rat(run, 3.5, 0), rat(run, -2, 2)
    outside = rat(run, 3, 2)
    play(run, run.view().stage.click.format(x=18, y=10), 59)
    assert len(run.scene.monsters) == 3
    play(run)
    assert (run.scene.monsters, cat(run).hp) == ([outside], 5)
    play(run, ticks=299)
    assert "1 s" in refused(run, "bomb")
    play(run)
    play(run, "bomb")
    assert run.scene.bomb.tile == (22, 10)


@pytest.mark.parametrize("command", ["bomb 38 0", "bomb 0 20", "bomb -1 2", "bomb 3", "bomb ² 1"])
def test_a_bomb_off_the_map_is_refused_with_the_bounds(command):
    assert "0 to 37" in refused(start(), command)


def test_a_bomb_does_not_harm_the_boss():
    run = start()
    boss = meet_boss(run)
    assert "arena.blast_boss" in play(run, "bomb 18 5", 60)
    assert boss.actor.hp == 6


@pytest.mark.parametrize(
    ("coins", "speed", "wave"), [(0, 20, 1), (10, 24, 1), (49, 36, 1), (50, 40, 2), (200, 70, 5)]
)
def test_monsters_grow_faster_and_more_numerous_with_coins(coins, speed, wave):
    run = start({})
    run.scene.coins = coins
    play(run, ticks=239)
    assert not run.scene.monsters
    play(run)
    assert len(run.scene.monsters) == wave
    assert monsters.speed(run.scene, run.game.content) == speed


def test_at_most_60_spawn_and_none_within_five_tiles():
    run = start({"monsters.wave": 100})
    play(run, ticks=240)
    scene = run.scene
    assert len(scene.monsters) == 60
    assert (
        min((m.x - scene.x) ** 2 + (m.y - scene.y) ** 2 for m in scene.monsters) > (5 * UNIT) ** 2
    )


def test_a_heading_is_one_of_seven_even_outcomes_and_lasts_55_ticks():
    run = start()
    monster, headings = rat(run, 5, 0), Counter()
    dice = rig(run, *range(7))
    for _ in range(7 * 55):
        play(run)
        headings[monster.dx, monster.dy] += 1
    assert dice.bounds == [7] * 7
    assert headings == {(0, 0): 165, (0, 1): 55, (0, -1): 55, (1, 0): 55, (-1, 0): 55}


def test_monsters_never_leave_walkable_ground():
    run = start({"monsters.wave": 60, "monsters.speed": 70, "cat.lives": 9999})
    ground = run.game.content.field_ground
    for _ in range(200):
        play(run, ticks=7)
        assert all(ground.fits(monster.x, monster.y) for monster in run.scene.monsters)


def test_every_50th_coin_brings_a_key_and_keys_add_up():
    run = start()
    for coins, keys in ((48, 0), (49, 1), (99, 2)):
        run.scene.coins = coins
        take_coin(run)
        assert len(run.scene.lying_keys) == keys
    run.scene.lying_keys = [(20, 10), (22, 10)]
    play(run, "east", 40)
    assert run.scene.keys == 2


def test_the_door_shows_and_stays_shut_without_a_key():
    run = start()
    put(run, *DOOR_STEP)
    assert play(run, "north", 30) == ["arena.locked"]
    shut = figure(run, "#door")
    run.scene.keys = 1
    assert (shut.pose, figure(run, "#door").pose) == ("idle", "open")
    assert shut.look != figure(run, "#door").look


def test_the_cat_is_alone_with_a_boss_that_has_a_health_bar_and_hurts():
    run = start()
    rat(run, 5, 0)
    boss = meet_boss(run)
    play(run, ticks=500)
    (foe,) = (each for each in run.view().figures if each.side == "foe")
    assert (foe.size, foe.meters[0].value, run.scene.keys) == ((4, 2), 6, 0)
    run.scene.x, run.scene.y = boss.x + 3 * UNIT, boss.y + UNIT
    play(run, ticks=30)
    assert cat(run).hp == 4


def test_a_lit_bomb_does_not_follow_the_cat_through_the_door():
    run = start()
    run.step("bomb")
    assert meet_boss(run) and not run.scene.bomb
    assert "arena.blast_boss" not in play(run, ticks=120)


def test_each_boss_takes_two_more_hits_and_gives_three_lives_with_no_cap():
    run = start()
    assert [(beat_boss(run), cat(run).hp) for _ in range(3)] == [(6, 8), (8, 11), (10, 14)]


def test_nothing_ambushes_the_cat_on_its_return():
    run = start()
    put(run, 18, 3)
    monster = rat(run, 2, 0)
    beat_boss(run)
    assert abs(monster.x - run.scene.x) + abs(monster.y - run.scene.y) > 5 * UNIT


def test_the_boss_faces_the_way_it_moves():
    run = start({**QUIET, "monsters.speed": 20})
    boss = meet_boss(run)
    rig(run, 3, 2)
    boss.x, boss.keeps = 17 * UNIT, 0
    play(run, ticks=55)
    assert (figure(run, boss.actor.id).facing, boss.x) == ("west", 17 * UNIT - 55 * 20)
    play(run)
    assert figure(run, boss.actor.id).facing == "east"


@pytest.mark.parametrize(
    ("command", "pose"),
    [("wait", "idle"), ("west", "walk"), ("brace", "brace"), ("attack", "attack")],
)
def test_the_cat_has_a_pose_for_what_it_does(command, pose):
    run = start()
    play(run, command)
    assert figure(run, "cat").pose == pose


def test_home_wins_only_after_the_goal_and_the_cat_may_play_on():
    run = start(goal=1)
    put(run, *HOME_STEP)
    play(run, "west", 4)
    assert "1 more boss" in told(run)
    beat_boss(run)
    take_coin(run)
    assert run.outcome is None
    put(run, *HOME_STEP)
    play(run, "west", 8)
    assert (run.outcome, run.score) == ("won", 1)


@pytest.mark.parametrize(
    ("tweaks", "message"),
    [
        ({"field.map": "%%%\n%@%\n%%%"}, "exactly one 'D'"),
        ({"field.map": "%%%%\n@DH%\n%%%%"}, "edge must be solid"),
        ({"field.map": "%%%%%%\n%@D%H%\n%%%%%%"}, "no way leads"),
        ({"field.map": "%%%%%\n%@DH%\n%%%%%"}, "fewer than"),
        ({"lair.map": "####\n#@B#\n####"}, "does not fit"),
        ({"field.floor": "%"}, "not solid"),
        ({"keys.every": 0}, "always_open"),
        ({"speed": 10}, "pace.stretch"),
    ],
)
def test_content_that_could_not_be_played_is_refused(tweaks, message):
    with pytest.raises(fivegates.Error, match=message):
        fivegates.load("cat", tweaks=tweaks)


@pytest.mark.parametrize(
    "field", ["x", "brace_ready", "skill_ready", "claws_ready", "bomb_ready", "wave_in"]
)
def test_a_save_with_an_impossible_place_or_wait_is_refused(field):
    run = start()
    setattr(run.scene, field, 100_000)
    with pytest.raises(fivegates.Error, match="impossible"):
        run.game.restore(run.snapshot())


@pytest.mark.sweep
@pytest.mark.parametrize(("bot", "low", "high"), [("skilled", 54, 60), ("careless", 1, 20)])
def test_skill_decides_the_game(bot, low, high):
    game = fivegates.load("cat")
    wins = sum(finish(game.start(seed), bot, seed).outcome == "won" for seed in range(60))
    assert low <= wins <= high
