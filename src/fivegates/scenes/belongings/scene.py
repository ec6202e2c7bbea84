from collections.abc import Callable, Iterator, Sequence

from msgspec import field

from fivegates.kernel.content import Count
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects.fight import Fight
from fivegates.rules.gear import check_fighters, equip, spare_gear, unequip, worn
from fivegates.rules.items import carried, items_of, numbered
from fivegates.rules.potions import drink, drinkable

TURNS = {"next": 1, "previous": -1}
USES: dict[str, Callable[[Run, Actor, str], None]] = {
    "equip": equip,
    "unequip": unequip,
    "drink": drink,
}


def uses(run: Run, hero: Actor) -> Iterator[str]:
    """The commands that drink or put on what a hero carries."""
    items = items_of(run)
    for key, potion in carried(hero, items.potions).items():
        if drinkable(run, hero, potion):
            yield f"drink {key}"
    for key, item in spare_gear(items, hero).items():
        if item.level <= hero.level:
            yield f"equip {key}"


class Belongings(Fight):
    """Ends with `left`."""

    heroes: list[str]
    remarks: dict[str, str] = field(default_factory=dict)
    """A sentence to end a hero's statistics with, by id."""
    shown: Count = 0

    def hero(self, run: Run) -> Actor:
        return actors(run)[self.heroes[self.shown]]

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        return [actors(run)[key] for key in self.heroes], []

    def commands(self, run: Run) -> Sequence[str]:
        hero = self.hero(run)
        return (
            *uses(run, hero),
            *(f"unequip {key}" for key in dict.fromkeys(worn(hero.gear))),
            *(f"hero {number + 1}" for number in range(len(self.heroes))),
            *TURNS,
            "leave",
        )

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        if command in ("leave", "back"):
            return Outcome("left")
        if command in TURNS:
            self.shown = (self.shown + TURNS[command]) % len(self.heroes)
        elif verb == "hero":
            self.shown = numbered(run, rest, self.heroes)
        elif verb in USES:
            USES[verb](run, self.hero(run), rest)
        elif verb == "cast":
            raise run.refusal("belongings.no_casting")
        else:
            raise run.unknown(command)
        return None

    def check(self, run: Run) -> None:
        check_fighters(run, self.heroes)
        require(self.shown < len(self.heroes), "the hero shown is not in the team")
