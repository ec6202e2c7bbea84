"""What another package can do with `fivegates.kit` alone."""

import sys
from pathlib import Path

import pytest
from playing import finish
from tale.tales import room

import fivegates
from fivegates import catalog
from fivegates.authoring.oversights import oversights
from fivegates.rules.effects import wording, worth
from fivegates.rules.effects.steps import VERBS

PACKAGE = """
from pathlib import Path
from fivegates import kit


class Rules(kit.Record, frozen=True):
    pit: kit.FieldRules
    items: kit.Items = kit.Items()


def begin(run):
    stats = {"strength": 2, "gold": 0}
    kit.enlist(run, kit.Actor("me", "Me", "me", 30, 30, stats=stats))
    return kit.Field(["me"], table="pit")


GAME = kit.Blueprint(
    id="pit", folder=Path(__file__).parent / "pit", content=Rules, shared=kit.World,
    scenes=kit.FIELD_SCENES, options=lambda content, text: [], effects=kit.Effects,
    begin=begin, end=lambda run, outcome: kit.Ending(outcome.result),
)
"""
CONTENT = """
about = { title = "Pit", tagline = "", greeting = "", look = "me" }
theme.looks.me.sprite = "folk/hero"
theme.cards = { title.picture = "pictures/meadow", won.picture = "pictures/meadow" }
text.ending = { won = { title = "Won", text = "" }, lost = { title = "Lost", text = "" } }

[pit]
name = "Pit"
card = "title"
stages = [["rat"]]
troops.rat = { name = "A rat", monsters = ["rat"] }
monsters.rat = { name = "Rat", look = "me", life = 8, damage = 1 }
"""
MANUAL = (Path(__file__).parents[2] / "docs/effects.md").read_text(encoding="utf-8")
MANUALS_VERB = MANUAL.partition("## Adding a verb")[2].split("```")[1].removeprefix("python")
POINTS = "[fivegates.games]\npit = pit_kit:GAME\n[fivegates.verbs]\nwither = pit_kit:WITHER\n"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    files = {
        "pit_kit.py": PACKAGE + MANUALS_VERB,
        "pit/a.toml": CONTENT,
        "pit_kit-1.dist-info/entry_points.txt": POINTS,
        "pit_kit-1.dist-info/METADATA": "Name: pit_kit\nVersion: 1",
        "pack/pack.toml": 'format = 2\nid = "a"\ngame = "castle"',
        "pack/a.toml": "hero.on.fight_start = [{ wither = 50 }]",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    catalog._points.cache_clear()
    yield tmp_path
    catalog._points.cache_clear()
    VERBS.pop("wither", None)
    sys.modules.pop("pit_kit", None)


def test_a_game_is_made_of_a_stock_scene(installed):
    run = fivegates.load("pit").start(0)
    assert run.view().scene == "battle" and finish(run).outcome == "won"


def test_a_package_adds_a_verb_that_any_pack_can_use(installed):
    run = fivegates.load(installed / "pack").start(0)
    hero, bot = run.shared.actors["hero"], run.game.bot()
    while run.view().scene != "swings":
        run.step(bot.choose(run))
    assert hero.hp == hero.max_hp - hero.max_hp // 2


def with_verb(folder, content, game="castle"):
    (folder / "pack/pack.toml").write_text(f'format = 2\nid = "a"\ngame = "{game}"')
    (folder / "pack/a.toml").write_text(content)
    return fivegates.load(folder / "pack")


@pytest.mark.parametrize("percent", [100, 150])
def test_the_manuals_verb_kills_as_damage_does(installed, percent):
    hooks = f'dealt = [{{ wither = {percent}, to = "other" }}], kill = [{{ grow = 1 }}]'
    game = with_verb(installed, f"hero.on = {{ {hooks} }}")
    run, bot, events = game.start(0), game.bot(), []
    while not any(it.kind == "defeated" for it in events):
        events += run.step(bot.choose(run))
    (wound,) = (it for it in events if it.line == "ability.wounded")
    assert (wound.kind, wound.values["left"]) == ("struck", 0)
    assert "ability.grow" in [it.line for it in events]


def test_the_manuals_verb_does_not_kill_as_a_fight_starts(installed):
    game = with_verb(installed, "hero.on.fight_start = [{ wither = 150 }]")
    run, bot = game.start(0), game.bot()
    while run.view().scene != "swings":
        run.step(bot.choose(run))
    assert run.shared.actors["hero"].hp == 1


def test_a_script_may_not_use_a_packages_verb_that_needs_a_fight(installed):
    content = room("@D", "p.", dog='mark = "D", script = [{ wither = 5 }]', place='mark = "p"')
    with pytest.raises(fivegates.Error, match="can act only in a fight"):
        with_verb(installed, content, "tale")


def test_check_warns_of_a_verb_that_no_line_describes(installed):
    content = "hero.on.fight_start = [{ wither = 50 }]\n"
    (warning,) = oversights(with_verb(installed, content))
    assert "Add `wither` under [text.step]" in warning.message
    game = with_verb(installed, content + 'text.step.wither = "lose {value}% of life"')
    assert oversights(game) == []
    assert "lose 50% of life" in wording.described(game.start(0), game.rulebook.effect("hero"))


def test_every_stock_verb_has_a_line():
    lines = fivegates.load("castle").text.templates
    assert [it for it in VERBS if f"step.{it}" not in lines] == ["call"]


def test_bots_shun_a_packages_verb_that_harms_its_owner(installed):
    def worth_of(whom):
        game = with_verb(installed, f'hero.on.dealt = [{{ wither = 50, to = "{whom}" }}]')
        run = game.start(0)
        return worth.lasting_worth(run, game.rulebook.effect("hero"), run.shared.actors["hero"])

    assert worth_of("self") < 0 < worth_of("other")
