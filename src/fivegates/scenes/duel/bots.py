from collections.abc import Hashable
from functools import lru_cache

from fivegates.kernel.bots import Bot
from fivegates.kernel.game import Game
from fivegates.kernel.odds import End, Tree, Unsolvable
from fivegates.kernel.run import Run
from fivegates.rules.effects import forecast, skills
from fivegates.scenes.duel.content import FOE_MOVES, MOVES, Act, Move
from fivegates.scenes.duel.scene import CONTINUE, Duel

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
    return scene.commands(run)[0]


def skilled(scene: Duel, run: Run, bot: Bot) -> str:
    """Plays the solved duel, for the best chance to win and then the most HP left, if it can."""
    commands, both = scene.commands(run), scene.fighters(run)
    if CONTINUE in commands:
        return CONTINUE
    classic = scene.kit.heals is None and not scene.opponent(run).tells
    solvable = classic and not any(it.intent or skills.known(run, it) for it in both)
    if solvable and (solved := _policy(scene, run).get(scene.key(run))):
        return solved
    tell, guess = scene.shown(run), scene.expected(run)
    if tell and not scene.knows(run, scene.tell):
        guess = dict(zip(FOE_MOVES, _AT_FACE_VALUE[tell.pose], strict=True))
    moves = [move for move in MOVES if move in commands]
    plain = _rule_of_thumb(scene, run) if classic else _most_promising(scene, run, moves, guess)
    return _better_skill(scene, run, plain, guess) or plain


def _rule_of_thumb(scene: Duel, run: Run) -> Move:
    """Hits as hard as is safe, and otherwise heals if that gains something."""
    (hero, foe), rules = scene.fighters(run), scene.multipliers(run)
    worst = rules.dealt(scene.damage(run, foe), "force", "force")
    usual = (worst + rules.dealt(scene.damage(run, foe), "attack", "heal")) // 3
    if hero.hp > worst:
        return "force"
    return "heal" if min(scene.kit.heal, hero.max_hp - hero.hp) > usual else "attack"


def _price(scene: Duel, run: Run) -> float:
    """Of a point of the foe's life, in the hero's."""
    hero, foe = scene.fighters(run)
    return _RATE_OF_EXCHANGE * scene.damage(run, foe) / scene.damage(run, hero)


def _most_promising(scene: Duel, run: Run, moves: list[Move], guess: dict[Act, int]) -> Move:
    """By the life that each saves, looking one turn ahead. Solving would cost far more."""
    (hero, foe), rules = scene.fighters(run), scene.multipliers(run)
    damage, theirs, price = scene.damage(run, hero), scene.foe_damage(run), _price(scene, run)

    def promise(move: Move) -> float:
        heal = scene.kit.heal * (move == "heal")
        healed, kept = min(heal, hero.max_hp - hero.hp), _WORTH_OF_A_KEPT_HEAL * heal
        total = 0.0
        for answer, weight in guess.items():
            dealt = min(rules.dealt(damage, move, answer), foe.hp)
            taken = rules.dealt(theirs, answer, move)
            death = hero.max_hp if taken >= hero.hp + healed else 0
            total += weight * (dealt * price + healed - kept - taken - death)
        return total

    return max(moves, key=promise)


def _better_skill(scene: Duel, run: Run, plain: Act, guess: dict[Act, int]) -> str:
    """The best of the hero's skills, if a whole turn with it is forecast to go better."""
    (hero, foe), casts = scene.fighters(run), scene.casts(run)
    if not (best := forecast.best_skill(run, hero, skills.known(run, hero).values())):
        return ""
    command = next(key for key, it in casts.items() if it[0] is best[1] and it[1] is best[2])
    now, price = forecast.advantage(run, hero), _price(scene, run)

    def worth(move: Act) -> float:
        total = 0.0
        for answer, weight in guess.items():
            turn = scene.trial(move, answer, casts[command] if move == "cast" else None)
            reached = forecast.futures(run, [turn])
            total += weight * (forecast.mean_advantage(reached, hero) - now)
            # That counts both lives alike, and a death for little.
            for chance, after in reached:
                dealt = foe.hp - forecast.find(after, foe).hp
                fell = not forecast.find(after, hero).hp
                total -= weight * chance * (dealt * (1 - price) + fell * hero.max_hp)
        return total

    return command if worth("cast") > worth(plain) else ""


@lru_cache(maxsize=4)
def _policies(game: Game) -> dict[Hashable, Policy]:
    """By pairing of fighters. Each is solved from full health, so no run depends on another."""
    return {}


def _policy(scene: Duel, run: Run) -> Policy:
    known, pairing = _policies(run.game), scene.pairing(run)
    if pairing not in known:
        known[pairing] = _solve(scene, run.game.thaw(run.snapshot()))
    return known[pairing]


def _solve(scene: Duel, spare: Run) -> Policy:
    hero, foe = scene.fighters(spare)
    # A low estimate: each move, at each HP of the hero, after each blow that the foe can take.
    if len(MOVES) * hero.max_hp * max(foe.max_hp // scene.damage(spare, hero), 1) > _MOST_BRANCHES:
        return {}
    foe.hp, tree = foe.max_hp, Tree(_MOST_BRANCHES)
    try:
        for hp in range(hero.max_hp, 0, -1):
            hero.hp = hp
            tree.grow(spare)
    except Unsolvable:
        return {}
    return tree.solve(_worth).best


def _worth(end: End) -> float:
    return (end.result == "won") + int(dict(end.values)["left"]) * _WORTH_OF_A_HIT_POINT
