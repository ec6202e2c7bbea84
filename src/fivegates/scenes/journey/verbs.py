"""The verbs that a journey adds to a story's."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, cast

from msgspec import Meta

from fivegates.kernel.content import Name, Signed
from fivegates.kernel.events import Value
from fivegates.kernel.scene import Outcome
from fivegates.rules.actor import add_gold
from fivegates.scenes.gates import gate
from fivegates.scenes.journey import offers, party
from fivegates.scenes.journey.state import HUNDREDTHS, JourneyState
from fivegates.scenes.market.scene import Market
from fivegates.scenes.outcomes import Fought, Shopped
from fivegates.story import verbs
from fivegates.story.runner import Telling
from fivegates.story.step import Acted, Part, Step


def _journey(telling: Telling) -> JourneyState:
    return cast(JourneyState, telling.scene)


class Fight(Step, frozen=True, kw_only=True):
    """Plays an encounter, such as `fields.wolves`. Losing it ends the journey."""

    decides: ClassVar = True
    opens: ClassVar = (gate.Gate,)
    kinds: ClassVar = {"fight": "encounter"}
    fight: str

    def act(self, telling: Telling) -> Acted:
        return _journey(telling).encounter(telling.run, self.fight)

    def resume(self, telling: Telling, outcome: Outcome) -> Acted:
        journey = _journey(telling)
        party.after_victory(journey, telling.run)
        journey.prize = isinstance(outcome, Fought) and outcome.prize
        if journey.prize:
            telling.run.count("prizes")
        return None


class Gold(verbs.Gold, frozen=True, kw_only=True):
    """Adds to the leader's gold, with any relic's `bounty` on top. A loss takes what there is."""

    def act(self, telling: Telling) -> Acted:
        amount = party.with_bounty(_journey(telling), telling.run, telling.number("gold"))
        verbs.tell_gold(telling, add_gold(telling.run, telling.owner, amount))
        return None


class Give(verbs.Give, frozen=True, kw_only=True):
    """Gives the leader an item. Gear is put on if its place is free."""

    kinds: ClassVar = {"give": "ware", "count": "number"}


class Life(Step, frozen=True, kw_only=True):
    """Restores this percent of everyone's life and mana. Below 0, it takes the leader's life."""

    life: Annotated[int, Meta(ge=-100, le=100)]

    def act(self, telling: Telling) -> Acted:
        if self.life > 0:
            party.restore(_journey(telling), telling.run, self.life)
        else:
            party.hurt(telling.run, telling.owner, -self.life)
        return None


class Night(Step, frozen=True, kw_only=True):
    """Draws the night on, in the units of a tile's `night`; below 0, turns it back."""

    night: Signed

    def act(self, telling: Telling) -> Acted:
        party.pass_night(_journey(telling), self.night * HUNDREDTHS)
        return None


class Gate(Step, frozen=True, kw_only=True):
    """Counts a gate as cleared, which makes all that follows harder."""

    gate: Literal[True]

    def act(self, telling: Telling) -> Acted:
        journey, run = _journey(telling), telling.run
        journey.gates += 1
        run.count("gates")
        run.tell("said", "journey.gate", count=journey.gates, threat=journey.threat(run))
        return None


class Reveal(Step, frozen=True, kw_only=True):
    """Lifts the fog."""

    reveal: Literal[True]

    def act(self, telling: Telling) -> Acted:
        journey = _journey(telling)
        journey.seen = journey.rows.copy()
        for site in journey.sites:
            site.known = True
        telling.run.tell("said", "journey.mapped")
        return None


class Relic(Step, frozen=True, kw_only=True):
    """Gives a relic, unless it is held already."""

    kinds: ClassVar = {"relic": "relic"}
    relic: Name

    def act(self, telling: Telling) -> Acted:
        party.take_relic(_journey(telling), telling.run, self.relic)
        return None


class Relics(Step, frozen=True, kw_only=True):
    """Draws this many relics. One is picked before the next fight, shop, page or walk."""

    relics: Annotated[int, Meta(ge=1, le=6)]

    def act(self, telling: Telling) -> Acted:
        journey, run = _journey(telling), telling.run
        offers.offer_relics(journey, run, self.relics + max(journey.perk(run, "choices"), 0))
        return None


class Techniques(Step, frozen=True, kw_only=True):
    """Draws this many of the hero's `techniques`. One is picked, or a known one improved."""

    techniques: Annotated[int, Meta(ge=0, le=6)]

    def act(self, telling: Telling) -> Acted:
        offers.offer_techniques(_journey(telling), telling.run, self.techniques)
        return None


class Deed(Step, frozen=True, kw_only=True):
    """Enters a deed in the book."""

    kinds: ClassVar = {"deed": "deed"}
    deed: Name

    def act(self, telling: Telling) -> Acted:
        telling.run.stats[f"deed {self.deed}"] = 1
        return None


class Shop(Step, frozen=True, kw_only=True):
    """Opens the place's market."""

    opens: ClassVar = (Market,)
    shop: Literal[True]

    def act(self, telling: Telling) -> Acted:
        journey = _journey(telling)
        if journey.site is None:
            return None
        if journey.adventure(telling.run).trading:
            journey.shopper = 0
            return None
        stock = journey.sites[journey.site].stock.copy()
        return Market(journey.party.copy(), stock, table=journey.path("market"))

    def resume(self, telling: Telling, outcome: Outcome) -> Acted:
        journey = _journey(telling)
        if isinstance(outcome, Shopped) and journey.site is not None:
            journey.sites[journey.site].stock = outcome.stock
        return None


class Page(Step, frozen=True, kw_only=True):
    """Drops any further steps, and goes on with a page of the story."""

    decides: ClassVar = True
    kinds: ClassVar = {"page": "node"}
    page: Name

    def act(self, telling: Telling) -> Acted:
        telling.scene.frames.clear()
        return _journey(telling).talk(telling.run, self.page)


class End(Step, frozen=True, kw_only=True):
    """Ends the journey."""

    decides: ClassVar = True
    end: Literal["won", "lost"]
    ending_card: str = ""
    """Names the theme's card and the text `ending.<card>`; by default the ending's own word."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        yield from [Part("ending_card", "card", self.ending_card)] * bool(self.ending_card)

    def act(self, telling: Telling) -> Acted:
        journey, run = _journey(telling), telling.run
        node, _, word = telling.thing.partition(".")
        values: dict[str, Value] = {
            "card": self.ending_card,
            "cause": journey.adventure(run).story.nodes[node].choices[word].label,
            "place": journey.place_name(run),
        }
        return party.summary(journey, run, Outcome(self.end, values))


AFTER_PICKS = (Fight, Shop, Page, End)
OF_JOURNEYS: tuple[type[Step], ...] = (
    verbs.Tell, verbs.Do, verbs.Stop, verbs.Go, verbs.Run, verbs.Set, verbs.Take, verbs.Experience,
    verbs.Join, verbs.Leave, Gold, Give, Life, Night, Gate, Reveal, Relic, Relics, Techniques, Deed,
    *AFTER_PICKS,
)  # fmt: skip
