"""The verbs for shops and inns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from fivegates.kernel.content import Count
from fivegates.rules.actor import add_gold, gold_of
from fivegates.rules.levels import restore
from fivegates.story.runner import Telling
from fivegates.story.step import FIGURES, GOLD, Acted, Part, Step
from fivegates.tale.looks import speaker
from fivegates.tale.maps import THIS
from fivegates.tale.shop import TaleShop
from fivegates.tale.state import tale_of
from fivegates.tale.verbs.cutscenes import FADE


class Shop(Step, frozen=True, kw_only=True):
    """Opens a shop, which never runs out, and waits until the player leaves it."""

    opens: ClassVar = (TaleShop,)
    kinds: ClassVar = {"who": "speaker"}
    shop: Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
    who: str = ""
    """As for `say`. By default the thing that set the script going."""
    buys: bool = True
    """Whether it buys gear, potions and spells from the party."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        yield from (Part(f"shop.{at}", "ware", key) for at, key in enumerate(self.shop))

    def act(self, telling: Telling) -> Acted:
        keeper = speaker(telling, self.who or THIS)
        return TaleShop(
            telling.scene.party.copy(), page="shelf", table="market",
            wares_listed=list(dict.fromkeys(self.shop)), buys=self.buys,
            keeper=keeper.name,
        )  # fmt: skip


class Inn(Step, frozen=True, kw_only=True):
    """Offers a bed for this much gold. It restores everyone."""

    waits: ClassVar = True
    kinds: ClassVar = {"who": "speaker"}
    inn: Count
    who: str = THIS
    """As for `say`. By default the thing that set the script going."""

    def answers(self, telling: Telling) -> list[str]:
        can_pay = gold_of(telling.run, telling.owner) >= self.inn
        return ["answer 1"] * can_pay + ["answer 2"]

    def answer(self, telling: Telling, command: str) -> Acted:
        scene, run = tale_of(telling), telling.run
        if command == "answer 1":
            add_gold(run, telling.owner, -self.inn)
            was_dark, scene.dark = scene.dark, True
            scene.pause(run, 2 * FADE)
            scene.dark = was_dark
            for each in telling.members:
                restore(each)
            run.count("nights")
            telling.tell("healed", "rested")
        return None

    def reads(self) -> Iterable[str]:
        return (GOLD,) * bool(self.inn)

    def writes(self) -> Iterable[str]:
        return (FIGURES, *self.reads())
