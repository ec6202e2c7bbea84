from itertools import pairwise

import pytest
from playing import packed, rig, told

from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.blows import heal, strike
from fivegates.rules.effects import statuses, turns

CHARMS = """
[relics]
sharp = { name = "Charm", on.before_dealt = [{ add = 6 }] }
keen = { name = "Charm", on.before_dealt = [{ add = 2 }] }
lucky = { name = "Charm", on.before_dealt = [{ add = 1, chance = 25 }] }
heavy = { name = "Charm", on.before_dealt = [{ scale = 190 }] }
soft = { name = "Charm", on.before_taken = [{ add = 3 }] }
hard = { name = "Charm", on.before_taken = [{ add = -9 }] }
half = { name = "Charm", on.before_taken = [{ scale = 50 }] }
finisher = { name = "Charm", on.before_dealt = [{ finish = 20 }] }
thorns = { name = "Charm", on.taken = [{ damage = 2, to = "other" }] }
feather = { name = "Charm", on.fall = [{ revive = 3, once = true }] }
spoils = { name = "Charm", on.kill = [{ heal = 2 }] }
salve = { name = "Charm", on.turn_end = [{ heal = 2 }] }
sap = { name = "Charm", on.dealt = [{ mana = -5, to = "other" }] }
"""
GAME = packed("campaign", CHARMS)


@pytest.fixture
def run():
    return GAME.start(1)


def fighter(name, *relics, hp=10):
    return Actor(name.lower(), name, "hero", hp, 20, relics=list(relics))


def hit(run, attacker, target, amount=4):
    return strike(run, attacker, target, amount, "duel.hit")


def test_a_blow_takes_life_down_to_0_and_is_told(run):
    assert hit(run, fighter("Ada"), fighter("Rat"), 15) == 15
    assert told(run) == "Ada lands a blow: 15 damage."
    assert (run.events[0].actor, run.events[0].target) == ("ada", "rat")


def test_all_that_changes_a_blow_is_told_in_one_line(run):
    ada = fighter("Ada", "sharp")
    hit(run, ada, fighter("Rat", "half"))
    assert told(run) == "(Charm +6, Charm -5) Ada lands a blow: 5 damage."


def test_healing_stops_at_the_maximum(run):
    ada = fighter("Ada", hp=17)
    assert (heal(run, ada, 8, "duel.healed"), ada.hp) == (3, 20)


@pytest.mark.parametrize(
    ("own", "theirs", "damage"),
    [
        (["keen"], [], 6),
        (["soft"], ["keen"], 4),
        ([], ["hard"], 0),
        (["heavy"], [], 7),
        (["keen"], ["half"], 3),
    ],
)
def test_abilities_change_a_blow_from_their_own_end_attacker_first(run, own, theirs, damage):
    ada = fighter("Ada", *own)
    rat = fighter("Rat", *theirs)
    assert (hit(run, ada, rat), rat.hp) == (damage, 10 - damage)


@pytest.mark.parametrize("relics", [("keen", "heavy"), ("heavy", "keen")])
def test_adding_comes_before_scaling_whichever_was_picked_up_first(run, relics):
    assert hit(run, fighter("Ada", *relics), fighter("Rat")) == (4 + 2) * 190 // 100


def test_a_finisher_looks_at_the_blow_once_both_sides_have_changed_it(run):
    assert hit(run, fighter("Ada", "finisher"), fighter("Rat", "half"), 12) == 10
    assert hit(run, fighter("Ada", "finisher"), fighter("Rat", "half"), 10) == 5


@pytest.mark.parametrize(("roll", "damage"), [(24, 5), (25, 4)])
def test_an_ability_acts_with_its_chance(run, roll, damage):
    rig(run, roll)
    ada = fighter("Ada", "lucky")
    assert hit(run, ada, fighter("Rat")) == damage


def test_thorns_on_both_sides_do_not_chain(run):
    thorns = "thorns"
    ada, rat = fighter("Ada", thorns), fighter("Rat", thorns)
    hit(run, ada, rat)
    assert (ada.hp, rat.hp) == (8, 6)


def test_triggers_set_each_other_off_four_deep():
    links = [f"link{at}" for at in range(6)]
    chain = [f'relics.first = {{ name = "First", on.dealt = [{{ inflict = "{links[0]}" }}] }}']
    chain += [f'statuses.{it}.name = "Link"' for it in links]
    chain += [
        f'statuses.{it}.on.status_gained = [{{ if = "gained.{it}", inflict = "{then}" }}]'
        for it, then in pairwise(links)
    ]
    ada = fighter("Ada", "first")
    hit(packed("campaign", "\n".join(chain)).start(1), ada, fighter("Rat"))
    assert [it.id for it in ada.statuses] == links[:4]


@pytest.mark.parametrize(("blow", "left", "life"), [(3, [1], 10), (4, [], 10), (5, [], 9)])
def test_a_ward_is_gone_once_it_has_soaked_its_amount(run, blow, left, life):
    rat = fighter("Rat")
    rat.statuses.append(ActiveStatus("ward", amount=4))
    hit(run, fighter("Ada"), rat, blow)
    assert ([it.amount for it in rat.statuses], rat.hp) == (left, life)


@pytest.mark.parametrize(
    ("stacking", "held"),
    [
        ("refresh", [(3, 5)]),
        ("add", [(3, 7)]),
        ("extend", [(4, 5)]),
        ("separate", [(3, 5), (1, 2)]),
    ],
)
def test_a_status_gained_again_in_a_weaker_form_follows_its_stacking(stacking, held):
    mark = f'statuses.a = {{ name = "A", turns = 1, stacking = "{stacking}" }}'
    run, rat = packed("campaign", mark).start(1), fighter("Rat")
    for turns_left, amount in ((3, 5), (1, 2)):
        statuses.put(run, rat, ActiveStatus("a", turns_left, amount))
    assert [(it.turns, it.amount) for it in rat.statuses] == held


@pytest.mark.parametrize(("mana", "left"), [(7, 2), (3, 0)])
def test_no_more_mana_is_sapped_than_there_is(run, mana, left):
    rat = fighter("Rat")
    rat.stats |= {"mana": mana, "max_mana": 10}
    hit(run, fighter("Ada", "sap"), rat)
    assert rat.stats["mana"] == left


def test_a_revival_works_once(run):
    rat = fighter("Rat", "feather")
    hit(run, fighter("Ada"), rat, 10)
    assert rat.hp == 3
    hit(run, fighter("Ada"), rat, 10)
    assert rat.hp == 0


def test_an_attacker_felled_by_thorns_is_defeated_like_any_other(run):
    ada = fighter("Ada", "feather", hp=1)
    spoils = "spoils"
    rat = fighter("Rat", "thorns", spoils)
    hit(run, ada, rat)
    assert (ada.hp, rat.hp) == (3, 8)


def test_nobody_is_defeated_twice(run):
    ada = fighter("Ada", "spoils")
    hit(run, ada, fighter("Rat", hp=0))
    assert ada.hp == 10


def test_healing_abilities_do_not_raise_the_fallen(run):
    salve = "salve"
    living, fallen = fighter("Ada", salve), fighter("Rat", salve, hp=0)
    for each in (living, fallen):
        turns.begin_fight(run, [each])
        turns.end_turn(run, each)
    assert (living.hp, fallen.hp) == (12, 0)
