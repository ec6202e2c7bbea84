"""The best play in a graph of choices and chances, loops included.

States that can lead back to one another are solved together as linear equations, so a fight that
could last for ever takes no longer to solve than one that cannot. Never ending is worth 0.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

Leads = dict[Hashable, float]
Moves = dict[Hashable, dict[str, Leads]]
"""For each state and command, the chance of each state that follows. Others are ends."""

# Smaller gains are rounding, and switching on them could go round for ever.
_GAIN = 1e-12


class Solution(NamedTuple):
    worth: dict[Hashable, float]
    best: dict[Hashable, str]

    def of(self, leads: Leads) -> float:
        return sum(chance * self.worth[state] for state, chance in leads.items())


def solve(moves: Moves, worth_of_end: Callable[[Any], float]) -> Solution:
    solution = Solution({}, {})
    for commands in moves.values():
        for leads in commands.values():
            for state in leads:
                if state not in moves and state not in solution.worth:
                    solution.worth[state] = worth_of_end(state)
    for loop in _loops(moves):
        _improve(loop, moves, solution)
    return solution


def _improve(loop: list[Hashable], moves: Moves, solution: Solution) -> None:
    """Policy iteration. Switching only for a real gain keeps a stalling move from tying in."""
    for state in loop:
        solution.best[state] = next(iter(moves[state]))
    improved = True
    while improved:
        _evaluate({state: moves[state][solution.best[state]] for state in loop}, solution.worth)
        improved = False
        for state in loop:
            if len(moves[state]) > 1:
                worths = {command: solution.of(leads) for command, leads in moves[state].items()}
                best = max(worths, key=worths.__getitem__)
                if worths[best] > worths[solution.best[state]] + _GAIN:
                    solution.best[state], improved = best, True


def _evaluate(chain: dict[Hashable, Leads], worth: dict[Hashable, float]) -> None:
    """Gaussian elimination on sparse rows: worth = gained + the sum of chance × worth."""
    rows: dict[Hashable, Leads] = {}
    gained: dict[Hashable, float] = {}
    users: dict[Hashable, dict[Hashable, None]] = {state: {} for state in chain}
    for state, leads in chain.items():
        rows[state] = {other: chance for other, chance in leads.items() if other in chain}
        gained[state] = sum(p * worth[other] for other, p in leads.items() if other not in chain)
        for other in rows[state]:
            users[other][state] = None
    for state, row in rows.items():
        leaves = 1 - row.pop(state, 0.0)
        scale = 1 / leaves if leaves > _GAIN else 0.0
        gained[state] *= scale
        for other in row:
            row[other] *= scale
            del users[other][state]
        for user in users[state]:
            share = rows[user].pop(state, 0.0)
            if user != state:
                gained[user] += share * gained[state]
                for other, chance in row.items():
                    rows[user][other] = rows[user].get(other, 0.0) + share * chance
                    users[other][user] = None
    for state in reversed(rows):
        worth[state] = gained[state] + sum(p * worth[other] for other, p in rows[state].items())


def _loops(moves: Moves) -> Iterator[list[Hashable]]:
    """Tarjan's strongly connected components, each after all that it can lead to."""

    def onward(state: Hashable) -> Iterator[Hashable]:
        return (other for leads in moves[state].values() for other in leads if other in moves)

    settled = len(moves)
    low: dict[Hashable, int] = {}
    trail: list[Hashable] = []
    for root in moves:
        if root in low:
            continue
        low[root] = 0
        trail.append(root)
        path = [(root, 0, onward(root))]
        while path:
            state, depth, others = path[-1]
            for other in others:
                if other not in low:
                    low[other] = len(trail)
                    path.append((other, len(trail), onward(other)))
                    trail.append(other)
                    break
                low[state] = min(low[state], low[other])
            else:
                path.pop()
                if low[state] < depth:
                    low[path[-1][0]] = min(low[path[-1][0]], low[state])
                    continue
                loop = trail[depth:]
                del trail[depth:]
                low.update(dict.fromkeys(loop, settled))
                yield loop
