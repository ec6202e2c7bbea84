"""The player picks a hero, a side of the counter and a category, and can jump between them."""

from collections.abc import Sequence
from typing import Any, Literal

from fivegates.kernel.content import Count, Name, Percent, Record
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Scene, require
from fivegates.rules import gear
from fivegates.rules.actor import Actor, actors, add_gold, gold_of
from fivegates.rules.items import (
    CATEGORIES,
    Category,
    Item,
    Items,
    demand_level,
    items_of,
    named,
    numbered,
)
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.outcomes import Shopped

Page = Literal["hero", "side", "category", "shelf"]
PAGES: tuple[Page, ...] = ("hero", "side", "category", "shelf")
_SHELVES: dict[str, Category] = {**{name: name for name in CATEGORIES}, "armours": "armors"}


class MarketRules(Record, frozen=True):
    name: Name
    resale: Percent
    """What the merchant pays, as a percent of the price."""
    card: Name = "market"
    merchant_look: Name = "merchant"
    """The figure behind the counter: a key of the theme's `looks`."""


def outgrown(items: Items, hero: Actor) -> list[str]:
    """Spare gear with no effects that could not beat what the hero wears, even as a pair."""
    held = sum(items.weapons[hero.gear[hand]].damage for hand in gear.HANDS if hand in hero.gear)
    armor = items.armors.get(hero.gear.get(gear.ARMOR, ""))

    def beaten(key: str) -> bool:
        if weapon := items.weapons.get(key):
            weaker = gear.benefit(items, hero, gear.wearing(items, hero.gear, key)) <= 0
            return weaker and weapon.damage * 2 // weapon.hands <= held
        return key in items.armors and bool(armor and items.armors[key].defence <= armor.defence)

    return [key for key in hero.items if beaten(key) and not items.by_id[key].has_effects]


