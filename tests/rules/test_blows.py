import pytest
from playing import rig, told

import fivegates
from fivegates.rules.actor import Ability, Actor
from fivegates.rules.blows import fire, heal, strike

GAME = fivegates.load("dragon")


@pytest.fixture
def run():
    return GAME.start(1)


def fighter(name, *abilities, hp=10):
    return Actor(name.lower(), name, "hero", hp, 20, abilities=list(abilities))


def ability(trigger, effect, amount, role="dealing", chance=100):
    return Ability("Charm", trigger, effect, amount, role, chance)


def hit(run, attacker, target, amount=4):
    return strike(run, attacker, target, amount, "duel.hit")


def test_a_blow_takes_life_down_to_0_and_is_told(run):
    assert hit(run, fighter("Ada"), fighter("Rat"), 15) == 15
    assert told(run) == "Rat loses 15 HP: 0 left."
    assert (run.events[0].actor, run.events[0].target) == ("ada", "rat")


def test_all_that_changes_a_blow_is_told_in_one_line(run):
    ada = fighter("Ada", ability("before_blow", "add", 6))
    hit(run, ada, fighter("Rat", ability("before_blow", "scale", 50, "taking")))
    assert told(run) == "(Charm +6, Charm -5) Rat loses 5 HP: 5 left."


def test_healing_stops_at_the_maximum(run):
    ada = fighter("Ada", hp=17)
    assert (heal(run, ada, 8, "duel.healed"), ada.hp) == (3, 20)


@pytest.mark.parametrize(
    ("own", "theirs", "damage"),
    [
        ([("add", 3, "dealing")], [], 7),
        ([("add", 3, "taking")], [("add", 3, "dealing")], 4),
        ([], [("add", -9, "taking")], 0),
        ([("scale", 190, "dealing")], [], 7),
        ([("add", 2, "dealing")], [("scale", 50, "taking")], 3),
    ],
)
def test_abilities_change_a_blow_from_their_own_end_attacker_first(run, own, theirs, damage):
    ada = fighter("Ada", *(ability("before_blow", *each) for each in own))
    rat = fighter("Rat", *(ability("before_blow", *each) for each in theirs))
    assert (hit(run, ada, rat), rat.hp) == (damage, 10 - damage)


@pytest.mark.parametrize("trigger", ["after_blow", "defeated"])
def test_a_blow_that_has_landed_reports_what_it_dealt(run, trigger):
    assert hit(run, fighter("Ada", ability(trigger, "add", 5)), fighter("Rat"), 10) == 10


@pytest.mark.parametrize(("roll", "damage"), [(24, 5), (25, 4)])
def test_an_ability_acts_with_its_chance(run, roll, damage):
    rig(run, roll)
    ada = fighter("Ada", ability("before_blow", "add", 1, chance=25))
    assert hit(run, ada, fighter("Rat")) == damage


def test_thorns_on_both_sides_do_not_chain(run):
    thorns = ability("after_blow", "wound", 2, "taking")
    ada, rat = fighter("Ada", thorns), fighter("Rat", thorns)
    hit(run, ada, rat)
    assert (ada.hp, rat.hp) == (8, 6)


def test_a_revival_works_once(run):
    rat = fighter("Rat", ability("defeated", "revive", 3, "taking"))
    hit(run, fighter("Ada"), rat, 10)
    assert (rat.hp, rat.abilities) == (3, [])
    hit(run, fighter("Ada"), rat, 10)
    assert rat.hp == 0


def test_an_attacker_felled_by_thorns_is_defeated_like_any_other(run):
    ada = fighter("Ada", ability("defeated", "revive", 3, "taking"), hp=1)
    spoils = ability("defeated", "heal", 2)
    rat = fighter("Rat", ability("after_blow", "wound", 2, "taking"), spoils)
    hit(run, ada, rat)
    assert (ada.hp, rat.hp) == (3, 8)


def test_nobody_is_defeated_twice(run):
    ada = fighter("Ada", ability("defeated", "heal", 2))
    hit(run, ada, fighter("Rat", hp=0))
    assert ada.hp == 10


def test_healing_abilities_do_not_raise_the_fallen(run):
    salve = ability("turn_end", "heal", 2)
    living, fallen = fighter("Ada", salve), fighter("Rat", salve, hp=0)
    for each in (living, fallen):
        fire(run, "start", each)
        fire(run, "turn_end", each)
    assert (living.hp, fallen.hp) == (12, 0)
