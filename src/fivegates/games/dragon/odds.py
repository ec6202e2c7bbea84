"""The best play against each enemy, and its exact chance of winning."""

from collections.abc import Mapping, Sequence
from itertools import groupby, product
from math import gcd
from typing import Any, NamedTuple

from fivegates.kernel import markov
from fivegates.kernel.answer import Answer, Table
from fivegates.kernel.game import Game
from fivegates.kernel.odds import Tree, Unsolvable, expect_branches, winning
from fivegates.kernel.run import Run
from fivegates.scenes.duel.content import BLOWS, FOE_MOVES, MOVES
from fivegates.scenes.duel.scene import Duel
from fivegates.scenes.walk.content import Route
from fivegates.scenes.walk.scene import Foe, Walk


class _Solved(NamedTuple):
    win: float
    always: dict[str, float]
    """The chance of one who plays the same blow every turn."""
    policy: list[dict[str, Any]]


def answer(game: Game, options: Mapping[str, object]) -> Answer:
    road: Route = game.content
    duels = {kind: _meet(game.start(0, **options), kind) for kind in road.enemies}
    expect_branches(max(_likely_branches(*duel) for duel in duels.values()))
    solved = {kind: _solve(*duel) for kind, duel in duels.items()}
    names: dict[str, str] = {move: game.text(f"duel.{move}") for move in MOVES}
    names |= {f"cast {key}": it.name for key, it in game.rulebook.tables.skills.items()}
    chances = Table(
        "Chance of winning a duel from full health",
        ("enemy", "best play", *(f"always {names[blow]}" for blow in BLOWS)),
        [
            (road.enemies[kind].name, *(f"{p:.6f}" for p in (it.win, *it.always.values())))
            for kind, it in solved.items()
        ],
    )
    advice = [_advice(road.enemies[kind].name, it.policy, names) for kind, it in solved.items()]
    facts = {
        fact: {kind: getattr(it, fact) for kind, it in solved.items()} for fact in _Solved._fields
    }
    return Answer(facts, [chances, *(table for table in advice if table.rows)])


def _meet(run: Run, kind: str) -> tuple[Duel, Run]:
    """A duel that has yet to be entered, since its opening may roll dice too."""
    walk, road = run.stack[0], run.game.content
    assert isinstance(walk, Walk)
    if road.enemies[kind].tells:
        raise Unsolvable(f"The enemy {kind!r} has tells, and such duels have no exact odds.")
    run.stack[1:] = [duel := walk.duel(run, road, Foe(f"{kind}-1", kind, walk.at))]
    return duel, run


def _likely_branches(duel: Duel, run: Run) -> int:
    """Every pair of moves, at each HP of the hero's and each that blows can leave the foe."""
    (hero, foe), rules = duel.fighters(run), duel.multipliers(run)
    dealt = (rules.dealt(duel.damage(run, hero), a, b) for a in BLOWS for b in FOE_MOVES)
    return hero.hp * (foe.hp // gcd(*dealt)) * len(MOVES) * len(FOE_MOVES)


def _solve(duel: Duel, run: Run) -> _Solved:
    (hero, foe), tree = duel.fighters(run), Tree()
    start = tree.begin(run)
    duel.enter(run)
    # A hero can arrive hurt, so the policy covers every HP.
    for hp in range(1, hero.max_hp + 1):
        hero.hp = hp
        tree.grow(run)
    best, policy = tree.solve(), []
    for pair in product(range(foe.max_hp, 0, -1), range(1, hero.max_hp + 1)):
        foe.hp, hero.hp = pair
        if (state := duel.key(run)) in best.best:
            move, win = best.best[state], best.worth[state]
            policy.append({"hp": hero.hp, "enemy_hp": foe.hp, "move": move, "win": win})
    return _Solved(best.worth[start], {it: _always(tree, it).worth[start] for it in BLOWS}, policy)


def _always(tree: Tree, move: str) -> markov.Solution:
    narrowed = {
        state: {move: commands[move]} if move in commands else commands
        for state, commands in tree.moves.items()
    }
    return markov.solve(narrowed, winning)


def _advice(enemy: str, policy: list[dict[str, Any]], names: Mapping[str, str]) -> Table:
    """A row for each run of the enemy's HP that is played alike. Lost causes are left out."""
    hopeful = [row for row in policy if row["win"] > 0]
    used = [move for move in names if any(row["move"] == move for row in hopeful)]
    cells = {}
    for enemy_hp, group in groupby(hopeful, lambda row: row["enemy_hp"]):
        moves = {row["hp"]: row["move"] for row in group}
        cells[enemy_hp] = [_ranges([hp for hp in moves if moves[hp] == it]) for it in used]
    rows = [(_ranges(sorted(hps)), *play) for play, hps in groupby(cells, cells.__getitem__)]
    headings = ("its HP", *(names[move] for move in used))
    return Table(f"Best move against the {enemy}, by your HP", headings, rows)


def _ranges(numbers: Sequence[int]) -> str:
    """1, 2, 3 and 7 as `1-3, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs) or "-"
