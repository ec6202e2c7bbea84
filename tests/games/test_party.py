"""Heroes and Monsters outside battle: the team, the catalogue, the world and the market."""

from collections import Counter

import pytest
from playing import cli, finish, refused, told

import fivegates
from fivegates.rules.actor import actors
from fivegates.rules.items import CATEGORIES
from fivegates.rules.levels import gain_experience

GAME = fivegates.load("party")
PARTY = GAME.content
ITEMS = PARTY.items


def start(*commands, team="brannoc,pyrrha,aurel", game=GAME, level=1, gold=50, items=()):
    """A run, and its first hero."""
    run = game.start(1, team=team)
    hero = actors(run)[team.split(",")[0]]
    hero.level, hero.stats["gold"], hero.items = level, gold, [*items]
    for command in commands:
        run.step(command)
    return run, hero


def test_there_are_three_heroes_of_each_class_and_six_monsters_of_each_kind():
    heroes, monsters = PARTY.heroes.values(), PARTY.monsters.values()
    assert Counter(it.kind for it in heroes) == {"warrior": 3, "sorcerer": 3, "paladin": 3}
    assert Counter(it.kind for it in monsters) == {"dragon": 6, "exoskeleton": 6, "spirit": 6}
    assert len({(it.kind, *sorted(it.lean.items())) for it in (*heroes, *monsters)}) == 27
    assert len({PARTY.name_of(it) for it in (*heroes, *monsters)}) == 27


def test_the_game_shows_the_heroes_then_asks_how_many_then_which():
    run = GAME.start(1)
    assert all(PARTY.name_of(hero) in " ".join(run.view().text) for hero in PARTY.heroes.values())
    for wrong in ("0", "4", "take orrin"):
        assert "from 1 to 3" in refused(run, wrong)
    run.step("2")
    run.step("take orrin")
    assert "in the team already" in refused(run, "take orrin")
    assert "from 1 to 9" in refused(run, "10")
    run.step("Garrow")
    assert run.scene.team.heroes == list(actors(run)) == ["orrin", "garrow"]


def test_a_choice_of_hero_and_of_size_can_be_taken_back():
    run = GAME.start(1)
    for command in ("3", "take orrin", "back", "back", "1", "take aurel"):
        run.step(command)
    assert run.scene.team.heroes == ["aurel"]


@pytest.mark.parametrize("team", ["orrin,orrin", "nobody", "orrin,aurel,garrow,isaude"])
def test_an_impossible_team_option_is_refused(team):
    with pytest.raises(fivegates.Error):
        GAME.start(1, team=team)


def test_a_hero_starts_with_the_figures_of_the_class_and_a_lean():
    hero = PARTY.hero(GAME.start(0), "tamrat")
    assert (hero.name, hero.level, hero.hp) == ("Tamrat", 1, 100)
    assert hero.stats == {
        "mana": 50, "max_mana": 50, "strength": 47, "dexterity": 20, "agility": 15,
        "gold": 50, "experience": 0,
    }  # fmt: skip


def test_the_catalogue_is_complete_and_no_name_repeats():
    weapons = [(it.level, it.hands) for it in ITEMS.weapons.values()]
    assert weapons == [(level, hands) for level in range(1, 61) for hands in (1, 2)]
    assert [it.level for it in ITEMS.armors.values()] == list(range(1, 81))
    assert [it.level for it in ITEMS.spells.values()] == list(range(1, 31))
    assert [(it.element, it.do[1]["inflict"]) for it in ITEMS.spells.values()] == 10 * [
        ("ice", "weakened"), ("fire", "exposed"), ("lightning", "slowed"),
    ]  # fmt: skip
    potions = Counter(verb for it in ITEMS.potions.values() for verb in it.do[0])
    assert potions == {"heal": 2, "mana": 2, "strength": 1, "dexterity": 1}
    assert len({it.name for it in ITEMS.by_id.values()}) == 236


@pytest.mark.parametrize("level", [1, 10, 30])
def test_a_spell_beats_the_weapon_of_its_level_and_can_be_cast_two_or_three_times(level):
    spell = ITEMS.spells[f"spell{level}"]
    assert PARTY.spells.least.at(level) > ITEMS.weapons[f"weapon{2 * level}"].damage
    assert {
        PARTY.hero(GAME.start(0), key, level).stats["mana"] // spell.cost["mana"]
        for key in PARTY.heroes
    } <= {2, 3}


def test_a_pack_can_replace_each_list_of_names_even_with_a_short_one(tmp_path):
    (tmp_path / "pack.toml").write_text('format = 1\nid = "mine"\ngame = "party"\n')
    for stem in ("names", "weapons", "armors", "spells"):
        (tmp_path / f"{stem}.txt").write_text(f"First of {stem}\nSecond\n")
    run = fivegates.load(tmp_path).start(0)
    party = run.game.content
    assert party.hero(run, "brannoc").name == "First of names"
    for stem in ("weapons", "armors", "spells"):
        names = [it.name for it in party.items.shelf(stem).values()]
        assert names[:3] == [f"First of {stem}", "Second", f"First of {stem} 2"]