class Market(Scene):
    """Ends with `Shopped`."""

    heroes: list[str]
    stock: dict[str, Count] | None = None
    """How many there are of each item; None for the whole table, without end."""
    page: Page = "hero"
    shown: Count = 0
    selling: bool = False
    category: Category = "weapons"

    def rules(self, run: Run) -> MarketRules:
        return run.rules(self.table, MarketRules)

    def hero(self, run: Run) -> Actor:
        return actors(run)[self.heroes[self.shown]]

    def offer(self, run: Run, item: Item) -> int:
        return item.price * self.rules(run).resale // 100

    def wares(self, run: Run, category: Category) -> dict[str, Item]:
        shelf, stock = items_of(run).shelf(category), self.stock
        return shelf if stock is None else {key: shelf[key] for key in shelf if stock.get(key)}

    def within_reach(self, run: Run, hero: Actor, category: Category) -> list[str]:
        """What a hero could buy now."""
        gold = gold_of(run, hero)
        return [
            key
            for key, item in self.wares(run, category).items()
            if item.level <= hero.level
            and item.price <= gold
            and not (category == "spells" and key in hero.items)
        ]

    def owned(self, run: Run, category: Category) -> list[str]:
        """What the hero could sell, spare things first."""
        hero, shelf = self.hero(run), items_of(run).shelf(category)
        return [key for key in dict.fromkeys(gear.owned(hero)) if key in shelf]

    def commands(self, run: Run) -> Sequence[str]:
        heroes = [f"hero {index + 1}" for index in range(len(self.heroes))]
        if self.page == "hero":
            return [*heroes, "leave"]
        hero, deals = self.hero(run), []
        if self.page == "shelf" and self.selling:
            deals = [f"sell {key}" for key in self.owned(run, self.category)]
        elif self.page == "shelf":
            deals = [f"buy {key}" for key in reversed(self.within_reach(run, hero, self.category))]
        if outgrown(items_of(run), hero):
            deals.append("tidy")
        return [*deals, "buy", "sell", *CATEGORIES, *heroes, *TURNS, "back", "leave"]

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        if command in ("leave", "exit") or (command == "back" and self.page == "hero"):
            run.tell("said", "market.left")
            return Shopped("left", stock=self.stock or {})
        if verb == "hero":
            self.shown = numbered(run, rest, self.heroes)
            self.page = "side" if self.page == "hero" else self.page
        elif self.page == "hero":
            needs_hero = verb in ("buy", "sell", "tidy", *_SHELVES)
            raise run.refusal("market.hero_first") if needs_hero else run.unknown(command)
        elif command in TURNS:
            self.shown = (self.shown + TURNS[command]) % len(self.heroes)
        elif command == "back":
            self.page = PAGES[PAGES.index(self.page) - 1]
        elif command in ("buy", "sell"):
            self.selling = command == "sell"
            self.page = "category" if self.page == "side" else self.page
        elif command in _SHELVES:
            self.category, self.page = _SHELVES[command], "shelf"
        else:
            self._deal(run, self.hero(run), command)
        return None

    def _deal(self, run: Run, hero: Actor, command: str) -> None:
        verb, _, rest = command.partition(" ")
        items = items_of(run)
        if verb == "buy":
            self._buy(run, hero, named(run, rest, self.stock or items.by_id, "market.not_sold"))
        elif verb == "sell":
            self._sell(run, hero, named(run, rest, gear.owned(hero), "market.not_owned"))
        elif verb == "equip":
            gear.equip(run, hero, rest)
        elif command == "tidy":
            if not (spares := outgrown(items, hero)):
                raise run.refusal("market.tidy_already", name=hero.name)
            for key in spares:
                self._sell(run, hero, key)
        else:
            raise run.unknown(command)

    def _buy(self, run: Run, hero: Actor, key: str) -> None:
        items = items_of(run)
        item = items.by_id[key]
        if self.stock is not None and not self.stock.get(key):
            raise run.refusal("market.sold_out", item=item.name)
        if key in items.spells and key in hero.items:
            raise run.refusal("market.known", name=hero.name, item=item.name)
        demand_level(run, hero, item)
        told: dict[str, Any] = {"name": hero.name, "item": item.name}
        if (gold := gold_of(run, hero)) < item.price:
            raise run.refusal("market.too_dear", **told, price=item.price, gold=gold)
        if self.stock is not None:
            self.stock[key] -= 1
        add_gold(run, hero, -item.price)
        run.count("purchases")
        line = "market.learned" if key in items.spells else "market.bought"
        run.tell("gained", line, hero.id, **told, price=item.price)
        after = gear.wearing_bought(items, hero, key)
        hero.items.append(key)
        # A plain gain is a chore to put on; giving up an ability is the player's decision.
        gives_up = [old for old in gear.displaced(hero.gear, after) if items.by_id[old].has_effects]
        better = gear.benefit(items, hero, after) > 0
        if better and not gives_up:
            gear.refit(hero, after)
            gear.tell_gear(run, hero, "item.equipped", key)
        elif better:
            kept = items.by_id[gives_up[0]].name
            run.tell("said", "market.kept_on", hero.id, **told, kept=kept)
        elif key in items.weapons or key in items.armors:
            run.tell("said", "market.no_better", hero.id, **told)

    def _sell(self, run: Run, hero: Actor, key: str) -> None:
        items = items_of(run)
        if key not in hero.items:
            gear.refit(hero, gear.without(hero.gear, key))
            gear.tell_gear(run, hero, "item.unequipped", key)
        hero.items.remove(key)
        item = items.by_id[key]
        price = self.offer(run, item)
        add_gold(run, hero, price)
        run.tell("gained", "market.sold", hero.id, name=hero.name, item=item.name, price=price)

    def check(self, run: Run) -> None:
        gear.check_fighters(run, self.heroes)
        self.rules(run)
        require(gold_of(run, self.hero(run)) >= 0, "the purse holds less than nothing")
        known = items_of(run).by_id
        require(all(key in known for key in self.stock or ()), "the stock holds an unknown item")
