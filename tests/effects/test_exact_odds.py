"""Exact odds with statuses, against counts that share no code with the engine."""

from collections import defaultdict
from functools import cache
from itertools import product

import pytest
from playing import packed

from fivegates.rules.actor import actors
from fivegates.scenes.gates.keep.forecast import forecasts

STATUSES = """
statuses.poison = { name = "Poison", turns = 2, on.turn_end = [{ damage = 1 }] }
statuses.stun = { name = "Stun", turns = 1, skips = true }
statuses.maimed = { name = "Maimed", lasts = "run", changes = { attack = -2 } }
"""
POISONS = 'on.dealt = [{ chance = 50, inflict = "poison", to = "other" }]'
STUNS = """on.dealt = [
    { chance = 25, inflict = "stun", to = "other" },
    { chance = 10, inflict = "maimed", to = "other" },
]"""


def swing_out(life, maimed, hits, ours, theirs):
    """The chance of each way to end a fight, as (life, maimed). A weapon is (damage, chance)."""
    ends = defaultdict(float)
    states = {(life, maimed, hits, 0, False, first): 0.5 for first in (True, False)}
    while sum(states.values()) > 1e-14:
        before, states = states, defaultdict(float)
        for state, so_far in before.items():
            for chance, after in one_swing(*state, ours, theirs):
                if after[0] <= 0 or after[2] <= 0:
                    ends[max(after[0], 0), after[1]] += so_far * chance
                else:
                    states[after] += so_far * chance
    return ends


def one_swing(life, maimed, hits, poison, stunned, our_turn, ours, theirs):
    if our_turn:
        lands, left = 0 if stunned else ours[1], hits - (ours[0] - 2 * maimed)
        yield 1 - lands, (life, maimed, hits, poison, False, False)
        for turns in (poison, 2):
            yield lands / 2, (life, maimed, left, turns, False, False)
        return
    rest = hits - bool(poison), max(poison - 1, 0)
    yield 1 - theirs[1], (life, maimed, *rest, False, True)
    for (p, stun), (q, maim) in product(((0.25, True), (0.75, False)), ((0.1, 1), (0.9, 0))):
        yield theirs[1] * p * q, (life - theirs[0], max(maimed, maim), *rest, stun, True)


def test_the_castle_with_poison_a_stun_and_a_wound_that_lasts_from_room_to_room():
    pack = f"""
    hero.hits = 22
    weapons.remove = ["axe", "spear"]
    weapons.sword.{POISONS}
    monsters.remove = ["troll"]
    monster_weapons.remove = ["geff", "beff"]
    monster_weapons.troth.{STUNS}
    """
    game = packed("castle", STATUSES, pack)

    @cache
    def clears(rooms, life, maimed):
        if not (rooms and life):
            return float(life > 0)
        fights = (swing_out(life, maimed, hits, (5, 0.4), (5, 0.5)) for hits in (6, 7))
        return sum(p * clears(rooms - 1, *end) for it in fights for end, p in it.items()) / 2

    exact = game.blueprint.odds(game, {}).facts["win"]["sword"]
    assert exact == pytest.approx(clears(5, 22, 0), abs=1e-9) and 0.01 < exact < 0.5


def test_a_door_of_the_keep():
    porter = "keeps.keep.monsters.porter"
    pack = f"""
    relics.fang = {{ name = "Fang", {POISONS} }}
    {porter}.{STUNS}
    {porter}.weapon.damage = 10
    keeps.keep.styles.sword.riposte = 0
    """
    run = packed("campaign", STATUSES, pack).start(0, practice="keeps.keep", relics="fang")
    keep, number = run.scene, run.scene.doors()[0]
    keep.halls[number].monster = "porter"
    hero, foe = actors(run)[keep.party[0]], keep.monster(run, number)
    hero.abilities = []
    hero.hp, lands = 20, keep.rules(run).monsters["porter"].weapon.chance / 100
    ours, theirs = (keep.damage(run, "sword"), 1), (foe.stats["damage"] - keep.armour(run), lands)
    ends = swing_out(20, 0, foe.hp, ours, theirs)
    shown = forecasts(keep, run, [number], ["sword"])[number]["sword"]
    assert shown.win == pytest.approx(sum(p for (life, _), p in ends.items() if life), abs=1e-9)
    assert shown.loss == pytest.approx(20 - sum(p * life for (life, _), p in ends.items()))
    assert 0.1 < shown.win < 0.99


def test_the_best_play_against_a_dragon_that_can_be_poisoned_and_stunned():
    pack = f"""
    hero = {{ hp = 9, heal = 0, skills = ["bash"], {POISONS} }}
    enemies.dragon.hp = 12
    skills.bash = {{ name = "Bash", cooldown = 2, do = [{{ inflict = "stun" }}] }}
    """
    game = packed("dragon", STATUSES, pack)

    def blow(damage, move, met):
        damage *= {"attack": 1, "force": 2}.get(move, 0)
        return {"attack": damage, "defend": damage // 2}.get(met, damage * 2)

    def ways(state, move):
        life, hits, poison, stunned, cooling = state
        answers = ["none"] if stunned else ["attack", "defend", "force"]
        for answer, takes in product(answers, (True, False)):
            turns = 2 if takes and move in ("attack", "force") else poison
            left = life - blow(3, answer, move), hits - blow(2, move, answer) - bool(turns)
            wait = 2 if move == "bash" else max(cooling - 1, 0)
            yield 0.5 / len(answers), (*left, max(turns - 1, 0), move == "bash", wait)

    states = list(product(range(1, 10), range(1, 13), range(2), (False, True), range(3)))
    wins = dict.fromkeys(states, 0.0)

    def worth(state, move):
        return sum(p * wins.get(it, float(it[0] > 0)) for p, it in ways(state, move))

    gain = 1
    while gain > 1e-12:
        gain = 0
        for state in states:
            moves = ["attack", "defend", "force", "heal", *["bash"] * (not state[4])]
            best = max(worth(state, move) for move in moves)
            gain, wins[state] = max(gain, best - wins[state]), best

    facts = game.blueprint.odds(game, {}).facts
    assert facts["win"]["dragon"] == pytest.approx(wins[9, 12, 0, False, 0], abs=1e-8)
    assert "cast bash" in {it["move"] for it in facts["policy"]["dragon"]}
