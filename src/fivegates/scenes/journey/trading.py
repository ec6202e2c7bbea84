"""A trader's one page: relics, lessons and wares, which stays open until it is left."""

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Control, Counter, Figure, Menu, View
from fivegates.rules.actor import add_gold, gold_of
from fivegates.rules.effects import wording
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.items import CATEGORIES, items_of
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.belongings.wording import about_hero
from fivegates.scenes.journey import offers, party
from fivegates.scenes.journey.state import JourneyState
from fivegates.scenes.market.scene import Market, outgrown
from fivegates.scenes.market.view import questions_for, to_buy, to_tidy


def stall(journey: JourneyState) -> Market:
    """Wares are sold by the market's rules, out of the site's own stock."""
    stock = journey.sites[journey.site or 0].stock
    shown = journey.shopper or 0
    return Market(journey.party, stock, "side", shown, table=journey.path("market"))


def prices(journey: JourneyState, run: Run) -> dict[str, int]:
    """Of the relics and lessons on sale, by command."""
    trading, site = journey.adventure(run).trading, journey.sites[journey.site or 0]
    if trading is None:
        return {}
    relics = {f"take {key}": trading.relic for key in site.relics if key not in journey.relics(run)}
    teaches = journey.adventure(run).places[site.place].teaches
    return relics | {
        f"learn {key}": trading.lesson for key in offers.improvable(journey, run) if teaches
    }


def commands(journey: JourneyState, run: Run) -> list[str]:
    market, gold = stall(journey), gold_of(run, journey.leader(run))
    hero = market.hero(run)
    return [
        *(command for command, price in prices(journey, run).items() if price <= gold),
        *(f"buy {key}" for it in CATEGORIES for key in market.within_reach(run, hero, it)),
        *["tidy"] * bool(outgrown(items_of(run), hero)),
        *(TURNS if len(journey.party) > 1 else ()),
        "leave",
    ]


def trade(journey: JourneyState, run: Run, command: str) -> None:
    if command.removeprefix("buy ") not in items_of(run).by_id:
        command = _by_name(journey, run).get(command, command)
    market, leader, (verb, _, key) = stall(journey), journey.leader(run), command.partition(" ")
    if command in ("leave", "back", "exit"):
        journey.shopper = None
        run.tell("said", "market.left")
    elif (price := prices(journey, run).get(command)) is not None:
        if price > (gold := gold_of(run, leader)):
            raise run.refusal("journey.needs_gold", gold=price, held=gold)
        add_gold(run, leader, -price)
        run.count("purchases")
        run.tell("said", "story.paid", leader.id, amount=price)
        if verb == "take":
            journey.sites[journey.site or 0].relics.remove(key)
        (party.take_relic if verb == "take" else offers.learn)(journey, run, key)
    elif command in TURNS or (
        verb in ("buy", "sell", "tidy", "hero") and command not in ("buy", "sell")
    ):
        market.apply(run, command)
        journey.shopper = market.shown
    else:
        raise run.unknown(command)


def _by_name(journey: JourneyState, run: Run) -> dict[str, str]:
    """The commands for relics and lessons, by what a player types to buy any other ware."""
    relics, skills, named = journey.adventure(run).relics, rulebook(run).tables.skills, {}
    for command in prices(journey, run):
        verb, _, key = command.partition(" ")
        name = relics[key].name if verb == "take" else skills[key].name
        named[f"buy {key}"] = named[f"buy {name.lower()}"] = command
    return named


def view(journey: JourneyState, run: Run) -> View:
    market, text = stall(journey), run.text
    hero, allowed = market.hero(run), commands(journey, run)
    choices = [
        _special(journey, run, command, price, command in allowed)
        for command, price in prices(journey, run).items()
    ]
    for category in CATEGORIES:
        for key, item in market.wares(run, category).items():
            it = to_buy(market, run, hero, key, item, f"buy {key}" in allowed)
            # The level that a ware needs is in its detail, where it is not reached.
            choices.append(replace(it, columns=it.columns[1:]))
    tidy = [replace(it, columns=("", *it.columns, "")) for it in to_tidy(market, run, hero)]
    default = next((at for at, it in enumerate(choices) if it.enabled), len(choices) + len(tidy))
    turns = [
        Control(way, way, text("market.turn_key")) for way in reversed(TURNS) if way in allowed
    ]
    return View(
        scene="market",
        title=journey.place_name(run),
        figures=(Figure(hero.id, hero.look, hero.name, "ally"),),
        hud=(Counter(text("market.gold"), gold_of(run, hero), "gold"),),
        text=(about_hero(run, hero, "market.holding"),),
        menu=Menu(
            # One title for every hero, so that the cursor stays on the ware being compared.
            text("journey.shop"),
            (*choices, *tidy, Choice("leave", text("market.leave"))),
            default,
            headings=tuple(text("journey.shop_headings").split("|")),
            back="leave",
        ),
        controls=(*turns, Control("leave", "leave", text("market.leave_key"))),
        words={"buy ITEM": text("market.buy_word"), "sell ITEM": text("market.sell_word")},
        questions=questions_for(market, run, hero),
    )


def _special(journey: JourneyState, run: Run, command: str, price: int, enabled: bool) -> Choice:
    leader, (verb, _, key) = journey.leader(run), command.partition(" ")
    if verb == "take":
        relic = journey.adventure(run).relics[key]
        name, look, detail = relic.name, relic.look, wording.about(run, relic, leader)
    else:
        skill, after = rulebook(run).tables.skills[key], offers.improved(leader, key)
        name = run.text("journey.ranked", skill=skill.name, rank=after.learned[key])
        look, detail = skill.look, offers.technique_words(run, after, key)
    if (short := price - gold_of(run, leader)) > 0:
        detail = f"{run.text('market.needs_gold', gold=short)} {detail}"
    columns = (str(price), run.text(f"journey.shop_{verb}"), "")
    return Choice(command, name, columns, detail, look, enabled=enabled, price=price)
