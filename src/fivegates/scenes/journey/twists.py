"""Rules that hold for a while or in one place: a gate's twist, a dragon's power, a rung."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Fault, Id, Signed
from fivegates.rules.fighters import Influence

Perk = Literal["sight", "watchful", "stride", "rest", "mend", "bounty", "choices", "threat"]


class Twist(Influence, frozen=True, kw_only=True):
    """Its triggers, changes and skills act for each enemy, or for the leader."""

    about: Annotated[str, Meta(min_length=1)]
    look: str = "twist"
    who: Literal["enemies", "leader"] = "enemies"
    """For whom it acts."""
    at: tuple[str, ...] = ()
    """The encounters in which it holds, such as `keeps.keep`; by default all."""
    pool: Id | None = None
    """Of all with this word, each world draws one."""
    when: bool | str = True
    """It holds only while this does."""
    threat: Annotated[int, Meta(ge=-90, le=1000)] = 0
    """The percent that it adds to the threat of its encounters."""
    fight: str = ""
    """An encounter that is played in place of the one in `at`."""
    perks: dict[Perk, Signed] = field(default_factory=dict)
    """As a relic's."""

    def faults(self) -> Iterator[Fault]:
        if self.fight and len(self.at) != 1:
            yield Fault("fight", "needs one encounter under `at`, to take the place of")
        if self.only and self.who == "leader":
            yield Fault("only", 'picks among enemies, so it needs `who = "enemies"`')