def test_item_figures_come_from_base_and_per_level():
    tweaks = {"weapons.damage.base": 100, "weapons.damage.per_level": 2}
    assert fivegates.load("party", tweaks=tweaks).content.items.weapons["weapon20"].damage == 118


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("world.map", "000\n0*0\n000", "walk onto a common square"),
        ("world.map", "22\n22", "exactly one start"),
        ("heroes.orrin.kind", "bard", "no class"),
        ("spells.most.base", 1, "at least `least`"),
        ("lists.weapons", [], "empty"),
        ("levels.highest", 5, "above the highest level"),
    ],
)
def test_content_that_could_not_be_played_is_refused(path, value, why):
    with pytest.raises(fivegates.Error, match=why):
        fivegates.load("party", tweaks={path: value})


def test_a_hero_holds_two_one_handed_weapons_or_one_two_handed():
    run, hero = start("team", level=3, items=["weapon1", "weapon3", "weapon5", "weapon2"])
    run.step("equip weapon3")
    run.step("equip rolling pin")
    assert hero.gear == {"primary": "weapon3", "secondary": "weapon1"}
    run.step("equip weapon5")
    assert hero.gear == {"primary": "weapon3", "secondary": "weapon5"}
    run.step("equip weapon1 primary")
    assert hero.gear == {"primary": "weapon1", "secondary": "weapon5"}
    run.step("equip weapon2")
    assert hero.gear == {"primary": "weapon2"}
    run.step("equip weapon1")
    assert hero.gear == {"primary": "weapon1"}
    assert sorted(hero.items) == ["weapon2", "weapon3", "weapon5"]


def test_a_hero_wears_one_armour_and_only_of_their_level():
    run, hero = start("team", "equip armor1", level=2, items=["armor1", "armor2", "armor3"])
    run.step("equip armor2")
    assert hero.gear == {"armor": "armor2"}
    assert "needs level 3" in refused(run, "equip armor3")
    run.step("unequip armor2")
    assert not hero.gear and len(hero.items) == 3


def test_the_belongings_never_open_on_taking_something_off():
    run, _ = start("up", "hero 1", "buy weapon2", "leave", "team")
    menu = run.view().menu
    assert [choice.command for choice in menu.choices] == ["unequip weapon2", "leave"]
    assert menu.default == 1


def test_each_heros_statistics_can_be_viewed():
    run, _ = start("team", "next")
    assert run.view().title == "Pyrrha, level 1"
    assert "Strength 30, dexterity 48, agility 10" in run.view().text[0]
    assert "from 1 to 3" in refused(run, "hero 4")


def test_a_potion_is_used_once_and_never_for_nothing():
    run, hero = start("team", level=3, items=["broth", "dew", "oxblood", "quicksilver"])
    assert "would do nothing" in refused(run, "drink broth")
    hero.hp, hero.stats["mana"] = 1, 45
    for potion in [*hero.items]:
        run.step(f"drink {potion}")
    assert (hero.hp, hero.items) == (61, [])
    assert [hero.stats[stat] for stat in ("mana", "strength", "dexterity")] == [50, 55, 25]
    assert "no potion called Nettle Broth" in refused(run, "drink broth")


MATRIX = """\
0 0 0 0 0 0 0 0
0 2 2 2 2 2 2 0
0 2 1 2 2 1 2 0
0 2 2 1 2 2 2 0
0 2 2 2 1 2 2 0
0 2 1 2 2 1 2 0
0 2 2 2 2 * 2 0
0 0 0 0 0 0 0 0"""


def test_map_tells_the_matrix_and_costs_nothing():
    run, _ = start()
    dice = run.dice.state
    run.step("map")
    assert told(run) == MATRIX and run.dice.state == dice


