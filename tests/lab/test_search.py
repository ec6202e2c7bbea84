"""The `search` bot: that it cannot see what a player cannot, and that it plays well."""

import pickle
from itertools import product

import pytest
from msgspec.structs import replace
from playing import packed
from tale.tales import room

import fivegates
from fivegates.catalog import load_edition
from fivegates.kernel.dice import Dice
from fivegates.kernel.fair import fair_copy
from fivegates.kernel.odds import branches
from fivegates.kernel.view import UNKNOWN
from fivegates.scenes.crawl import fighting

HALL = """
[maps.hall]
name = "Hall"
tiles = "@B"
things.back = { mark = "B", script = [{ warp = "room" }] }
"""


def played(game, bot, seed, steps=20_000, until=lambda run: False):
    run, player = game.start(seed), game.bot(bot, seed)
    while run.outcome is None and run.steps < steps and not until(run):
        run.step(player.choose(run))
    return run


def alike_but_for(run, change):
    """A run with other dice and other secrets, whose stage looks just the same."""
    other = run.copy()
    other.seed, other.dice = "other", Dice.seeded("other")
    change(other)
    other = other.copy()
    assert (other.view().stage, other.view().figures) == (run.view().stage, run.view().figures)
    assert fair_copy(other, "s").digest() == fair_copy(run, "s").digest()
    return other


def test_future_dice_do_not_move_it():
    game = fivegates.load("dragon")
    run = played(game, "careless", 3, until=lambda it: it.shared.actors["hero"].hp < 12)
    run.step("continue")
    other = alike_but_for(run, lambda it: None)
    assert len(run.commands()) > 1
    for seed in range(4):
        assert game.bot("search", seed).choose(run) == game.bot("search", seed).choose(other)


@pytest.mark.parametrize("steps", [0, 25, 140])
def test_a_copy_holds_nothing_of_the_unseen_caves(steps):
    game = fivegates.load("caves")
    run, elsewhere = played(game, "skilled", 2, steps), game.start(9).scene

    def change(other):
        scene = other.scene
        here, cave = scene.here(other), scene.caves[scene.room]
        unseen = [*(cave.floor - cave.seen - cave.floor.only(cave.exits))]
        fighting.spawn(here, next(iter(here.rules.enemies)), unseen[0])
        scene.potions[unseen[1]] = here.hero_class.potions[0]
        cave.exits = [it if it in cave.seen else unseen[2 + n] for n, it in enumerate(cave.exits)]
        cave.floor |= cave.floor.only(it for it in ~cave.seen if here.gap(it) > 20)
        for key, it in scene.caves.items():
            if not it.exits:
                it.floor = elsewhere.caves[key].floor

    alike_but_for(run, change)
    copy = fair_copy(run, "s")
    assert copy.view().stage.rows == run.view().stage.rows
    assert copy.commands() == run.commands()


def test_a_copy_holds_nothing_that_is_under_the_fog():
    game = load_edition(1, "campaign")
    run = played(game, "skilled", 1, until=lambda it: it.scene_type.name == "journey")

    def change(other):
        scene, elsewhere = other.scene, game.start(5).stack[0]
        scene.rows = [
            "".join(b if a == UNKNOWN else a for a, b in zip(*rows, strict=True))
            for rows in zip(scene.seen, elsewhere.rows, strict=True)
        ]
        assert scene.rows != run.scene.rows
        one, two, *_ = (it for it in scene.sites if not it.known)
        one.at, two.at = two.at, one.at
        for site in scene.sites:
            site.stock = {}

    alike_but_for(run, change)


def test_it_does_not_look_ahead_in_a_dark_scene_that_cannot_conceal():
    game = fivegates.load("caves")
    scenes = tuple(replace(it, conceal=None) for it in game.blueprint.scenes)
    blunt = replace(game, blueprint=replace(game.blueprint, scenes=scenes))
    assert played(blunt, "search", 0).digest() == played(game, "careless", 0).digest()


@pytest.mark.parametrize("name", fivegates.catalog.BUILT_IN)
def test_it_plays_any_game_and_can_be_pickled_on_the_way(name):
    game = fivegates.load(name)
    run, bot = game.start(1), game.bot("search", 1)
    while run.outcome is None and run.steps < 12:
        before, twin = run.digest(), pickle.loads(pickle.dumps(bot))
        command = bot.choose(run)
        assert (run.digest(), twin.choose(run)) == (before, command)
        run.step(command)


def test_it_finds_the_way_to_push_a_crate_and_shuns_an_answer_that_loses():
    choices = ", ".join(f'{{ label = "{it}", do = [{{ end = "{it}" }}] }}' for it in ("bad", "won"))
    asking = f'{{ if = "on.crate.plate", ask = "So?", choices = [{choices}] }}'
    game = packed(
        "tale",
        room(
            "@....#", "..c..#", "...p.D", "L....#",
            more='endings.bad = { outcome = "lost", title = "Bad" }\n' + HALL,
            crate='mark = "c", script = [{ move = "this", by = ["ahead"] }]',
            plate='mark = "p", solid = false',
            leave='mark = "L", script = [{ move = "crate", to = "crate" }, { warp = "hall" }]',
            door=f'mark = "D", script = [{asking}]',
        ),
    )  # fmt: skip
    assert {played(game, "search", seed, 400).outcome for seed in range(4)} == {"won"}


def test_of_the_rewards_on_offer_it_keeps_the_one_that_serves_it_in_fights():
    game = packed("campaign", "relics.goose_quilt.on.before_taken = [{ scale = 1 }]")
    run, bot = game.start(1), game.bot("careless", 1)
    while run.scene_type.name != "journey":
        run.step(bot.choose(run))
    run.scene.offers.append(["owls_eye", "goose_quilt"])
    assert bot.choose(run) == "take owls_eye"
    assert game.bot("search", 1).choose(run) == "take goose_quilt"


def test_no_door_of_the_castle_is_a_real_choice():
    """Each leads to the same fights at the same odds, or to a cleared room and no change."""
    run = played(fivegates.load("castle"), "skilled", 0, until=lambda it: len(it.stack) == 1)
    rooms, before = run.game.content.rooms, repr(run.shared)
    fights, returns = set(), set()
    for here, is_cleared in product(rooms, (False, True)):
        for way, beyond in run.game.content.exits(here).items():
            run.scene.room, run.scene.cleared = here, [here, *[beyond] * is_cleared]
            reached = (
                (chance, repr(it.shared), it.score, len(it.stack) > 1 and it.scene.key(it))
                for chance, it, _ in branches(run, lambda it, way=way: it.step(way))
            )
            (returns if is_cleared else fights).add(tuple(reached))
    assert len(fights) == 1 and len(fights.pop()) > 9
    assert returns == {((1, before, run.score, False),)}


@pytest.mark.sweep
def test_it_can_beat_the_dragon_which_the_careless_bot_never_does():
    """It wins about one run in three, so a few seeds could all be lost."""
    game = fivegates.load("dragon")

    def ever_wins(bot, seeds):
        return any(played(game, bot, f"fresh-{seed}").outcome == "won" for seed in range(seeds))

    assert ever_wins("search", 12) and not ever_wins("careless", 100)


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "seeds"), [("party", 2), ("cat", 2), ("caves", 2), ("ferry", 1)])
def test_it_beats_the_careless_bot(name, seeds):
    game, steps = fivegates.load(name), 4000 if name == "ferry" else 20_000

    def record(bot):
        runs = [played(game, bot, seed, steps) for seed in range(seeds)]
        return sum(it.outcome == "won" for it in runs), sum(it.score for it in runs)

    assert record("search") > record("careless")
