"""The Deep, and the crawl's wilds that it is made of."""

from copy import deepcopy

import pytest
from playing import finish, packed, refused, told

import fivegates
from fivegates.kernel.dice import Dice
from fivegates.kernel.errors import BadUsage
from fivegates.kit.suite import check_game
from fivegates.rules.space.grid import Grid, spots_of
from fivegates.scenes.crawl.content import OUT
from fivegates.scenes.crawl.turn import at_stake
from fivegates.scenes.crawl.wilds.content import Layout
from fivegates.scenes.crawl.wilds.growing import grow

GAME = fivegates.load("campaign")
PRACTICE = {"practice": "deeps.deep"}
CAVES = GAME.content.deeps["deep"].caves
HEROES = list(GAME.content.heroes)


def drawn(*rows):
    """The campaign, with these rows for a corner of its first cave."""
    drawing = "\n".join(row.ljust(16, "#") for row in rows)
    tweaks = {"deeps.deep.caves.rooms.mouth.layouts": [{"map": drawing}], "deeps.deep.threat": 100}
    return fivegates.load("campaign", tweaks=tweaks)


def staged(*rows, **options):
    """A run in that cave, not mirrored."""
    game = drawn(*rows)
    runs = (game.start(seed, **PRACTICE, **options) for seed in range(99))
    return next(run for run in runs if run.scene.caves["mouth"].drawing == 0)


def hero(run):
    return run.shared.actors[run.options["hero"]]


def play(run, *commands):
    """Returns the life that they cost."""
    before = hero(run).hp
    for command in commands:
        run.step(command)
    return before - hero(run).hp


def marked(run, look):
    return {tile for zone in run.view().stage.zones if zone.look == look for tile in zone.tiles}


def test_grass_hides_from_a_sleeper_who_then_takes_double():
    run = staged("@,,,,,s.>")
    play(run, *["east"] * 5)
    assert run.scene.foes[0].asleep
    run.step("east")
    assert run.events[0].amount == 2 * run.scene.here(run).power()


def test_a_sleeper_wakes_in_the_open_and_shuts_the_stairs():
    run = staged("@>...r")
    run.step("east")
    assert "exit" not in run.commands()
    assert "Cave Rat keeps you" in refused(run, "exit")


def test_the_optional_danger_never_shuts_the_stairs():
    run = staged("@>.C")
    run.step("east")
    run.scene.foes[0].asleep = False
    assert "exit" in run.commands()


def test_one_that_keeps_its_distance_leaves_the_stairs_open():
    run = staged("@>...p")
    run.step("east")
    assert not run.scene.foes[0].asleep
    assert "standing on the only exit" in refused(run, "travel")
    assert "exit" in run.commands()


def test_fire_runs_through_marked_grass_and_burns_the_thrower_until_water():
    run = staged("~,,,,.>", "#@")
    play(run, "north", "throw 3 0")
    assert marked(run, "cave_catching") == {(1, 0)}
    assert play(run, "rest") == CAVES.wilds.singe
    assert play(run, "west", "rest") == 0
    assert not run.scene.wild.grass


def test_a_thrown_flame_has_all_its_turns_after_the_throw():
    run = staged("@....>")
    play(run, "throw 3 0", *["rest"] * (CAVES.wilds.flame_turns - 1))
    assert run.scene.wild.flames
    run.step("rest")
    assert not run.scene.wild.flames


def test_a_burn_wakes_a_sleeper_that_cannot_see_the_thrower():
    run = staged("@,..s.>")
    run.step("east")
    assert run.scene.foes[0].asleep
    run.step("throw 4 0")
    assert not run.scene.foes[0].asleep


def test_nothing_wears_off_the_fallen():
    run = staged("@.r.>")
    run.scene.foes[0].hp = 2 * CAVES.wilds.burn + 1
    play(run, "throw 2 0", "rest", "rest")
    assert "falls" in told(run) and "wears off Cave Rat" not in told(run)


def test_an_ember_comes_from_magic_when_none_is_left():
    run = staged("@....>", hero="paladin")
    mana = hero(run).stats["mana"]
    play(run, "throw 3 0", "throw 4 0")
    assert hero(run).stats["mana"] == mana - CAVES.wilds.ember_mana
    assert "no ember" in refused(run, "throw 3 0")


