"""What may or may not happen to a count besides what steps do: loot, theft, drinking and trade."""

from collections.abc import Iterator

from fivegates.kernel.game import Game
from fivegates.rules.effects.records import Rewarding, Source
from fivegates.story.compiled import CompiledStep
from fivegates.story.step import GOLD
from fivegates.tale import verbs
from fivegates.tale.proof.relevance import Relevance


class SideEffects:
    def __init__(self, game: Game, relevance: Relevance) -> None:
        self._facts, self._scripts = relevance.facts, relevance.scripts
        tale, rulebook = self._scripts.tale, game.rulebook
        self._potions = [
            f"has.{key}"
            for key, it in tale.all_items.items()
            if it.shelf == "potions" and f"has.{key}" in self._facts
        ]
        sources = rulebook.all_of(Source) if GOLD in self._facts else ()
        self._meddlers = [
            it
            for it in sources
            if it.has_effects
            if "gold" in getattr(it, "cost", ())
            or any(step.verb.name in ("gold", "steal") for step in rulebook.of(it).steps)
        ]
        self._has_tolls = any(
            step.verb.name == "gold"
            for it in rulebook.all_of(Rewarding)
            if it.reward
            for step in rulebook.of(it).do
        )
        self.doubts = {
            f"items.{key}": "drinking it changes gold, which an ending depends on"
            for key, item in tale.all_items.items()
            if item.shelf == "potions" and any(it is item for it in self._meddlers)
        }

    def during(self, line: CompiledStep) -> Iterator[tuple[str, int]]:
        """The changes that may come, each any number of times, while a step waits."""
        step, tale = line.step, self._scripts.tale
        if isinstance(step, verbs.Fight):
            yield from ((fact, -1) for fact in self._potions)
            if str(step.fight).startswith("deeps."):
                yield from ((fact, 1) for fact in self._potions)
            if self._meddlers or not step.monsters:
                yield GOLD, 1
            has_thieves = str(step.fight).startswith("vaults.")
            if self._meddlers or has_thieves or (self._has_tolls and not step.monsters):
                yield GOLD, -1
        elif isinstance(step, verbs.Shop):
            for item in map(tale.all_items.__getitem__, step.shop):
                if item.level > tale.start.level or item.spell:
                    yield GOLD, -item.price
            for key in self._scripts.sellable if step.buys else ():
                if f"has.{key}" not in self._facts:
                    yield GOLD, tale.all_items[key].price * tale.market.resale // 100
