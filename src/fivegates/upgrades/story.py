"""A journey's choices: format 1 had a field for each thing that one could do, and flags."""

import keyword
import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Count, Id, Percent, Record
from fivegates.kernel.text import PLACEHOLDER
from fivegates.packs.tree import Tree

CHOICES = "story.nodes.*.choices.*"
_TAKEN = (
    "self", "target", "other", "blow", "status", "gained", "has", "quest", "party", "map", "on",
    "facing", "true", "false", "min", "max", "abs", "leader",
)  # fmt: skip


class Price(Record, frozen=True):
    gold: Count = 0
    life: Percent = 0
    full_life: Count = 0
    night: Count = 0

    def steps(self) -> Iterator[Tree]:
        amounts = {"gold": -self.gold, "life": -self.life, "grow": -self.full_life}
        yield from ({verb: it} for verb, it in (amounts | {"night": self.night}).items() if it)


class Reward(Record, frozen=True):
    gold: Count = 0
    life: Percent = 0
    full_life: Count = 0
    strength: Count = 0
    experience: Count = 0
    night: Count = 0
    items: tuple[str, ...] = ()
    relic: str = ""
    relics: Annotated[int, Meta(ge=0, le=6)] = 0
    companion: str = ""
    flags: tuple[Id, ...] = ()
    map: bool = False
    gate: bool = False

    def steps(self) -> Iterator[Tree]:
        """In the order in which they were given."""
        given: list[tuple[str, object]] = [
            ("gate", self.gate), ("gold", self.gold), ("grow", self.full_life),
            ("strength", self.strength), *(("give", it) for it in self.items),
            ("join", self.companion), ("experience", self.experience), ("life", self.life),
            ("night", -self.night), ("set", dict.fromkeys(map(variable, self.flags), True)),
            ("reveal", self.map), ("relic", self.relic), ("relics", self.relics),
        ]  # fmt: skip
        return ({verb: value} for verb, value in given if value)


class Choice(Record, frozen=True):
    needs: tuple[Id, ...] = ()
    unless: tuple[Id, ...] = ()
    fight: str = ""
    luck: Percent = 100
    gain: Reward = Reward()
    prize: Reward = Reward()
    told: str = ""
    loss: Price = Price()
    told_loss: str = ""
    shop: bool = False
    then: str = ""
    ending: Literal["", "won", "lost"] = ""
    ending_card: str = ""

    def rewards(self) -> list[Tree]:
        """The steps up to the last that needs no relic to have been picked."""
        steps: list[Tree] = [{"fight": self.fight}] if self.fight else []
        gain = [*_told(self.told), *self.gain.steps()]
        loss = [*_told(self.told_loss), *self.loss.steps()]
        if self.luck == 100:
            steps += gain
        else:
            # A chance of nothing rolled the dice all the same.
            gamble = {"chance": self.luck or "self.level * 0", "do": gain}
            steps.append(gamble | ({"else": loss} if loss else {}))
        prize = list(self.prize.steps()) if self.fight else []
        if len(prize) == 1:
            return [*steps, {"if": "fight.prize", **prize[0]}]
        return steps + [{"if": "fight.prize", "do": prize}] * bool(prize)

    def steps(self) -> list[Tree]:
        steps = self.rewards() + [{"shop": True}] * self.shop
        if self.ending:
            card = {"ending_card": self.ending_card} if self.ending_card else {}
            return [*steps, {"end": self.ending, **card}]
        return steps + [{"page": self.then}] * bool(self.then)

    def write(self, table: Tree, root: Tree) -> None:
        for key, flags in (("needs", self.needs), ("unless", self.unless)):
            if flags:
                table[key] = list(map(variable, flags))
        # A choice that turned the page never read these.
        turns_page = table.get("to") and not (self.fight or self.shop or self.then or self.ending)
        if (steps := self.steps()) and not (turns_page and self.gain == Reward()):
            table["do"] = steps
        for flag in (*self.gain.flags, *self.prize.flags):
            root.setdefault("vars", {})[variable(flag)] = False


def _told(words: str) -> list[Tree]:
    """Braces were plain text, and would now name a variable."""
    return [{"tell": PLACEHOLDER.sub(lambda it: f"({it[0][1:-1]})", words)}] if words else []


def variable(flag: str) -> str:
    """Capitals keep it apart from every other flag, which has none."""
    name = flag.replace("-", "X")
    is_free = re.match("[a-z]", name) and name not in _TAKEN and not keyword.iskeyword(name)
    return name if is_free else f"F{name}"[:40]