@pytest.mark.parametrize("spot", ["1 0", "9 0", "0 0", "15 0", "99 99", "-1 0", "x", "2"])
def test_a_throw_at_water_rock_or_nonsense_is_refused(spot):
    assert refused(staged("@~........>"), f"throw {spot}")


def test_a_blade_splits_a_slime_and_fire_does_not():
    cut, burnt = staged("@.s.>"), staged("@.s.>")
    play(cut, "rest", "rest", "attack")
    play(burnt, "throw 2 0", "rest", "rest")
    left = CAVES.enemies["deep_slime"].hp - cut.scene.here(cut).power()
    assert [foe.hp for foe in cut.scene.foes] == [left // 2] * 2
    assert [foe.hp < foe.max_hp for foe in burnt.scene.foes] == [True]


def test_half_a_slime_carries_half_the_gold():
    def gold_from(halved):
        run = staged("@s>")
        [slime], before = run.scene.foes, hero(run).stats["gold"]
        slime.hp, slime.halved = 1, halved
        run.step("attack")
        return hero(run).stats["gold"] - before

    assert gold_from(1) == gold_from(0) // 2 < gold_from(0)


def test_an_enemy_loses_a_turn_in_water():
    dry, wet = staged("@.r.>"), staged("@~r.>")
    assert play(dry, "rest", "rest", "rest") > 0 == play(wet, "rest", "rest", "rest")


def test_a_thief_escapes_with_gold_unless_it_is_caught():
    kind = CAVES.enemies["deep_filcher"]
    run = staged("@f......>")
    gold = hero(run).stats["gold"]
    play(run, "rest", "rest")
    chase = run.copy()
    play(run, *["rest"] * 16)
    assert (hero(run).stats["gold"], run.scene.foes) == (gold - kind.habits.steals, [])
    while chase.scene.foes:
        chase.step("east")
    assert hero(chase).stats["gold"] == gold + kind.gold


def test_a_gasbag_marks_its_zone_and_hurts_all_who_stay_in_it():
    run = staged("..@g.>", "###r")
    run.scene.foes[0].stalled = True
    play(run, "rest", "rest")
    assert marked(run, "cave_blast") == {(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (3, 1)}
    stays = run.copy()
    assert play(stays, "rest", "rest") >= 9
    assert play(run, "west", "west") == 0
    assert "It catches the Cave Rat" in told(run)


def test_defence_is_taken_off_a_blast():
    def harm_with(defence):
        run = staged("@g.>")
        [gasbag] = run.scene.foes
        gasbag.asleep, gasbag.fuse, gasbag.aim = False, 1, gasbag.tile
        hero(run).stats["defence"] = defence
        return play(run, "rest")

    assert harm_with(0) - harm_with(2) == 2


def test_a_fiery_blast_spares_the_fireproof():
    run = staged("@.......gW.>", "########r")
    gasbag, rat, wyrm = sorted(run.scene.foes, key=lambda foe: foe.kind)
    gasbag.asleep, gasbag.fuse, gasbag.aim = False, 1, gasbag.tile
    run.step("rest")
    assert rat.hp < rat.max_hp and wyrm.hp == wyrm.max_hp


@pytest.mark.parametrize("beaten", [False, True])
def test_the_gate_reports_a_prize_only_if_its_danger_was_beaten(beaten):
    run = staged("@C>")
    crawl = run.scene
    if beaten:
        crawl.foes[0].hp = 1
        run.step("attack")
    last = next(key for key, room in CAVES.rooms.items() if OUT in room.exits)
    crawl.room, crawl.foes = last, []
    crawl.caves[last] = crawl.caves["mouth"]
    crawl.tile = crawl.caves[last].exits[0]
    outcome = run.stack[1].resume(run, crawl.apply(run, "exit"))
    assert (outcome.result, outcome.prize) == ("won", beaten)


def test_a_spitter_backs_away_and_cannot_aim_into_grass():
    run = staged(",@..p..>")
    run.step("rest")
    hides, tile = run.copy(), run.scene.foes[0].tile
    assert play(run, "rest", "rest") > 0
    assert run.scene.foes[0].tile == tile + 1
    assert play(hides, "west", "rest") == 0


def test_a_pool_shields_from_the_wyrm_once():
    run = staged("@~....W>")
    assert play(run, "east", "rest", "rest", "rest") == 0
    assert "boils away" in told(run)
    assert not run.scene.wild.water


def test_waiting_heals_nothing_and_a_cordial_does():
    run = staged("@>")
    hero(run).hp = 10
    assert play(run, *["rest"] * 20) == 0
    assert play(run, "use") < 0
    assert "cordial" not in hero(run).items


@pytest.mark.parametrize("command", ["drink hearth_broth", "use Hearth Broth"])
def test_a_dearer_potion_is_drunk_by_name_and_takes_the_turn(command):
    run = staged("@>")
    hero(run).hp, turns = 10, run.stats.get("turns", 0)
    hero(run).items.append("hearth_broth")
    run.step(command)
    assert hero(run).hp == 10 + hero(run).max_hp * 70 // 100
    assert "cordial" in hero(run).items and "hearth_broth" not in hero(run).items
    assert run.stats["turns"] == turns + 1
    with pytest.raises(fivegates.Refused):
        run.step(command)


def test_the_lair_is_marked_and_only_its_owner_gives_the_prize():
    run = staged(">@...C")
    assert marked(run, "cave_lair") == {(3, 0), (4, 0), (5, 0)}
    for name, prize in (("careless", False), ("skilled", True)):
        run = staged("@>...C")
        crawl, bot = run.scene, GAME.bot(name, 1)
        while crawl.room == "mouth":
            run.step(bot.choose(run))
        assert crawl.prize == prize


@pytest.mark.parametrize("who", HEROES)
def test_the_leader_comes_back_changed_only_in_life_magic_and_gold(who):
    run = GAME.start(2, hero=who, **PRACTICE)
    before = deepcopy(hero(run))
    after = hero(finish(run))
    assert run.outcome == "won"
    assert 40 <= after.stats["gold"] - before.stats["gold"] <= 150
    for stat in ("gold", "mana"):
        del before.stats[stat]
    assert {
        key: it for key, it in after.stats.items() if key not in ("gold", "mana")
    } == before.stats
    assert (after.gear, after.level, list(run.shared.actors)) == (before.gear, 1, [who])


@pytest.mark.parametrize(
    "relics", ["", "glass_crown,dawn_bell,beggars_bowl,cracked_mirror,thorn_ring"]
)
def test_the_risk_shown_is_never_exceeded_and_every_habit_occurs(relics):
    stats, reached = set(), 0
    for seed in range(18):
        run = GAME.start(seed, hero=HEROES[seed % 3], gates=seed % 4, relics=relics, **PRACTICE)
        bot = GAME.bot("careless" if seed % 2 else "skilled", seed)
        while not run.outcome:
            assert run.steps < 1000
            shown, life = at_stake(run.scene.here(run)), hero(run).hp
            command = "rest" if bot.dice.chance(15) else bot.choose(run)
            events = run.step(command)
            if command in ("rest", "attack"):
                hurts = [it for it in events if it.kind == "struck" and it.target == hero(run).id]
                taken = sum(it.amount for it in hurts)
                # Once the risk shown is death, blows past the last of life are not counted.
                assert taken <= shown or life <= shown
                reached += 0 < taken == shown
        stats |= run.stats.keys()
    assert reached > 20
    assert stats >= {f"met {key}" for key in CAVES.enemies} | {
        "split deep_slime", "theft deep_filcher", "shot deep_spitter",
        "blast deep_lantern", "blast deep_pincer", "blast deep_wyrm", "grass burnt",
        "blast deep_mother", "blast deep_troll", "deep_angler Tongue",
    }  # fmt: skip


def test_the_title_counts_the_caves_that_there_are():
    rooms = '[deeps.deep.caves.rooms]\nremove = ["sump"]\ngalleries.exits = ["roots"]'
    game = packed("campaign", rooms)
    assert game.start(0, **PRACTICE).view().title == "The Mouth (1 of 4)"


def test_one_that_only_bursts_is_described_by_its_blast():
    run = staged("@..g>")
    assert "blasts you for" in next(it.about for it in run.view().figures if it.side == "foe")


@pytest.mark.parametrize(
    ("drawing", "fault"), [("@.#.>", "cut off"), ("@...", "needs one"), ("@Z>", "unknown")]
)
def test_a_faulty_layout_is_refused(drawing, fault):
    with pytest.raises(BadUsage, match=fault):
        drawn(drawing)


def grown(deep, seeds):
    caves = GAME.content.deeps[deep].caves
    for layout in (it for room in caves.rooms.values() for it in room.layouts):
        for seed in seeds:
            dice = Dice.seeded(f"{seed} {layout.about}")
            yield layout, grow(dice, layout, caves.digging, caves.wilds, 1)


def test_every_grown_cave_is_whole_with_a_safe_landing_and_its_lair_off_the_way(seeds=range(8)):
    marks, seen = [it.mark for it in CAVES.enemies.values()], set()
    for layout, rows in grown("deep", seeds):
        text, grid = "\n".join(rows), Grid(rows, "#")
        assert not [*Layout(text).misfits(marks, 1)]
        assert sorted(it for it in text if it not in "#.,~@>\n") == sorted(layout.marks)
        [start], [stairs] = spots_of(rows, "@"), spots_of(rows, ">")
        assert all(grid.steps(it, start) > CAVES.wilds.landing for it in spots_of(rows, marks))
        quiet = [list(row) for row in rows]
        for x, y in spots_of(rows, set(text) - {"#"}):
            if (
                grid.steps((x, y), *spots_of(rows, "C"))
                <= CAVES.enemies["deep_pincer"].habits.wakes
            ):
                quiet[y][x] = "#"
        assert stairs in Grid(["".join(row) for row in quiet], "#").reachable(start)
        assert text not in seen
        seen.add(text)


@pytest.mark.parametrize(("deep", "ground"), [("flooded", "~"), ("tinder", ",")])
def test_a_twist_changes_the_ground(deep, ground):
    usual, twisted = (
        sum("".join(rows).count(ground) for _, rows in grown(it, range(2))) for it in ("deep", deep)
    )
    assert twisted > usual * 1.5


@pytest.mark.parametrize(
    ("layout", "fault"),
    [
        ({}, "either a `map` or `camps`"),
        ({"camps": [{"marks": "Z"}]}, "enemy's mark"),
        ({"camps": [{"at": 5, "aside": 2}]}, "cannot be given"),
        ({"camps": [{"marks": "r" * 12}] * 40}, "tightest cave"),
    ],
)
def test_faulty_camps_are_refused(layout, fault):
    with pytest.raises(BadUsage, match=fault):
        fivegates.load("campaign", tweaks={"deeps.deep.caves.rooms.roots.layouts": [layout]})


def test_a_hunter_wakes_a_sleeper_in_its_way():
    run = staged("@......rr>")
    near, far = run.scene.foes
    far.asleep = False
    run.step("rest")
    assert not near.asleep


def test_the_troll_mends_unless_it_burns():
    run = staged("@....T>")
    [troll] = run.scene.foes
    troll.hp = 70
    run.step("rest")
    assert troll.hp == 72
    play(run, "throw 5 0")
    before = troll.hp
    run.step("rest")
    assert troll.hp == before - CAVES.wilds.burn


def test_the_brood_mother_hatches_only_so_many():
    run = staged("...@M...>", ".........")
    [mother] = run.scene.foes
    mother.hp = 36
    play(run, "east", "east")
    assert [it.kind for it in run.scene.foes].count("deep_hatchling") == 5


def test_the_classic_caves_can_turn_on_habits_and_embers():
    tweaks = {"wilds": {}, "enemies.goblin.habits": {"splits": 1}}
    game = fivegates.load("caves", tweaks=tweaks)
    assert finish(game.start(1), "careless", steps=600).stats["split goblin"]


@pytest.mark.sweep
@pytest.mark.parametrize("who", HEROES)
def test_the_inherited_suite(who):
    check_game("campaign", options={"hero": who, **PRACTICE})


def test_only_a_hunter_nearby_shuts_the_stairs():
    run = staged("@>.......r")
    run.step("east")
    [rat] = run.scene.foes
    rat.asleep = False
    assert "exit" in run.commands()
    play(run, *["rest"] * (8 - CAVES.wilds.shut_within))
    assert "exit" not in run.commands()


def test_one_who_resists_being_alight_walks_through_flames():
    run = staged("~,,,,.>", "#@", relics="salamander")
    assert play(run, "north", "throw 3 0", "rest", "rest") == 0
    assert not hero(run).statuses