def test_plain_mode_prints_the_matrix_and_quit_game_wants_ok(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEGATES_HOME", str(tmp_path))
    arguments = ("play", "party", "--ui", "plain", "--set", "team=orrin", "--seed", 1)
    played = cli(*arguments, typed="1\nquitGame\ncancel\nup\nquitGame\nOK\nhero 1\n")
    assert played.returncode == 0 and MATRIX in played.stdout
    assert "What will Orrin do?" in played.stdout and "Who steps up?" not in played.stdout


def test_the_team_moves_four_ways_but_not_onto_a_non_accessible_square():
    run, _ = start(game=fivegates.load("party", tweaks={"world.battle_chance": 0}))
    assert "non-accessible" in refused(run, "down")
    for move, spot in (("left", (4, 6)), ("up", (4, 5)), ("down", (4, 6)), ("right", (5, 6))):
        run.step(move)
        assert run.scene.team.at == spot


def test_a_market_asks_for_a_hero_then_a_side_then_a_category():
    run, _ = start("up")
    assert "Pick a hero first" in refused(run, "buy weapon1")
    asked = []
    for command in ("hero 2", "buy", "weapons"):
        asked.append([choice.command for choice in run.view().menu.choices])
        run.step(command)
    assert asked == [
        ["hero 1", "hero 2", "hero 3", "leave"], ["buy", "sell", "leave"], [*CATEGORIES, "leave"],
    ]  # fmt: skip
    assert len(run.view().menu.choices) == 121
    run.step("leave")
    run.step("market")
    assert run.view().scene == "market"


def test_buying_needs_the_money_and_the_level():
    run, hero = start("up", "hero 1", gold=9)
    assert "costs 10 gold, and Brannoc has 9" in refused(run, "buy weapon2")
    hero.stats["gold"] = 10
    assert "needs level 2" in refused(run, "buy weapon3")
    assert "Did you mean Hay Fork?" in refused(run, "buy hay frok")
    assert "Name the item" in refused(run, "equip")
    run.step("buy hay fork")
    assert (hero.stats["gold"], hero.gear) == (0, {"primary": "weapon2"})


def test_a_spell_is_learned_once():
    run, _ = start("up", "hero 1", "buy spell1")
    assert "already" in refused(run, "buy spell1")


def test_things_sell_for_half_even_when_worn():
    run, hero = start("up", "hero 1", "buy armor1", "sell armor1")
    assert (hero.stats["gold"], hero.gear, hero.items) == (45, {}, [])
    assert "owns nothing called Turnip Sack" in refused(run, "sell armor1")


def test_a_shelf_opens_at_the_best_within_reach_and_shows_what_each_item_would_change():
    run, _ = start("up", "hero 1", "buy weapon2", "weapons", level=40, gold=315)
    menu = run.view().menu
    assert menu.choices[menu.default].command == "buy weapon79"
    assert menu.choices[59].columns[-1] == "attack 277 (+203)"
    assert menu.choices[0].columns[-1] == "attack 63 (-11)"
    assert all(choice.columns[-1].startswith("attack") for choice in menu.choices[:-1])
    run.step("next")
    assert run.view().menu.title == "Pyrrha buys weapons" and run.view().menu.default == 1


def test_a_pair_is_taken_up_once_it_beats_what_is_held_and_the_outgrown_sell_at_once():
    run, hero = start("up", "hero 1", "buy weapon2", "buy weapon3", level=2, gold=100)
    assert hero.gear == {"primary": "weapon2"}
    assert "goes in the pack, since alone it adds nothing to Brannoc's" in told(run)
    assert "no outgrown gear" in refused(run, "tidy")
    run.step("buy weapon3")
    assert hero.gear == {"primary": "weapon3", "secondary": "weapon3"}
    run.step("tidy")
    assert (hero.items, hero.stats["gold"]) == ([], 75)


@pytest.mark.parametrize("key", ["brannoc", "orrin", "garrow"])
def test_experience_is_spent_on_levels_which_raise_abilities_by_class(key):
    run, hero = start(team=key)
    gain_experience(run, hero, 99, PARTY.class_of(hero), PARTY.levels)
    assert hero.level == 1
    gain_experience(run, hero, 208, PARTY.class_of(hero), PARTY.levels)
    third = PARTY.hero(GAME.start(0), key, 3)
    third.stats["experience"] = 7
    assert hero == third


def test_the_team_may_retire_from_the_goal_level_on_and_the_key_asks_first():
    run, hero = start(level=9)
    assert "at level 10" in refused(run, "retire")
    hero.level = 10
    (key,) = (control for control in run.view().controls if control.name == "retire")
    run.step(key.command)
    run.step("back")
    assert run.outcome is None and "left" in run.commands()
    run.step("retire")
    assert run.outcome == "won"


@pytest.mark.parametrize("team", ["orrin", "isaude,selwyn", "tamrat,veshti,garrow"])
def test_the_skilled_bot_reaches_the_goal_with_any_size_of_team(team):
    run = finish(GAME.start(1, team=team), steps=5000)
    assert run.outcome == "won" and run.stats["level"] >= 10


@pytest.mark.sweep
def test_a_team_can_play_on_through_the_whole_catalogue():
    run = finish(GAME.start(1, team="tamrat,veshti,garrow", goal=81))
    assert run.outcome == "won"
    assert {hero.gear["armor"] for hero in actors(run).values()} & {"armor79", "armor80"}


def test_no_hero_rises_beyond_the_highest_level():
    run, hero = start(level=PARTY.levels.highest - 1)
    assert gain_experience(run, hero, 10**6, PARTY.class_of(hero), PARTY.levels) == 1
    assert hero.level == PARTY.levels.highest


def test_an_items_look_follows_a_word_of_its_name_in_any_letter_case():
    shapes = [{"look": "axe", "words": ["CLEAVER"]}, {"look": "sword"}]
    weapons = fivegates.load("party", tweaks={"weapons.shapes": shapes}).content.weapons
    assert (weapons.look("Old Cleaver"), weapons.look("Old Pin")) == ("axe", "sword")
