"""The Road, the single duels, and the last fight."""

from collections import Counter

import pytest
from msgspec.structs import replace
from playing import finish, refused

import fivegates
from fivegates.kit import check_game
from fivegates.rules.actor import actors
from fivegates.rules.terrain import distances
from fivegates.scenes.duel.content import Multipliers, Tell
from fivegates.scenes.duel.scene import Duel

GAME = fivegates.load("campaign")
ROADS = [f"roads.{key}" for key in GAME.content.roads]
ROAD = GAME.content.roads["road"].walk


def start(name, seed=0, **options):
    return GAME.start(seed, practice=f"roads.{name}", **options)


def meet(kind, **options):
    run = start("road", **options)
    x, y = next(foe.at for foe in run.scene.foes if foe.kind == kind)
    run.scene.at = (x - 1, y)
    run.step("east")
    return run


def turn(run, move):
    run.step(move)
    run.step("continue")


def span(column):
    least, _, most = column.partition("-")
    return range(int(least), int(most or least) + 1)


def test_a_share_of_full_magic_adds_to_the_leaders_damage():
    game = fivegates.load("campaign", tweaks={"roads.road.magic_edge": 50})
    run = game.start(0, practice="roads.road", hero="sorcerer")
    gate, stats = run.stack[1], actors(run)["sorcerer"].stats
    damage = stats.pop("damage")
    assert damage == gate.attack(run) + stats["max_mana"] // 2 > gate.attack(run)


def test_each_move_beats_one_other_and_the_menu_says_which():
    choices = meet("tollkeeper").view().menu.choices
    assert [it.columns[2] for it in choices] == ["Force", "Attack", "Defend", ""]


def test_a_tell_is_shown_first_and_its_odds_only_once_it_has_been_seen_through():
    run = start("champion")
    duel = run.scene
    duel.tell = "high"
    line, learned = run.view().text
    assert line == duel.shown(run).line and "%" not in learned
    assert run.view().figures[1].pose == "attack"
    assert "-" in run.view().menu.choices[0].columns[0]
    turn(run, "defend")
    assert duel.moves[1] == "force"
    duel.tell = "high"
    assert list(run.scene_type.observe(duel, run)[-3:]) == [0, 0, 100]
    assert "Force 100%" in run.view().text[1] and "Force 100%" in run.view().figures[1].about
    assert "-" not in run.view().menu.choices[0].columns[0]
    duel.tell = "quick"
    assert "%" not in run.view().text[1]


def test_what_one_fencer_taught_holds_for_the_next():
    run = meet("fencer")
    run.scene.tell, run.scene.fighters(run)[1].hp = "toes", 1
    turn(run, "attack")
    run.step("continue")
    x, y = next(foe.at for foe in run.scene.foes if foe.kind == "fencer")
    run.scene.at = (x - 1, y)
    run.step("east")
    assert run.scene.knows(run, "toes") and not run.scene.knows(run, "prayer")


def test_the_skilled_bot_is_fooled_by_the_liar_until_it_has_learned():
    run, bot = meet("mummer"), GAME.bot("skilled")
    run.scene.tell = "cower"
    assert bot.choose(run) == "force"
    turn(run, "defend")
    run.scene.tell = "cower"
    assert bot.choose(run) == "attack"


