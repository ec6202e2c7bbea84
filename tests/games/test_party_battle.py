"""Battles, their aftermath and sparring; and the scenes under another game's content."""

from collections import Counter
from copy import deepcopy

import pytest
from msgspec.structs import replace
from playing import refused, rig, told

import fivegates
from fivegates.rules.actor import actors
from fivegates.rules.effects import skills, triggers
from fivegates.rules.effects.rulebook import has_effects
from fivegates.rules.items import Item, Items
from fivegates.scenes.market.scene import Market

GAME = fivegates.load("party")
SPELLS = GAME.content.items.spells


def battle(team="brannoc,pyrrha", foes=2, items=(), game=GAME):
    """A battle of level 3 heroes against plain, sturdy monsters, in which nobody dodges."""
    run = game.start(1, team=team)
    heroes = list(actors(run).values())
    for hero in heroes:
        hero.level, hero.items, hero.stats["agility"] = 3, [*items], 0
    rig(run, 0, foes - 1)
    run.step("left")
    run.scene.damage_percent = 100
    monsters = [actors(run)[key] for key in run.scene.foes]
    for monster in monsters:
        monster.hp = monster.max_hp = 1000
        monster.stats = {"damage": 20, "defence": 10, "rating": 0}
    return run, heroes, monsters


@pytest.mark.parametrize("team", ["orrin", "orrin,aurel", "orrin,aurel,isaude"])
def test_a_common_square_brings_one_to_heroes_plus_one_monsters_of_the_highest_level(team):
    counts, size = Counter(), team.count(",") + 1
    for seed in range(100 * (size + 1)):
        run = GAME.start(seed, team=team)
        actors(run)[team.split(",")[-1]].level = 7
        assert run.step("left")[-1].kind == "noticed"
        assert {actors(run)[key].level for key in run.scene.foes} == {7}
        counts[len(run.scene.foes)] += 1
    assert sorted(counts) == list(range(1, size + 2))
    assert all(70 < count < 130 for count in counts.values())


def test_the_size_of_the_team_scales_monsters_life_and_damage_after_armour():
    game = fivegates.load("party", tweaks={"encounters.might": [100, 200, 300]})
    run = game.start(1, team="brannoc,pyrrha")
    rig(run, 0, 0, 0)
    run.step("left")
    hero, foe = actors(run)["brannoc"], actors(run)[run.scene.foes[0]]
    hero.gear["armor"] = "armor1"
    assert (foe.name, foe.max_hp) == ("Cindermaw", 2 * 94)
    assert run.scene.harm(run, foe, hero) == 2 * (foe.stats["damage"] - 3)


def test_heroes_act_in_turn_and_then_each_monster_strikes_a_hero_drawn_evenly():
    run, (first, second), foes = battle()
    assert [(it.actor, it.target) for it in run.step("attack 2")] == [(first.id, foes[1].id)]
    dice = rig(run, 0, 1, 0, 0, 0)
    assert [(it.actor, it.target) for it in run.step("attack 1")] == [
        (second.id, foes[0].id), (foes[0].id, second.id), (foes[1].id, first.id),
    ]  # fmt: skip
    assert dice.bounds == [100, 2, 100, 2, 100]


def test_a_blow_is_strength_and_weapons_less_defence_and_never_below_0():
    run, (hero,), (foe,) = battle("brannoc", 1)
    hero.gear = {"primary": "weapon1", "secondary": "weapon3", "armor": "armor2"}
    assert [it.amount for it in run.step("attack")] == [52 + 11 + 15 - 10, 20 - 6]
    foe.stats.update(damage=1, defence=500)
    assert [it.amount for it in run.step("attack")] == [0, 0]


@pytest.mark.parametrize(("skill", "chance"), [(12, 12), (90, 50)])
def test_both_sides_dodge_by_their_skill_up_to_the_cap(skill, chance):
    run, (hero,), (foe,) = battle("brannoc", 1)
    hero.stats["agility"] = foe.stats["rating"] = skill
    for roll, kind in ((chance - 1, "missed"), (chance, "struck")):
        rig(run, roll, 0, roll)
        assert [it.kind for it in run.step("attack")] == [kind, kind]


def test_drinking_and_changing_gear_each_take_the_turn_and_aiming_does_not():
    run, (first, second), _ = battle(items=["broth", "weapon2"])
    first.hp = 10
    run.step("next")
    assert run.scene.hero(run) is first and run.view().menu.choices[0].command == "attack 2"
    run.step("drink broth")
    assert first.hp == 70 and run.scene.hero(run) is second
    run.step("equip weapon2")
    assert second.gear == {"primary": "weapon2"} and run.scene.round == 2


