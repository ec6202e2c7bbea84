"""The names that a story adds to expressions, and the facts that each reads."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from fivegates.kernel.errors import suggestion
from fivegates.rules.effects.expressions import BadExpression, Term
from fivegates.rules.effects.names import known_id
from fivegates.story import party
from fivegates.story.step import FIGURES, GOLD

if TYPE_CHECKING:
    from fivegates.story.content import Story


class Names:
    def __init__(self, story: Story, ids: dict[str, Collection[str]]) -> None:
        self._story, self._ids = story, ids
        self._facts: dict[str, list[str]] = {}

    def facts(self, name: str) -> list[str]:
        """Of a name that has been compiled."""
        return self._facts.get(name, [GOLD if name.endswith(".gold") else FIGURES])

    def term(self, name: str) -> Term:
        term, self._facts[name] = self._meaning(name)
        return term

    def _meaning(self, name: str) -> tuple[Term, list[str]]:
        story, ids = self._story, self._ids
        match name.split("."):
            case [_] if name in story.vars:
                first = story.vars[name]
                return Term(lambda it: it.scene.vars.get(name, first), type(first)), [name]
            case ["has", word]:
                item = known_id(word, ids["item"], "item")
                return Term(lambda it: party.held(it.members, item), int), [f"has.{item}"]
            case ["party", word]:
                key = known_id(word, ids["member"], "hero or companion")
                return Term(lambda it: key in it.scene.party, bool), [f"party.{key}"]
            case ["quest", word]:
                key = known_id(word, story.quests, "quest")
                return Term(lambda it: key in it.scene.quests, bool), [f"quest.{key}"]
            case ["quest", word, last]:
                key = known_id(word, story.quests, "quest")
                stage = known_id(last, story.quests[key].all_stages, "stage")
                return Term(lambda it: it.scene.quests.get(key) == stage, bool), [f"quest.{key}"]
        if own := story.term(name, ids):
            return own
        if "." in name:
            kinds = ["has.ITEM", "party.ID", "quest.ID", "quest.ID.STAGE", "self.gold"]
            raise BadExpression(f"unknown name `{name}`. {suggestion(name, kinds)}")
        mend = "Write `self.gold`." if name == "gold" else suggestion(name, story.vars)
        raise BadExpression(f"`{name}` is not declared under [vars]. {mend}".strip())
