import json
import random
from functools import cache

import numpy as np
import pytest
from playing import cli

import fivegates
from fivegates.kernel import markov
from fivegates.kernel.odds import Tree, Unsolvable, branches
from fivegates.lab.batch import Setup, Variant
from fivegates.lab.simulation import Simulation

# The dragon a step from the start, so that every run is one duel from full health.
LAIR = {"rooms": [{"name": "Lair", "card": "lair", "ground": "ash", "map": "@X"}]}
REVIVE = {"name": "Charm", "trigger": "defeated", "effect": "revive", "amount": 6, "role": "taking"}
MEND = {"name": "Mend", "trigger": "turn_end", "effect": "heal", "amount": 2}


def facts(game_id, tweaks=None):
    game = fivegates.load(game_id, tweaks=tweaks)
    return game.blueprint.odds(game, {}).facts


def simulated(game_id, tweaks, runs, **options):
    variant = Variant.of(fivegates.load(game_id, tweaks=tweaks))
    return Simulation([variant], Setup(options)).play(runs)[0].interval(z=3.3)


def test_the_castle_has_its_known_answers():
    found = json.loads(cli("odds", "castle", "--json").stdout)
    assert {key: round(chance, 6) for key, chance in found["win"].items()} == {
        "sword": 0.760034,
        "axe": 0.821140,
        "spear": 0.797359,
    }
    assert len(found["matchups"]) == 27


def test_the_dragon_has_its_known_answers():
    found = facts("dragon")
    assert found["win"] == pytest.approx({"slime": 1, "dragon": 0.651927}, abs=5e-7)
    assert round(found["always"]["dragon"]["force"], 6) == 0.001206
    opening = next(it for it in found["policy"]["dragon"] if (it["hp"], it["enemy_hp"]) == (20, 30))
    assert (opening["move"], opening["win"]) == ("attack", found["win"]["dragon"])


def test_the_best_play_is_shown_as_a_table():
    rows = [line.split() for line in cli("odds", "dragon").stdout.splitlines()]
    assert ["13-30", "14-20", "-", "1-13"] in rows


def test_an_enemys_tells_are_not_silently_left_out():
    with pytest.raises(Unsolvable, match="has tells"):
        facts("dragon", {"enemies.dragon.tells": {"rears": {"line": "It rears.", "force": 1}}})


def test_a_hopeless_duel_is_shown_as_such():
    done = cli(
        "odds",
        "dragon",
        "--tweak=enemies.dragon.damage=99",
        "--tweak=enemies.dragon.habits.defend=0",
    )
    assert ["Dragon", *["0.000000"] * 3] in [line.split() for line in done.stdout.splitlines()]


def test_a_tweaked_castle_agrees_with_a_formula_of_its_own():
    @cache
    def fight(rooms, hits, foe, damage, chance):
        """The chances on the hero's turn and on the monster's, for the axe."""
        lands = (
            room(rooms - 1, hits) if foe <= 4 else fight(rooms, hits, foe - 4, damage, chance)[1]
        )
        hurt = fight(rooms, hits - damage, foe, damage, chance)[0] if hits > damage else 0
        mine = (0.7 * lands + 0.3 * chance * hurt) / (1 - 0.3 * (1 - chance))
        return mine, chance * hurt + (1 - chance) * mine

    def room(rooms, hits):
        if not rooms:
            return 1
        arms = ((5, 0.5), (4, 0.2), (3, 0.35))
        return sum(sum(fight(rooms, hits, foe, *arm)) for foe in (9, 6, 7) for arm in arms) / 18

    tweaks = {"hero.hits": 17, "weapons.axe.chance": 70, "monsters.troll.hits": 9}
    assert facts("castle", tweaks)["win"]["axe"] == pytest.approx(room(5, 17), abs=1e-12)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "abilities",
    [
        {"hero.abilities": [REVIVE]},
        {"monsters.troll.abilities": [MEND], "monsters.belf.abilities": [MEND]},
    ],
)
def test_simulation_agrees_with_the_castles_odds(abilities):
    tweaks = {"hero.hits": 20, **abilities}
    low, high = simulated("castle", tweaks, 700, weapon="sword")
    assert low < facts("castle", tweaks)["win"]["sword"] < high


def test_simulation_agrees_with_the_dragons_odds():
    tweaks = {**LAIR, "enemies.dragon.hp": 14, "hero.hp": 15}
    low, high = simulated("dragon", tweaks, 500)
    assert 0.05 < low < facts("dragon", tweaks)["win"]["dragon"] < high < 0.95


@pytest.mark.parametrize(
    "arguments",
    [
        ("caves",),
        ("castle", "--tweak", "hero.hits=100000"),
        ("dragon", "--tweak", "enemies.dragon.hp=100000"),
    ],
)
def test_too_many_states_point_to_simulate(arguments):
    done = cli("odds", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"fivegates simulate {' '.join(arguments)}" in done.stderr


def test_a_large_game_is_refused_before_any_branch_is_played(monkeypatch):
    monkeypatch.setattr(Tree, "grow", lambda tree, run: pytest.fail("the tree was grown"))
    for game_id, path in (("castle", "hero.hits"), ("dragon", "enemies.dragon.hp")):
        with pytest.raises(Unsolvable):
            facts(game_id, {path: 2000})


def test_a_tree_stops_at_its_limit():
    with pytest.raises(Unsolvable):
        Tree(10).grow(fivegates.load("castle").start(1))


def test_branches_cover_every_roll_and_leave_the_run_alone():
    run = fivegates.load("castle").start(1)
    before = run.digest()

    def roll(run):
        return run.dice.below(3) if run.dice.chance(25) else -run.dice.weighted((0, 1, 2))

    found = {result: chance for chance, _, result in branches(run, roll)}
    assert found == pytest.approx({0: 1 / 12, 1: 1 / 12, 2: 1 / 12, -1: 1 / 4, -2: 1 / 2})
    assert run.digest() == before


def test_stalling_for_ever_is_not_taken_for_the_best_play():
    moves = {"a": {"stall": {"a": 1.0}, "try": {"won": 0.25, "lost": 0.25, "a": 0.5}}}
    solution = markov.solve(moves, lambda end: float(end == "won"))
    assert (solution.best["a"], solution.worth["a"]) == ("try", 0.5)


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_value_iteration_on_tangled_graphs(seed):
    dice, states = random.Random(seed), 12
    chances = np.zeros((states, 2, states + 2))
    for row in chances.reshape(-1, states + 2):
        for target in dice.sample(range(states + 2), dice.randint(1, 3)):
            row[target] = dice.randint(1, 3)
        row /= row.sum()
    moves = {
        state: {
            str(move): {to: chance for to, chance in enumerate(row) if chance}
            for move, row in enumerate(chances[state])
        }
        for state in range(states)
    }
    worth = np.array([0.0] * states + [1, 0])
    for _ in range(3000):
        worth[:states] = (chances @ worth).max(axis=1)
    solution = markov.solve(moves, lambda end: float(end == states))
    assert [solution.worth[it] for it in range(states)] == pytest.approx(worth[:states], abs=1e-6)
