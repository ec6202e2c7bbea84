"""A room's, a spoil's and a troop's reward, written as steps."""

import re

import pytest
from effects.examples import PAGE
from playing import packed, told

import fivegates
from fivegates.rules.actor import actors
from fivegates.scenes.gates.field.scene import Field
from fivegates.story.party import recruit

CONTENT = fivegates.load("campaign").content
GATES = ("keeps.keep", "roads.road", "fields.field")


def rewarding(steps, more=""):
    """The campaign, with these steps as every reward of the three gates."""
    lines = [f"keeps.keep.rooms.{it}.reward = {steps}" for it in CONTENT.keeps["keep"].rooms]
    lines += [f"fields.field.troops.{it}.reward = {steps}" for it in CONTENT.fields["field"].troops]
    spoils = ", ".join(f"{{ name = '{it}', reward = {steps} }}" for it in ("A cup", "A jug"))
    return packed("campaign", "\n".join([*lines, f"roads.road.way.spoils = [{spoils}]", more]))


def win_a_fight(run):
    gate, bot = run.stack[1], run.game.bot("careless", 0)
    while run.scene is gate:
        run.step(run.commands()[0])
    while run.scene is not gate:
        for each in actors(run).values():
            each.hp = each.max_hp if each.id in gate.party else min(each.hp, 1)
        run.step(bot.choose(run))
    return gate.leader(run)


@pytest.mark.parametrize("gate", GATES)
def test_a_reward_is_given_once_and_shown_in_the_menu(gate):
    run = rewarding("[{ grow = '6 + self.level' }]").start(0, practice=gate, hero="paladin")
    before = run.stack[1].leader(run).max_hp
    assert win_a_fight(run).max_hp == before + 7 and "7" in told(run)
    assert "7 full life" in " ".join(run.view().menu.choices[0].columns)


@pytest.mark.parametrize("gate", GATES)
def test_a_rewards_status_is_saved_and_carried_into_the_next_fight(gate, tmp_path):
    game = rewarding("[{ inflict = 'lucky' }]", "statuses.lucky.name = 'Lucky'")
    run = game.start(0, practice=gate, hero="paladin")
    win_a_fight(run)
    run.save(tmp_path / "won.json")
    run = fivegates.resume(tmp_path / "won.json")
    run.step(run.commands()[0])
    assert len(run.stack) == 3 and run.stack[1].leader(run).status_amount("lucky")


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("steps", ["[{ damage = 999 }]", "[{ inflict = 'doom' }]"])
def test_neither_a_reward_nor_what_it_sets_off_kills(gate, steps):
    doom = "statuses.doom = { name = 'Doom', on.status_gained = [{ damage = 999 }] }"
    run = rewarding(steps, doom).start(0, practice=gate, hero="paladin")
    assert win_a_fight(run).hp == 1


def test_the_manuals_example_wards_the_whole_party():
    game = packed("campaign", re.search(r"## Rewards.*?```toml(.*?)```", PAGE, re.DOTALL)[1])
    run = game.start(0, practice="fields.field", hero="paladin")
    journey = run.stack[0]
    journey.party.append(recruit(run, game.content, next(iter(game.content.companions))).id)
    gate = Field(journey.party.copy(), table="fields.field", offers=["picket"])
    run.stack[1:] = [gate]
    win_a_fight(run)
    assert [it.status_amount("ward") for it in gate.members(run)] == [8, 8]


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("strike = 3", "only in a fight"),
        ("damage = 3, to = 'foes'", "only in a fight"),
        ("add = 3", "it changes a blow"),
        ("heal = 'blow.amount'", "no blow under `reward`"),
        ("inflict = 'luck'", "luck"),
    ],
)
def test_a_step_that_cannot_act_is_refused_at_load(step, why):
    with pytest.raises(fivegates.BadFile, match=rf"(?s)troops\.picket\.reward\.0.*{why}"):
        packed("campaign", f"fields.field.troops.picket.reward = [{{ {step} }}]")
