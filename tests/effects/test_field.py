"""The examples of docs/effects.md in a party battle."""

import pytest
from effects.examples import EXAMPLES, with_examples
from playing import refused, rig, told

from fivegates.rules.actor import ActiveStatus, actors
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.gates.field.scene import Field
from fivegates.story.party import recruit

GAME = with_examples()


def facing(troop="picket", relics="", friends=(), game=GAME):
    """Nobody dodges, and the foes are too tough to fall."""
    run = game.start(0, practice="fields.field", hero="paladin", relics=relics)
    journey, gate = run.stack[:2]
    journey.party += [recruit(run, game.content, key).id for key in friends]
    stage = next(at for at, troops in enumerate(gate.rules(run).stages) if troop in troops)
    gate = run.stack[1] = Field(
        journey.party.copy(), table=gate.table, stage=stage, offers=[troop], danger="kite"
    )
    del run.stack[2:]
    run.follow(gate.apply(run, f"fight {troop}"))
    for each in actors(run).values():
        each.stats["agility"] = 0
    foes = [actors(run)[key] for key in run.scene.foes]
    for each in foes:
        each.hp = each.max_hp = 200
    return run, gate.leader(run), *foes


def caused(events, source, kind="struck"):
    return [it.amount for it in events if (it.to_dict()["source"], it.kind) == (source, kind)]


def badges(run, actor):
    shown = next(it for it in run.view().figures if it.id == actor.id)
    return [(it.name, it.turns) for it in shown.badges]


def offered(run, command):
    return next(it for it in run.view().menu.choices if it.command.startswith(command))


def test_each_example_is_under_ten_lines():
    assert len(EXAMPLES) == 8
    for title in list(EXAMPLES)[:-1]:
        assert len([it for it in EXAMPLES[title].splitlines() if it]) < 10


def test_each_example_status_has_an_icon():
    for key in ("poison", "stun", "enraged"):
        assert GAME.theme.looks[GAME.rulebook.tables.statuses[key].look].sprite


def test_poison_is_shown_and_ticks_for_three_turns():
    run, _, marine = facing(relics="adder_fang")
    rig(run, 99, 0)
    ticks = caused(run.step("attack 1"), "poison")
    assert badges(run, marine) == [("Poison", 2)]
    run = GAME.restore(run.snapshot())
    for _ in range(3):
        ticks += caused(run.step("brace"), "poison")
    assert ticks == [1, 1, 1] and badges(run, marine) == []


def test_a_relic_describes_itself():
    run = GAME.start(0, relics="adder_fang")
    assert "30% of the time gives the target Poison for 3 turns" in told(run)


def test_a_stun_costs_one_turn_and_is_forecast():
    run, hero, _ = facing()
    assert "Stun" in offered(run, "cast shield_bash").detail
    run.step("cast shield_bash 1")
    assert hero.hp == hero.max_hp and "loses a turn to Stun" in told(run)
    assert "ready again in 3 turns" in refused(run, "cast shield_bash 1")
    run.step("attack 1")
    assert hero.hp < hero.max_hp


def test_the_whole_party_is_healed():
    run, hero, _ = facing(friends=["tam", "nettle"])
    for each in run.stack[1].members(run):
        each.hp = 20
    assert offered(run, "cast mending_rain").detail.count("regains 10 life") == 3
    assert caused(run.step("cast mending_rain"), "mending_rain", "healed") == [10, 10, 10]
    assert hero.stats["mana"] == hero.stats["max_mana"] - 6


def test_the_hurt_ally_is_the_other_who_lacks_the_most_life():
    game = with_examples('skills.mending_rain.target = "hurt_ally"')
    run, hero, _ = facing(friends=["tam", "nettle"], game=game)
    tam, nettle = actors(run)["tam"], actors(run)["nettle"]
    for each, life, full in ((hero, 1, 200), (tam, 20, 40), (nettle, 50, 100)):
        each.hp, each.max_hp = life, full
    run.step("cast mending_rain")
    assert (hero.hp, tam.hp, nettle.hp) == (1, 20, 60)


def test_a_strike_drinks_half_of_what_it_deals():
    run, hero, _ = facing()
    hero.hp = 50
    assert "Marine loses 13 life; Osric regains 6 life" in offered(run, "cast red_kiss").detail
    events = run.step("cast red_kiss 1")
    assert (caused(events, "red_kiss"), caused(events, "red_kiss", "healed")) == ([13], [6])


def test_thorns_set_off_a_second_relic():
    run, *_ = facing(relics="briar,tick")
    events = run.step("brace")
    assert (caused(events, "briar"), caused(events, "tick", "healed")) == ([6], [1])


def test_a_boss_changes_phase_once_and_uses_what_it_learns():
    run, hero, marshal, _ = facing("marshal")
    hero.hp = hero.max_hp = 5000
    calm, marshal.hp = stat_of(run, marshal, "attack"), 101
    run.step("attack 1")
    assert badges(run, marshal) == [("Enraged", 0)]
    assert stat_of(run, marshal, "attack") >= calm + 3
    while "marshal Shield Bash" not in run.stats:
        run.step("brace")
    assert "Osric loses a turn to Stun" in told(run)


def test_a_summoned_monster_joins_and_is_gone_after_the_battle():
    run, hero, *_ = facing("band")
    hero.hp = hero.max_hp = 5000
    while len(run.scene.foes) == 2:
        run.step("brace")
    assert run.view().figures[-1].name == "3 Marine"
    run = GAME.restore(run.snapshot())
    for key in run.scene.foes:
        actors(run)[key].hp = 1
    while run.view().scene == "battle":
        run.step("attack")
    assert list(actors(run)) == [hero.id]


@pytest.mark.parametrize("skill", ["shield_bash", "mending_rain", "red_kiss"])
def test_the_skilled_bot_uses_a_skill_with_no_code_for_it(skill):
    game = with_examples(
        f'heroes.paladin = {{ skills = ["{skill}"], items = ["old_sword"] }}',
        "fields.field.battle = { trips = 0, brace = 0 }",
    )
    run, hero, _ = facing(game=game, friends=["tam"])
    hero.hp = actors(run)["tam"].hp = 30
    bot = game.bot("skilled")
    while run.view().scene == "battle" and run.steps < 12:
        run.step(bot.choose(run))
    assert any(command.startswith(f"cast {skill}") for command in run.history)


@pytest.mark.parametrize("where", ["skill", "step"])
def test_a_bolt_deals_what_was_shown_wherever_its_element_is_written(where):
    own, steps = ("element = 'fire',", "") if where == "skill" else ("", ", element = 'fire'")
    game = with_examples(
        f"skills.spark = {{ name = 'Spark', {own} do = [{{ strike = 40{steps} }}] }}",
        "heroes.paladin.skills = ['spark']\nstatuses.damp = { name = 'Damp', resists.fire = 50 }",
    )
    run, _, foe, *_ = facing(game=game)
    foe.stats["rating"], foe.statuses = 0, [ActiveStatus("damp")]
    bolt = offered(run, "cast spark")
    (dealt,) = caused(run.step(bolt.command), "spark")
    assert bolt.columns[0] == run.text("battle.spell_harm", harm=dealt, cost=0)