def test_the_wounded_dragon_changes_its_tells_and_announces_the_sun():
    run = start("dragon")
    duel, (hero, dragon) = run.scene, run.scene.fighters(run)

    def tells_at(life):
        shown = set()
        for _ in range(60):
            hero.hp, dragon.hp = hero.max_hp, life
            turn(run, "defend")
            shown.add(duel.tell)
            assert ("noticed" in [it.kind for it in run.events]) == (duel.tell == "sun")
        return shown

    hero.max_hp = 1000
    assert tells_at(dragon.max_hp) == {"claw", "charge", "wings", "sun"}
    assert tells_at(dragon.max_hp // 2) == {"claw", "charge", "yawn", "sun"}


def test_heals_run_out_for_the_whole_road():
    run = meet("tollkeeper")
    for _ in range(GAME.content.roads["road"].heals):
        turn(run, "heal")
    assert "No heals" in refused(run, "heal") and not run.view().menu.choices[3].enabled
    bot = GAME.bot("skilled")
    while not run.outcome:
        assert "heal" not in run.commands()
        run.step(bot.choose(run))


@pytest.mark.parametrize(
    "relics",
    ["", "glass_crown,cracked_mirror,dawn_bell", "rats_tail,hunting_horn,red_thread,thorn_ring"],
)
def test_every_turn_stays_within_the_stakes_shown(relics):
    turns = 0
    for seed, name in enumerate(("road", "road", "dragon", "champion", "highwayman")):
        run, bot = start(name, seed, relics=relics), GAME.bot(("skilled", "random")[seed > 0], seed)
        walker = GAME.bot("careless")
        while not run.outcome:
            duel = run.scene
            if not (isinstance(duel, Duel) and duel.page == "choosing"):
                run.step(walker.choose(run))
                continue
            move, turns = bot.choose(run), turns + 1
            shown = next(it.columns for it in run.view().menu.choices if it.command == move)
            blows = [it for it in run.step(move) if it.kind == "struck"]
            for target, column in zip((duel.foe, duel.hero), shown, strict=False):
                assert sum(it.amount for it in blows if it.target == target) in span(column)
    assert turns > 30


def test_the_stakes_are_exact_for_a_sure_tell_with_relics():
    def stakes(**options):
        run = meet("tollkeeper", **options)
        run.count("read tollkeeper horn")
        return [int(it) for it in run.view().menu.choices[0].columns[:2]]

    deal, take = stakes()
    assert take and stakes(relics="hunting_horn,dawn_bell") == [deal + 10, 0]


@pytest.mark.parametrize("name", GAME.content.roads)
@pytest.mark.parametrize("bot", ["skilled", "random"])
def test_the_leader_is_left_as_found_and_no_enemy_stays(name, bot):
    run = finish(start(name), bot)
    (leader,) = actors(run).values()
    assert run.outcome and not {"damage", "heal", "heals"} & set(leader.stats)


def test_threat_scales_a_foe_and_armour_blunts_it():
    run = meet("fencer", gates=5)
    gate, foe, fencer = run.stack[1], run.scene.fighters(run)[1], ROAD.enemies["fencer"]
    assert foe.max_hp == gate.scaled(run, fencer.hp) > fencer.hp
    assert foe.stats["damage"] == gate.scaled(run, fencer.damage) - 1


def test_only_the_reaper_gives_the_prize():
    runs = [finish(start("road", seed), "skilled", seed) for seed in range(20)]
    ends = {
        (run.scene.values["prize"], run.stats.get("met reaper", 0))
        for run in runs
        if run.outcome == "won"
    }
    assert ends == {(0, 0), (1, 1)}


def test_no_way_leads_round_the_duellists():
    layout = ROAD.layout
    reached = distances(layout.starts, lambda at: at in layout.open and at not in layout.lairs)
    assert max(x for x, _ in reached) < layout.width


def test_each_duellist_is_told_of_in_one_line():
    run = start("road", gates=5)
    for foe in run.scene.foes:
        run.scene.at = (foe.at[0] - 1, foe.at[1])
        lines = run.view().text
        assert any(ROAD.enemies[foe.kind].about in line for line in lines)
        assert max(map(len, lines)) <= 76


def test_faulty_tells_and_clashes_are_named():
    fencer = ROAD.enemies["fencer"]
    lost = replace(fencer, tells={"a": Tell("", attack=1, then="b", when="fresh")})
    assert [it.path for it in lost.faults()] == ["tells.a.then", "tells"]
    assert list(Tell("").faults())
    assert list(Multipliers(clashes={"attack": {"attack": 100}}).faults())
    assert list(replace(GAME.content.roads["road"], walk=None).faults())


def test_the_inherited_suite():
    check_game(GAME, options={"practice": "roads.road"}, seeds=1, steps=120)


@pytest.mark.sweep
@pytest.mark.parametrize("practice", ROADS)
def test_the_inherited_suite_at_length(practice):
    check_game(GAME, options={"practice": practice}, steps=1000)


@pytest.mark.sweep
def test_every_tell_of_every_duellist_occurs():
    stats, foes = Counter(), dict(ROAD.enemies)
    foes |= {it.duel.kind: it.duel.foe for it in GAME.content.roads.values() if it.duel}
    for name in GAME.content.roads:
        for seed in range(60):
            stats.update(finish(start(name, seed), "skilled", seed).stats)
    assert all(stats[f"read {kind} {tell}"] for kind, foe in foes.items() for tell in foe.tells)
