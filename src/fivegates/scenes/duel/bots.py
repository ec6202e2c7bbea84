from collections.abc import Hashable
from functools import lru_cache

from fivegates.kernel.bots import Bot
from fivegates.kernel.game import Game
from fivegates.kernel.odds import End, Tree, Unsolvable
from fivegates.kernel.run import Run
from fivegates.scenes.duel.content import FOE_MOVES, MOVES, Move
from fivegates.scenes.duel.scene import CONTINUE, HEALS, Duel

Policy = dict[Hashable, str]

# About a second of work. A larger duel is played by rule of thumb.
_MOST_BRANCHES = 40_000
# Too little to trade against the chance of winning; among equal moves, it keeps the hero whole.
_WORTH_OF_A_HIT_POINT = 1e-8
# A well-read duel costs about this much of the foe's blow for each of the hero's that lands.
_RATE_OF_EXCHANGE = 0.5
# A heal that is kept can still be used on a safer turn.
_WORTH_OF_A_KEPT_HEAL = 0.6
# What a pose suggests of `FOE_MOVES` before its tell is known. Liars count on it.
_AT_FACE_VALUE = {"idle": [4, 1, 1], "brace": [1, 4, 1], "attack": [1, 1, 4]}


def careless(scene: Duel, run: Run, bot: Bot) -> str:
    """Always attacks."""
    return "attack" if scene.page == "choosing" else CONTINUE


def skilled(scene: Duel, run: Run, bot: Bot) -> str:
    """Plays the solved duel: the best chance to win, and then the most HP left."""
    if scene.page != "choosing":
        return CONTINUE
    if scene.script or HEALS in scene.fighters(run)[0].stats:
        moves = [move for move in MOVES if move in scene.commands(run)]
        return max(moves, key=lambda move: _promise(scene, run, move))
    return _policy(scene, run).get(scene.key(run)) or _rule_of_thumb(scene, run)


def _promise(scene: Duel, run: Run, move: Move) -> float:
    """The life that a move saves, looking one turn ahead. Solving would cost far more."""
    (hero, foe), rules = scene.fighters(run), scene.multipliers(run)
    price = _RATE_OF_EXCHANGE * foe.stats["damage"] / max(hero.stats["damage"], 1)
    healed = min(hero.stats["heal"], hero.max_hp - hero.hp) if move == "heal" else 0
    kept = _WORTH_OF_A_KEPT_HEAL * hero.stats["heal"] if move == "heal" else 0
    tell, total = scene.shown(run), 0.0
    guess = (
        _AT_FACE_VALUE[tell.pose]
        if tell and not scene.knows(run, scene.tell)
        else scene.expected(run)
    )
    for answer, weight in zip(FOE_MOVES, guess, strict=True):
        dealt = min(rules.dealt(hero.stats["damage"], move, answer), foe.hp)
        taken = rules.dealt(scene.foe_damage(run), answer, move)
        death = hero.max_hp if taken >= hero.hp + healed else 0
        total += weight * (dealt * price + healed - kept - taken - death)
    return total


@lru_cache(maxsize=4)
def _policies(game: Game) -> dict[Hashable, Policy]:
    """By pairing of fighters. Each is solved from full health, so no run depends on another."""
    return {}


def _policy(scene: Duel, run: Run) -> Policy:
    known, pairing = _policies(run.game), scene.pairing(run)
    if pairing not in known:
        hopeless = _likely_branches(scene, run) > _MOST_BRANCHES
        known[pairing] = {} if hopeless else _solve(scene, run.game.thaw(run.snapshot()))
    return known[pairing]


def _likely_branches(scene: Duel, run: Run) -> int:
    """A low estimate: each move, at each HP of the hero, after each blow that the foe can take."""
    hero, foe = scene.fighters(run)
    blows = foe.max_hp // hero.stats["damage"] if hero.stats["damage"] else 0
    return len(MOVES) * hero.max_hp * max(blows, 1)


def _solve(scene: Duel, spare: Run) -> Policy:
    hero, foe = scene.fighters(spare)
    foe.hp = foe.max_hp
    tree = Tree(_MOST_BRANCHES)
    try:
        for hp in range(hero.max_hp, 0, -1):
            hero.hp = hp
            tree.grow(spare)
    except Unsolvable:
        return {}
    return tree.solve(_worth).best


def _worth(end: End) -> float:
    left = int(dict(end.values)["left"])
    return (end.result == "won") + left * _WORTH_OF_A_HIT_POINT


def _rule_of_thumb(scene: Duel, run: Run) -> str:
    """Heals while that is still safe and gains something; otherwise hits as hard as is safe."""
    (hero, foe), rules = scene.fighters(run), scene.multipliers(run)
    worst = rules.dealt(foe.stats["damage"], "force", "force")
    usual = (worst + rules.dealt(foe.stats["damage"], "attack", "heal")) // 3
    gain = min(hero.stats["heal"], hero.max_hp - hero.hp)
    if hero.hp > worst:
        return "force"
    return "heal" if gain > usual else "attack"
