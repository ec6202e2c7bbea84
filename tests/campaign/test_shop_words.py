"""What a trader's page offers, and how plain mode reads it out."""

import re

from campaign.test_journey import GAME, on_map

from fivegates.front import describe
from fivegates.rules.gear import ARMOR


def shop(gold, stock, items=(), tweaks=None):
    run, journey, hero = on_map("@X....L", tweaks, {"pedlar": "X"}, hero="sorcerer")
    run.step("east")
    hero.stats["gold"], hero.level = gold, 5
    hero.items += items
    hero.gear[ARMOR] = "jerkin"
    journey.sites[journey.site].stock = dict.fromkeys(stock, 1)
    run.step("shop")
    return run, run.view().menu


def test_the_list_opens_at_the_first_ware_that_can_be_bought_or_else_at_the_way_out():
    price = GAME.content.items.by_id["cordial"].price
    for gold, command in ((price, "buy cordial"), (price - 1, "leave")):
        _, menu = shop(gold, ["headsman", "cordial"])
        assert menu.choices[menu.default].command == command


def test_outgrown_gear_is_offered_for_sale_only_if_it_fetches_something():
    run, menu = shop(0, [], ["jerkin"])
    assert "tidy" in run.commands() and "tidy" not in [it.command for it in menu.choices]
    run, menu = shop(0, [], ["jerkin"], {"items.armors.jerkin.price": 20})
    gold = 20 * GAME.content.market.resale // 100
    told = describe.menu_lines(menu, run.text)
    assert told[-2].endswith(f"Sell outgrown gear: fetches {gold} gold. Jerkin.")


def test_a_row_reads_in_phrases_and_says_what_is_lacking():
    run, menu = shop(0, ["headsman", "deep_winter"])
    relic, weapon, spell = (
        it.partition(": ")[2] for it in describe.menu_lines(menu, run.text)[1:4]
    )
    price = GAME.content.trading.relic
    assert relic.startswith(f"Price {price}, relic. Needs {price} more gold. ")
    assert re.match(r"Price \d+; deals \d+, 2 hands; attack \d+ \(", weapon)
    assert re.match(r"Price \d+, Ice spell, deals \d+ for \d+ mana\. ", spell)


def test_relics_and_lessons_are_bought_by_name_as_wares_are():
    run, menu = shop(1000, [])
    hero, relic = run.scene.leader(run), menu.choices[0]
    hero.learned = {"ice_mail": 1}
    run.step(f"buy {relic.label.lower()}")
    run.step("buy ice mail")
    assert hero.relics == [relic.command.removeprefix("take ")]
    assert hero.learned == {"ice_mail": 2}
