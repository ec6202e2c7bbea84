"""A tale's shop: a market with one short list, which may hold things for the story too."""

from collections.abc import Sequence

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.kernel.view import Choice, Control, Counter, Figure, Menu, View
from fivegates.rules.actor import actors, gold_of
from fivegates.rules.items import CATEGORIES, Category, Item, items_of, named, numbered
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.belongings.wording import about_hero
from fivegates.scenes.market.bots import wanted
from fivegates.scenes.market.scene import Market
from fivegates.scenes.market.view import questions_for, to_buy, to_sell
from fivegates.scenes.outcomes import Shopped
from fivegates.story.party import held
from fivegates.story.verbs import MOST_HELD


class TaleShop(Market, kw_only=True, tag="counter"):
    """The shop that a script opens. Saves know it by its tag."""

    wares_listed: list[str]
    buys: bool = True
    keeper: str = ""

    def wares(self, run: Run, category: Category) -> dict[str, Item]:
        shelf = items_of(run).shelf(category)
        return {key: shelf[key] for key in self.wares_listed if key in shelf}

    def is_for_the_story(self, run: Run, key: str) -> bool:
        return not any(key in items_of(run).shelf(it) for it in CATEGORIES)

    def affordable(self, run: Run) -> list[str]:
        hero, items = self.hero(run), items_of(run)
        party = [actors(run)[key] for key in self.heroes]
        return [
            key
            for key in self.wares_listed
            if items.by_id[key].level <= hero.level
            and items.by_id[key].price <= gold_of(run, hero)
            and held(party, key) < MOST_HELD
            and not (key in items.spells and key in hero.items)
        ]

    def sellable(self, run: Run) -> list[str]:
        owned = (key for category in CATEGORIES for key in self.owned(run, category))
        return [key for key in owned if self.buys and items_of(run).by_id[key].price]

    def commands(self, run: Run) -> Sequence[str]:
        verb, keys = ("sell", self.sellable) if self.selling else ("buy", self.affordable)
        side = ["buy" if self.selling else "sell"] * self.buys
        turns = list(TURNS) if len(self.heroes) > 1 else []
        return ["leave", *(f"{verb} {key}" for key in keys(run)), *side, *turns]

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        if command in ("leave", "back"):
            return Shopped("left", stock={})
        if command in TURNS:
            self.shown = (self.shown + TURNS[command]) % len(self.heroes)
        elif verb == "hero":
            self.shown = numbered(run, rest, self.heroes)
        elif command == "buy" or (command == "sell" and self.buys):
            self.selling = command == "sell"
        elif verb == "buy":
            self._purchase(run, named(run, rest, self.wares_listed, "market.not_sold"))
        elif verb == "sell":
            key = named(run, rest, self.sellable(run), "counter.unwanted")
            self._sell(run, self.hero(run), key)
        else:
            raise run.unknown(command)
        return None

    def _purchase(self, run: Run, key: str) -> None:
        party = [actors(run)[it] for it in self.heroes]
        if held(party, key) >= MOST_HELD:
            raise run.refusal("counter.full")
        # A companion who leaves must not take the way onward with them.
        self._buy(run, party[0] if self.is_for_the_story(run, key) else self.hero(run), key)

    def check(self, run: Run) -> None:
        super().check(run)
        require(set(self.wares_listed) <= set(items_of(run).by_id), "the shop has an unknown item")
        require(self.stock is None and run.scene is self, "a shop has no stock to run out of")


def view(scene: TaleShop, run: Run) -> View:
    hero, text = scene.hero(run), run.text
    if scene.selling:
        choices = [to_sell(scene, run, hero, key) for key in scene.sellable(run)]
    else:
        reach = scene.affordable(run)
        choices = [_ware(scene, run, key, key in reach) for key in scene.wares_listed]
    other = "buy" if scene.selling else "sell"
    controls = [Control(way, way, text("market.turn_key")) for way in reversed(TURNS)]
    controls *= len(scene.heroes) > 1
    if scene.buys:
        choices.append(Choice(other, text(f"market.{other}")))
        controls.append(Control("side", other, text(f"market.{other}").lower()))
    choices.append(Choice("leave", text("market.leave")))
    title = text("market.sells" if scene.selling else "market.buys", name=hero.name)
    return View(
        scene="counter",
        title=scene.keeper or scene.rules(run).name,
        figures=(Figure(hero.id, hero.look, hero.name, "ally"),),
        hud=(Counter(text("market.gold"), gold_of(run, hero), "gold"),),
        text=(about_hero(run, hero, "market.holding"),),
        menu=Menu(title, tuple(choices), 0, tuple(text("market.headings").split("|")), "leave"),
        controls=tuple(controls),
        words={"buy ITEM": text("market.buy_word"), "sell ITEM": text("market.sell_word")},
        questions=questions_for(scene, run, hero) if scene.buys else {},
    )


def _ware(scene: TaleShop, run: Run, key: str, enabled: bool) -> Choice:
    hero, item = scene.hero(run), items_of(run).by_id[key]
    if not scene.is_for_the_story(run, key):
        return to_buy(scene, run, hero, key, item, enabled)
    count = held([actors(run)[it] for it in scene.heroes], key)
    columns = (str(item.level), str(item.price), "", run.text("market.owned", count=count))
    return Choice(
        f"buy {key}", item.name, columns, item.about, item.look, enabled=enabled, price=item.price
    )


def wish(scene: TaleShop, run: Run) -> str:
    """The next command of someone who buys what makes the party stronger."""
    for index, key in enumerate(scene.heroes):
        ware = wanted(scene, run, actors(run)[key])
        if ware and items_of(run).by_id[ware[1]].price:
            return f"buy {ware[1]}" if scene.shown == index else "next"
    return "leave"


def careless(scene: TaleShop, run: Run, bot: Bot) -> str:
    reach = scene.affordable(run)
    return f"buy {bot.dice.pick(reach)}" if reach and bot.dice.chance(50) else "leave"
