"""The stock content of a tale, and the manual's recipes."""

import pytest
from playing import packed
from tale.tales import examples, played, told_by
from tale.test_scripts import ROOT

from fivegates.authoring.oversights import oversights
from fivegates.front import describe
from fivegates.rules.actor import actors

ADDER = """
heroes.hero = { kind = "mage", items = ["flame", "mend", "antidote"] }
[monsters.adder]
like = "rat"
life = 99
on.dealt = [{ inflict = "poison", to = "other" }]
"""
BARE = """
[roads.bare]
name = "Bare"
heals = 1
heal = 10
duel = { kind = "rat", card = "lair", foe = { name = "Rat", look = "rat", hp = 9, damage = 1 } }
"""


def manual(*more):
    return packed("tale", *examples(ROOT / "docs/tales.md"), *more)


def details(run):
    return {it.command: it.detail for it in run.view().menu.choices}


def test_the_stock_spells_poison_and_antidote_work():
    run = told_by('{ fight = ["adder"] }', ADDER)
    hero, foe = actors(run)["hero"], actors(run)["foe.1"]

    def use(start):
        return run.step(next(it for it in run.commands() if it.startswith(start)))

    use("cast flame")
    assert foe.hp <= 99 - 12 and [it.id for it in hero.statuses] == ["poison"]
    hero.hp = 5
    assert [it.amount for it in use("cast mend") if it.kind == "healed"] == [20]
    hero.statuses[0].turns, foe.stats["damage"], foe.kind = 9, 0, "rat"
    use("drink antidote")
    assert hero.statuses == []


@pytest.mark.parametrize(
    ("script", "scene"),
    [('[{ fight = "roads.duel" }]', "duel"), ('"captain"', "duel"), ('"burrow"', "crawl")],
)
def test_the_stock_duel_and_the_manuals_fights_are_won(script, scene):
    game = manual(f"maps.yard.things.foe = {{ at = [2, 1], script = {script} }}")
    run, bot = played(game.start(0), "east"), game.bot()
    assert run.view().scene == scene
    while run.view().scene == scene:
        run.step(bot.choose(run))
    assert (run.outcome, run.view().title) == (None, "Mirewell")


def test_a_duels_moves_matter_by_default_and_a_factor_of_one_is_told_plainly():
    run = told_by('{ fight = "roads.bare" }', BARE)
    assert details(run)["defend"] == "Divides the damage you take by 2."
    assert oversights(run.game) == []
    run = told_by('{ fight = "roads.bare" }', BARE.replace("kind =", "multipliers = {}, kind ="))
    assert not any("x1" in it or "by 1" in it for it in details(run).values())
    assert ["do nothing" in it.message for it in oversights(run.game)] == [True]


def test_the_manuals_counter_speaks_for_the_keeper():
    run = played(manual().start(0, at="store"), "north", "west")
    assert (run.view().speaker.name, played(run, "next").view().title) == ("Keeper", "Keeper")


def test_the_manuals_crate_takes_a_press_a_tile_and_comes_back_from_a_corner():
    def spots():
        return {it.look: (it.x, it.y) for it in run.view().figures}

    run = played(manual().start(0, at="store:5,1"), "east", "east")
    assert (spots()["crate"], spots()["hero"], "gate" in spots()) == ((8, 1), (7, 1), False)
    played(run, "east", "east")
    assert (spots()["crate"], spots()["hero"], "gate" in spots()) == ((9, 1), (8, 1), True)
    played(run, "go lever")
    assert spots()["crate"] == (6, 1)


def menu_of(run):
    return [it.strip() for it in describe.menu_lines(run.view().menu, run.text)]


def test_a_shop_and_the_pack_say_once_what_a_potion_does():
    run = told_by('{ gold = 50 }, { shop = ["antidote", "potion"] }')
    assert menu_of(run)[1:3] == [
        "1. Antidote: Level 1, Price 5, cures Poison (default)",
        "2. Potion: Level 1, Price 10, heals 25 life",
    ]
    played(run, "buy antidote", "buy potion", "sell")
    assert " ".join(menu_of(run)).lower().count("cures poison") == 1
    told = " ".join(menu_of(played(run, "leave", "pack")))
    assert told.lower().count("cures poison") == 1 and "life is full, heals 25 life" in told


def test_plain_mode_puts_no_colon_after_a_sentence():
    barred = '{ label = "Agreed.", if = "self.gold > 0", barred = "No gold." }'
    run = told_by(f'{{ ask = "Well?", choices = [{barred}, {{ label = "No." }}] }}')
    assert menu_of(run)[0].startswith("1. Agreed. No gold.")


def test_plain_mode_tells_a_fall_once():
    run = told_by('{ fight = ["rat", "rat"] }')
    actors(run)["foe.2"].hp = 0
    assert describe.figures(run.view(), run.text)[-1].endswith("Life 0/12; fainted.")
