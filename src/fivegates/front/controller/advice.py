"""The exact odds of the fight on screen, and its best move, for any scene that can be solved."""

from fivegates.kernel import markov, odds
from fivegates.kernel.run import Run
from fivegates.kernel.text import Text
from fivegates.kernel.view import View

# About a second's work: the player is waiting.
_MOST_BRANCHES = 40_000


class Advice:
    def __init__(self) -> None:
        self._scene: object = None
        self._solution: markov.Solution | None = None

    def line(self, run: Run, view: View, text: Text) -> str:
        key = run.scene.key(run)
        if key is None:
            return ""
        known = self._solution is None or key in self._solution.best
        if run.scene is not self._scene or not known:
            self._scene, self._solution = run.scene, _solved(run)
        if self._solution is None:
            return text("front.odds_too_many")
        line = text("front.odds", chance=odds.percent(self._solution.worth[key]))
        if view.menu and len(run.commands()) > 1:
            best = self._solution.best[key]
            labels = {choice.command: choice.label for choice in view.menu.choices}
            line += " " + text("front.best_move", move=labels.get(best, best))
        return line


def _solved(run: Run) -> markov.Solution | None:
    tree = odds.Tree(_MOST_BRANCHES)
    try:
        tree.grow(run)
    except odds.Unsolvable:
        return None
    return tree.solve()