def test_the_fainted_leave_the_fight():
    run, (first, second), foes = battle()
    first.hp = foes[0].hp = 1
    run.step("attack 1")
    assert "out of the fight" in refused(run, "attack 1")
    assert "from 1 to 2" in refused(run, "attack 3")
    rig(run, 0, 0, 0)
    run.step("attack")
    assert first.hp == 0 and run.scene.hero(run) is second
    assert [it.target for it in run.step("attack")] == [foes[1].id, second.id]


def test_the_standing_regain_a_little_each_round():
    run, (hero,), (foe,) = battle("brannoc", 1)
    hero.stats["mana"] = 0
    run.step("attack")
    assert (hero.hp, hero.stats["mana"], foe.hp) == (110 - 20 + 4, 2, 1000 - 42 + 1)


def test_exactly_enough_mana_is_enough_and_the_spell_stays_known():
    run, (hero, _), _ = battle(items=["spell1", "spell4"])
    hero.stats["mana"] = 19
    assert "costs 20 mana, and Brannoc has 19" in refused(run, "cast spell1 1")
    assert "needs level 4" in refused(run, "cast spell4 1")
    assert "no skill or spell called Candle Spite" in refused(run, "cast spell2 1")
    hero.stats["mana"] = 20
    assert "from 1 to 2" in refused(run, "cast spell1 9")
    (struck, _) = run.step("cast cold shoulder 2")
    assert struck.amount == skills.force(run, hero, GAME.rulebook.of(SPELLS["spell1"])) - 10
    assert hero.stats["mana"] == 0 and "spell1" in hero.items


def test_a_spells_damage_rises_with_dexterity_within_its_range():
    run, ranges = GAME.start(0), GAME.content.spells
    hero = GAME.content.hero(run, "orrin")
    for spell in SPELLS.values():
        dealt = []
        for hero.stats["dexterity"] in (0, 20, 40, 200, 10**6):
            dealt.append(skills.force(run, hero, GAME.rulebook.of(spell)))
        assert dealt == sorted(set(dealt))
        assert ranges.least.at(spell.level) == dealt[0] < dealt[-1] <= ranges.most.at(spell.level)


def test_a_dodged_spell_costs_its_mana_and_leaves_nothing():
    run, (hero, _), foes = battle(items=["spell1"])
    foes[0].stats["rating"] = 5
    rig(run, 0)
    run.step("cast spell1 1")
    assert (hero.stats["mana"], foes[0].hp, foes[0].statuses) == (30, 1000, [])


@pytest.mark.parametrize(
    ("key", "figure"), [("spell1", "attack"), ("spell2", "defence"), ("spell3", "dodge")]
)
def test_effects_stack_run_out_one_by_one_and_stop_at_0(key, figure):
    run, (hero,), (foe,) = battle("garrow", 1, [key])
    hero.stats.update(mana=500, max_mana=500)
    hero.hp = hero.max_hp = 500
    foe.stats = dict.fromkeys(foe.stats, 30)
    by, seen = SPELLS[key].do[1]["amount"], []
    for command in (f"cast {key}", f"cast {key}", "attack", "attack"):
        rig(run, 99)
        run.step(command)
        seen.append(triggers.stat_of(run, foe, figure))
    assert seen == [30 - by, 30 - 2 * by, 30 - by, 30]
    foe.stats = dict.fromkeys(foe.stats, 1)
    rig(run, 99)
    run.step(f"cast {key}")
    assert triggers.stat_of(run, foe, figure) == 0


def test_a_victory_pays_every_hero_restores_the_standing_and_revives_the_fainted_by_half():
    run, (first, second), foes = battle()
    first.hp, first.stats["mana"], second.hp, foes[0].hp, foes[1].hp = 5, 0, 0, 1, 0
    run.step("attack 1")
    for hero in (first, second):
        assert (hero.stats["gold"], hero.stats["experience"]) == (50 + 20 * 3 * 2, 40 * 3 * 2)
    assert (first.hp, first.stats["mana"], second.hp) == (110, 50, 47)
    assert list(actors(run)) == ["brannoc", "pyrrha"]


