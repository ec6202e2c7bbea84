"""How high a count must be followed. A count at its ceiling stands for every higher one too."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator

from fivegates.rules.effects.expressions import Expression
from fivegates.story.compiled import CompiledStep, CompiledStory
from fivegates.story.step import GOLD
from fivegates.story.verbs import Give, Gold, Set, Take
from fivegates.tale import verbs
from fivegates.tale.proof.relevance import Relevance


class Ceilings:
    """Of each count that is only compared with plain numbers and changed by plain amounts."""

    def __init__(self, relevance: Relevance, first: dict[str, int], care: int = 0) -> None:
        """`first` has every count's value at the start. More `care` raises the ceilings."""
        self._book, self._tale = relevance.scripts.book, relevance.scripts.tale
        self._facts, self._sellable = relevance.facts, relevance.scripts.sellable
        self.tested = dict.fromkeys(first, 0)
        """The largest number that each is compared with. Above that, all values test alike."""
        self._costs: dict[str, Counter[str]] = {}
        self._resets: dict[str, set[str]] = {}
        spent, gained, open_ended = Counter[str](), Counter(first), set[str]()
        uses = Counter(line for each in relevance.lines.values() for line in each)
        for line, times in (uses + Counter([self._book.top])).items():
            for fact, change in self._changes(line):
                if change is None:
                    open_ended.add(fact)
                elif change < 0:
                    if not isinstance(line.step, verbs.Inn | verbs.Shop):
                        self._costs.setdefault(line.path, Counter())[fact] -= change
                    spent[fact] -= change * times
                else:
                    gained[fact] += change * times
        for entry, lines in relevance.lines.items():
            open_ended.update(GOLD for it in lines if it.effect_step and GOLD in entry.writes[it])
        for fact in relevance.losable:
            spent[fact] += 1
        spent[GOLD] += 1  # For a theft.
        self.tops = {
            fact: tested + spent[fact] + 1 for fact, tested in self.tested.items()
            if fact not in open_ended
        }  # fmt: skip
        if any(it.startswith("has.") for it in open_ended & first.keys()):
            # Gold that merely starts above its ceiling would buy such an item without end.
            care = max(care, 1)
        for fact, top in self.tops.items() if care else ():
            self.tops[fact] = (top + max(gained[fact], 0)) * care**2

    def cost(self, fact: str, paths: Iterable[str]) -> int:
        """The most that these steps take away, but for what is paid while one waits."""
        return sum(self._costs[it][fact] for it in paths if it in self._costs)

    def is_reset(self, fact: str, paths: Iterable[str]) -> bool:
        return any(fact in self._resets.get(it, ()) for it in paths)

    def _changes(self, line: CompiledStep) -> Iterator[tuple[str, int | None]]:
        """None for a use that no ceiling fits. Notes comparisons and resets on the way."""
        step = line.step
        for key, expression in line.values.items():
            assigned = key.removeprefix("set.") if key.startswith("set.") else ""
            if isinstance(step, Set) and assigned and assigned not in self._facts:
                continue
            uses = list(_uses(self._book, expression, assigned))
            if assigned and not any(use == "changed" for _, use, _ in uses):
                self._resets.setdefault(line.path, set()).add(assigned)
            for fact, use, size in uses:
                if use != "compared":
                    yield fact, size if use == "changed" else None
                elif fact in self.tested:
                    self.tested[fact] = max(self.tested[fact], size)
        if isinstance(step, Take):
            count = line.values["count"].constant
            yield f"has.{step.take}", count and -max(count, 0)
        elif isinstance(step, Give):
            yield f"has.{step.give}", max(line.values["count"].constant or 0, 0)
        elif isinstance(step, Gold):
            yield GOLD, line.values["gold"].constant
        elif isinstance(step, verbs.Inn):
            yield GOLD, -step.inn
        elif isinstance(step, verbs.Shop):
            yield from ((GOLD, -self._tale.all_items[key].price) for key in step.shop)
            yield from ((f"has.{key}", -1) for key in self._sellable if step.buys)
        elif isinstance(step, verbs.Fight):
            yield GOLD, sum(self._tale.monsters[key].gold for key in step.monsters)


def _uses(
    book: CompiledStory, expression: Expression, assigned: str
) -> Iterator[tuple[str, str, int]]:
    if not expression.names:
        return
    root = ast.parse(expression.text, mode="eval").body
    if isinstance(root, ast.BinOp) and isinstance(root.op, ast.Add | ast.Sub):
        sides = {ast.unparse(root.left): root.right}
        sides |= {ast.unparse(root.right): root.left} if isinstance(root.op, ast.Add) else {}
        if assigned in sides and (size := _number(sides[assigned])) is not None:
            yield assigned, "changed", size if isinstance(root.op, ast.Add) else -size
            return
    yield from _compared(book, root)


def _compared(
    book: CompiledStory, node: ast.AST, bounds: list[int | None] | None = None
) -> Iterator[tuple[str, str, int]]:
    if isinstance(node, ast.Name | ast.Attribute):
        plain = bounds is not None and bounds.count(None) == 1
        size = max(abs(it or 0) for it in bounds or [0])
        for fact in book.names.facts(ast.unparse(node)):
            yield fact, "compared" if plain else "other", size
    elif isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        for side in sides:
            yield from _compared(book, side, list(map(_number, sides)))
    else:
        for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
            yield from _compared(book, child)


def _number(node: ast.expr) -> int | None:
    try:
        return int(ast.literal_eval(node))
    except ValueError:
        return None
