"""The arena's abilities that Coin Cat leaves switched off."""

import pytest
from msgspec.structs import replace
from playing import finish, refused

import fivegates
from fivegates.kit import check_game
from fivegates.packs.resolve import from_changes
from fivegates.packs.tweaks import as_tree
from fivegates.rules.actor import ActiveStatus
from fivegates.scenes.arena import loot, monsters
from fivegates.scenes.arena.ground import UNIT
from fivegates.scenes.arena.scene import Arena

HEIST = '''
goal = 1
cat = { lives = 30 }
coins = { lying = 0, worth = 5, finite = true }
keys = { every = 0 }
exit = { always_open = true }
alarm = { coins_per_level = 4, levels = 4, speed_gain = 6, guards = 1 }
monsters = { wave = 0, speed = 30, speed_gain = 0, every = 600, most = 14 }

[prize]
name = "crown"
look = "key"
gold = 60
warning = "Two hunters sleep beside it"
alarm = 1
wakes = ["wisp", "wisp"]

[kinds]
beetle = { behaviour = "patrol", mark = "p", life = 3, damage = 4, weight = 0 }
wisp = { behaviour = "chase", mark = "c", life = 2, damage = 3, sight = 60 }
rat = { behaviour = "steal", mark = "t", damage = 0, steals = 8, haste = 130, sight = 60 }

[boss]
behaviour = "chase"
sight = 200
life = 12
damage = 4
heals = 0
overheals = false
gold = 40
slam = { name = "Pounce", every = 120, warning = 60, radius = 25, damage = 9 }

[field]
map = """
##########################
#H@.$$$$..#....$..$....K.#
#.........#..............#
#.........#....p.........#
#.........#..............#
#....######....$..$......#
#..................#######
#..$..$............#.$$.*#
#.........####...........#
#..t......#c.#.....#.$$..#
#.$$......#........#######
#.........####..........D#
##########################
"""
'''


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("heist")
    (folder / "pack.toml").write_text('format = 1\nid = "heist"\ngame = "cat"\n', encoding="utf-8")
    (folder / "heist.toml").write_text(HEIST, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def game(pack):
    return fivegates.load(pack)


def start(game, at=None, only=None, **options):
    run = game.start(1, **options)
    scene = run.scene
    scene.monsters = [monster for monster in scene.monsters if monster.actor.kind == only]
    if at:
        scene.x, scene.y = at[0] * UNIT, at[1] * UNIT
    return run, scene, run.shared.actors["cat"]


def play(run, command="wait", ticks=1):
    events = list(run.step(command))
    while (ticks := ticks - 1) and not run.outcome:
        events += run.step("wait")
    return events


def in_lair(game, **fields):
    run, _, hero = start(game)
    run.stack.clear()
    run.follow(Arena(hero="cat", boss_only=True, **fields))
    return run, run.scene, hero


def test_loot_is_finite_and_greed_raises_a_visible_alarm(game):
    run, scene, hero = start(game)
    lying, calm = len(scene.lying_coins), monsters.speed(scene, game.content)
    events = play(run, "east", 40)
    assert (len(scene.lying_coins), hero.stats["gold"]) == (lying - 4, 20)
    assert (events[-1].kind, events[-1].line) == ("noticed", "arena.alarm")
    assert ("Alarm", 1) in [(part.label, part.value) for part in run.view().hud]
    assert (len(scene.monsters), monsters.wave_size(scene, game.content)) == (1, 1)
    assert monsters.speed(scene, game.content) == calm + 6


def test_each_level_of_the_alarm_brings_its_guards_once(game):
    run, scene, _ = start(game)
    for coins, guards in ((4, 1), (8, 2), (16, 4)):
        scene.coins = coins
        loot.raise_alarm(scene, run, game.content)
        assert len(scene.monsters) == guards


def test_the_exit_is_open_from_the_start_but_is_no_win(game):
    _, scene, _ = started = start(game)
    outcomes = [scene.apply(started[0], "west") for _ in range(4)]
    assert outcomes[-1].result == "left"


def test_the_prize_is_marked_and_wakes_its_guardians_once(game):
    run, scene, hero = start(game, at=(24, 8))
    assert [zone.look for zone in run.view().stage.zones] == ["prize_zone"]
    for way in ("north", "south", "north"):
        play(run, way, 8)
    assert (hero.stats["gold"], scene.alarm, len(scene.monsters)) == (60, 1, 3)
    assert not run.view().stage.zones


def test_a_patroller_marches_to_and_fro_on_its_longer_line(game):
    run, scene, _ = start(game, only="beetle")
    seen = set()
    for _ in range(590):
        play(run)
        seen.add((scene.monsters[0].x, scene.monsters[0].y))
    assert (min(seen), max(seen)) == ((11 * UNIT, 3 * UNIT), (24 * UNIT, 3 * UNIT))


def test_a_chaser_comes_round_walls_and_backs_off_between_blows(game):
    run, _, hero = start(game, at=(14, 8), only="wisp")
    blows = [event.amount for event in play(run, ticks=300) if event.line == "arena.hurt"]
    assert (blows, hero.hp) == ([3, 3], 24)


def test_a_thief_runs_off_with_gold_and_drops_it_when_defeated(game):
    run, scene, hero = start(game, at=(5, 9), only="rat")
    hero.stats["gold"] = 5
    play(run, ticks=60)
    (thief,) = scene.monsters
    assert (hero.stats["gold"], hero.hp, thief.touching) == (0, 30, False)
    thief.x, thief.y = scene.x + UNIT, scene.y
    play(run, "attack")
    assert hero.stats["gold"] == 5


@pytest.mark.parametrize(("answer", "damage"), [("wait", 9), ("east", 0), ("brace", 0)])
def test_a_slam_is_announced_and_can_be_dodged_or_braced(pack, answer, damage):
    run, _, hero = in_lair(fivegates.load(pack, tweaks={"boss.haste": 0}))
    (warning,) = play(run, ticks=120)
    assert (warning.kind, warning.amount) == ("noticed", 9)
    assert (18, 17) in run.view().stage.zones[0].tiles
    play(run, answer, 59)
    assert hero.hp == 30
    play(run)
    assert hero.hp == 30 - damage


def test_threat_and_power_scale_the_fight_and_a_lone_boss_ends_it(game):
    run, scene, hero = in_lair(game, threat=150, power=8)
    scene.x, scene.y = scene.boss.x, scene.boss.y
    play(run, "attack")
    assert (scene.boss.actor.hp, hero.hp) == (18 - 9, 30 - 6)
    scene.x, scene.y, scene.claws_ready = scene.boss.x, scene.boss.y, 0
    play(run, "attack")
    assert (run.outcome, hero.stats["gold"]) == ("won", 40)


def test_triggers_act_on_collisions(game):
    mail = {"before_taken": [{"add": -1}], "taken": [{"damage": 3, "to": "other"}]}
    statuses = {**as_tree(game)["statuses"], "mail": {"name": "Mail", "on": mail}}
    game = from_changes(
        game.blueprint, replace(game.changes, tweaks=game.changes.tweaks | {"statuses": statuses})
    )
    run, scene, hero = start(game, at=(15, 3), only="beetle")
    hero.statuses.append(ActiveStatus("mail"))
    play(run)
    assert (hero.hp, scene.monsters) == (27, [])


def test_slow_mode_is_the_same_game_on_a_slower_clock(game):
    live, slow = (start(game, mode=mode)[0] for mode in ("live", "slow"))
    assert play(live, "east", 60) == play(slow, "east", 60)
    assert (live.view().clock.rate, slow.view().clock.rate) == (60, 30)


def test_step_mode_has_no_clock_and_moves_a_whole_tile_a_command(game):
    run, scene, _ = start(game, mode="step")
    for command in ("south", "southeast", "east", "wait", "attack"):
        run.step(command)
    assert (run.view().clock, scene.now, scene.x, scene.y) == (None, 40, 4 * UNIT, 3 * UNIT)
    assert "2 steps" in refused(run, "attack")


@pytest.mark.parametrize("mode", ["live", "step"])
def test_bots_finish_the_heist_and_skill_saves_life(game, mode):
    lives = {}
    for bot in ("skilled", "careless"):
        runs = [finish(game.start(seed, mode=mode), bot, seed, 20_000) for seed in range(5)]
        assert all(run.outcome for run in runs)
        assert bot == "careless" or all(run.stats["bosses"] == 1 for run in runs)
        lives[bot] = sum(run.shared.actors["cat"].hp for run in runs)
    assert lives["skilled"] > lives["careless"]


@pytest.mark.parametrize("mode", ["step", pytest.param("live", marks=pytest.mark.sweep)])
def test_the_heist_passes_the_inherited_suite(game, mode):
    check_game(game, options={"mode": mode}, seeds=1, steps=400 if mode == "step" else 5000)