def test_a_level_gained_while_fainted_does_not_spoil_the_revival():
    run, (_, fainted), (foe,) = battle(foes=1)
    fainted.hp, fainted.stats["experience"], foe.hp = 0, GAME.content.levels.needed(fainted), 1
    run.step("attack")
    assert (fainted.level, fainted.hp) == (4, (94 + 20) // 2)


@pytest.mark.parametrize(("goal", "announced"), [(3, False), (4, True), (5, False)])
def test_the_goal_is_announced_only_by_the_battle_that_reaches_it(goal, announced):
    run, (hero,), (foe,) = battle("brannoc", 1)
    run.stack[0].goal, foe.hp = goal, 1
    hero.stats["experience"] = GAME.content.levels.needed(hero) * (goal > 3)
    assert ("overworld.goal_reached" in [it.line for it in run.step("attack")]) == announced


def test_a_defeat_halves_the_money_and_the_team_goes_on_rested():
    run, heroes, foes = battle()
    heroes[0].stats["mana"] = 0
    for foe in foes:
        foe.stats["damage"] = 999
    run.step("attack")
    run.step("attack")
    assert [(it.stats["gold"], it.hp) for it in heroes] == [(25, 110), (25, 94)]
    assert heroes[0].stats["mana"] == 50
    assert run.outcome is None and run.view().scene == "overworld"


def test_a_battle_undecided_after_100_rounds_is_a_draw():
    run, (hero,), (foe,) = battle("brannoc", 1)
    foe.stats.update(damage=0, defence=999)
    for _ in range(100):
        run.step("attack")
    assert "draw" in told(run) and run.view().scene == "overworld"
    assert (hero.stats["gold"], hero.stats["experience"]) == (50, 0)


def test_the_player_commands_both_sparring_heroes_and_nothing_lasts():
    run = GAME.start(1, team="brannoc,pyrrha,aurel")
    actors(run)["aurel"].items = ["broth", "spell1"]
    before = deepcopy(actors(run)), dict(run.stats), run.score
    assert "two different heroes" in refused(run, "spar 2 2")
    run.step("spar")
    assert len(run.view().menu.choices) == 4
    run.step("spar 1 3")
    rig(run, *[99] * 20)
    for command in ("attack", "drink broth", "attack", "cast spell1"):
        assert run.scene.hero(run).name == ("Brannoc" if command == "attack" else "Aurel")
        run.step(command)
    while run.view().scene == "battle":
        run.step("attack")
    assert "wins the bout" in told(run)
    assert (actors(run), run.stats, run.score) == before


def test_a_lone_hero_cannot_spar():
    assert "takes two heroes" in refused(GAME.start(1, team="orrin"), "spar")


KEEN = {"before_dealt": ({"add": 7},)}


@pytest.fixture
def other_game():
    """The same scenes over a small table of items with abilities."""
    game = fivegates.load("party")
    game.__dict__.pop("rulebook", None)
    game.content.__dict__["items"] = Items(
        weapons={
            "razor": Item(name="Razor", look="dagger", price=9, damage=1, on=KEEN),
            "log": Item(name="Log", look="club", price=9, damage=30, hands=2),
        }
    )
    return game


def test_gear_lends_its_abilities_only_while_it_is_worn(other_game):
    run, (hero,), _ = battle("brannoc", 1, ["razor", "log", "another_scenes_key"], other_game)
    run.step("equip razor")
    assert (
        next(it.amount for it in run.step("attack") if it.line == "battle.hit") == 52 + 1 - 10 + 7
    )
    run.step("equip log")
    assert not has_effects(run, hero) and run.view()


def test_a_spell_lends_its_abilities_only_while_it_is_cast(other_game):
    spell = replace(SPELLS["spell1"], do=({"strike": 30},), on=KEEN)
    other_game.content.__dict__["items"] = Items(spells={"spell1": spell})
    run, (hero, _), _ = battle(items=["spell1"], game=other_game)
    assert [it.amount for it in run.step("cast spell1") if it.kind == "struck"] == [30 - 10 + 7]
    assert not has_effects(run, hero)


def test_a_market_can_have_a_limited_stock_and_one_purse(other_game):
    run = other_game.start(1, team="brannoc,pyrrha")
    payer, buyer = actors(run).values()
    buyer.purse = payer.id
    run.follow(Market([buyer.id], {"razor": 1, "log": 1}, table="market"))
    for command in ("hero 1", "buy razor", "buy log", "weapons"):
        run.step(command)
    assert "sold out" in refused(run, "buy razor")
    assert (payer.stats["gold"], buyer.stats["gold"]) == (32, 50)
    assert buyer.gear == {"primary": "razor"}, "an ability is never given up unasked"
    assert run.scene.apply(run, "leave").stock == {"razor": 0, "log": 0}


def test_a_monsters_note_shows_the_blow_as_scaled_for_the_team():
    run, _, (foe, _) = battle()
    run.scene.damage_percent, foe.stats["damage"] = 150, 40
    shown = next(figure for figure in run.view().figures if figure.id == foe.id)
    assert shown.notes[0].startswith("dmg 60 ")
    assert "150% of what gets past armour" in shown.about
