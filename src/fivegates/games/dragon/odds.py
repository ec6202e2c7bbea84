"""The best play against each enemy, and its exact chance of winning."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby
from math import gcd
from typing import Any, NamedTuple

from fivegates.kernel import chains
from fivegates.kernel.answer import Answer, Table
from fivegates.kernel.game import Game
from fivegates.kernel.odds import Tree, expect_branches, winning
from fivegates.kernel.run import Run
from fivegates.rules.actor import actors, enlist
from fivegates.scenes.duel.content import BLOWS, FOE_MOVES, MOVES
from fivegates.scenes.duel.scene import Duel
from fivegates.scenes.walk.content import Road
from fivegates.scenes.walk.scene import Walk


class _Solved(NamedTuple):
    win: float
    always: dict[str, float]
    """The chance of one who plays the same blow every turn."""
    policy: list[dict[str, Any]]


def answer(game: Game, options: Mapping[str, object]) -> Answer:
    road: Road = game.content
    duels = {kind: _meet(game.start(0, **options), road, kind) for kind in road.enemies}
    expect_branches(max(_likely_branches(*duel) for duel in duels.values()))
    solved = {kind: _solve(*duel) for kind, duel in duels.items()}
    names = {move: game.text(f"duel.{move}") for move in MOVES}
    chances = Table(
        "Chance of winning a duel from full health",
        ("enemy", "best play", *(f"always {names[blow]}" for blow in BLOWS)),
        [
            (road.enemies[kind].name, *(f"{p:.6f}" for p in (it.win, *it.always.values())))
            for kind, it in solved.items()
        ],
    )
    return Answer(
        {
            fact: {kind: getattr(it, fact) for kind, it in solved.items()}
            for fact in _Solved._fields
        },
        [chances, *(_advice(road.enemies[kind].name, it, names) for kind, it in solved.items())],
    )


def _meet(run: Run, road: Road, kind: str) -> tuple[Duel, Run]:
    walk = run.stack[0]
    assert isinstance(walk, Walk)
    foe = enlist(run, road.enemies[kind].actor(f"{kind}-0", kind))
    duel = Duel(walk.hero, foe.id, "", road.rooms[0].card, table="multipliers")
    run.follow(duel)
    return duel, run


def _likely_branches(duel: Duel, run: Run) -> int:
    """Every pair of moves, at each HP of the hero's and each that blows can leave the foe."""
    (hero, foe), rules = duel.fighters(run), duel.multipliers(run)
    dealt = (rules.dealt(hero.stats["damage"], a, b) for a in BLOWS for b in FOE_MOVES)
    return hero.hp * (foe.hp // gcd(*dealt)) * len(MOVES) * len(FOE_MOVES)


def _solve(duel: Duel, run: Run) -> _Solved:
    hero, tree, pairing = actors(run)[duel.hero], Tree(), duel.pairing(run)
    # A hero can arrive hurt, so the policy covers every HP. The last grown is full health.
    for hp in range(1, hero.max_hp + 1):
        hero.hp = hp
        start = tree.grow(run)
    best = tree.solve()
    states: list[Any] = list(tree.moves)
    policy = [
        {"hp": state[1], "enemy_hp": state[2], "move": best.best[state], "win": best.worth[state]}
        for state in states
        if (state[0], state[3]) == ("choosing", pairing)
    ]
    policy.sort(key=lambda row: (-row["enemy_hp"], row["hp"]))
    return _Solved(best.worth[start], {it: _always(tree, it, start) for it in BLOWS}, policy)


def _always(tree: Tree, move: str, start: Hashable) -> float:
    narrowed = {
        state: {move: commands[move]} if move in commands else commands
        for state, commands in tree.moves.items()
    }
    return chains.solve(narrowed, winning).worth[start]


def _advice(enemy: str, solved: _Solved, names: Mapping[Any, str]) -> Table:
    """A row for each run of the enemy's HP that calls for the same play."""
    used = [move for move in MOVES if any(row["move"] == move for row in solved.policy)]
    cells = {}
    for enemy_hp, group in groupby(solved.policy, lambda row: row["enemy_hp"]):
        hopeful = [row for row in group if row["win"] > 0]
        cells[enemy_hp] = [
            _ranges([row["hp"] for row in hopeful if row["move"] == it]) for it in used
        ]
    rows = []
    for advice, alike in groupby(cells, cells.__getitem__):
        rows.append((_ranges(sorted(alike)), *advice))
    return Table(
        f"Best move against the {enemy}, by your HP",
        ("its HP", *(names[move] for move in used)),
        rows,
    )


def _ranges(numbers: Sequence[int]) -> str:
    """1, 2, 3 and 7 as `1-3, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs) or "-"
