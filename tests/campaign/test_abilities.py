"""Each relic's and item's effect, in numbers taken from what its text promises."""

import pytest
from playing import rig

import fivegates
from fivegates.rules.actor import ActiveStatus, Actor, actors
from fivegates.rules.blows import strike
from fivegates.rules.effects import statuses
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.forecast import worst
from fivegates.rules.effects.triggers import change, fire
from fivegates.rules.effects.turns import begin_fight, end_turn, is_held

GAME = fivegates.load("campaign")

# What the owner does with a blow of 10; the changes to both sides (100 of 100 life, 50 gold and no
# magic unless given); and what then differs from the same fight without it.
EFFECTS = {
    "phoenix_feather": ("take", {"hp": 5}, {"hp": 25}),
    "wolf_tooth": ("deal", {"hp": 50, "foe": 5}, {"hp": 3}),
    "thorn_ring": ("take", {}, {"foe": -3}),
    "grudge_stone": ("take deal", {}, {"foe": -4}),
    "dawn_bell": ("start take", {}, {"hp": 7}),
    "hunting_horn": ("start deal deal", {}, {"foe": -10}),
    "red_thread": ("deal take deal", {"hp": 60}, {"foe": -3}),
    "white_plume": ("deal take deal", {"hp": 80}, {"foe": -2}),
    "glass_crown": ("deal take", {}, {"foe": -3, "hp": -2}),
    "tortoise_charm": ("deal take", {}, {"foe": 1, "hp": 3}),
    "hangmans_knot": ("deal deal", {"foe": 40}, {"foe": -20}),
    "giants_splinter": ("deal deal", {"hp": 90}, {"foe": -5}),
    "owls_eye": ("deal deal", {}, {"foe": -6}),
    "misers_ring": ("deal", {"gold": 120}, {"foe": -4}),
    "beggars_bowl": ("take", {"gold": 39}, {"hp": 2}),
    "tithe_box": ("deal", {"foe": 5}, {"gold": 5}),
    "iron_acorn": ("deal", {"foe": 5}, {"max_hp": 1, "hp": 1}),
    "leech_jar": ("deal", {"hp": 50}, {"hp": 1}),
    "saints_knuckle": ("take", {"hp": 20, "max_hp": 20}, {"hp": 7}),
    "blood_pact": ("start deal", {}, {"foe": -4, "hp": -3}),
    "rolling_drum": ("deal next deal", {"foe": 5}, {"foe": -8}),
    "mourners_veil": ("deal next take", {"foe": 5}, {"hp": 5}),
    "cracked_mirror": ("take take", {}, {"hp": 10}),
    "inkwell": ("start deal take", {}, {"mana": 2, "hp": 3}),
    "rats_tail": ("take deal take", {"foe": 60}, {"hp": 3}),
    "ash_staff": ("deal", {"foe": 5}, {"mana": 2}),
    "cutpurse": ("deal", {"foe": 5}, {"gold": 4}),
    "misericorde": ("deal deal", {"foe": 60}, {"foe": -4}),
    "parrying_knife": ("take deal", {}, {"foe": -3}),
    "leech_thorn": ("deal take deal", {"hp": 60}, {"hp": 2}),
    "hunting_bow": ("start deal deal", {}, {"foe": -8}),
    "boar_spear": ("deal deal", {"hp": 90}, {"foe": -3}),
    "headsman": ("deal", {"foe": 25}, {"foe": -15}),
    "widowmaker": ("take", {}, {"hp": -2}),
    "bell_hammer": ("deal next take", {"foe": 5}, {"hp": 4}),
    "dandy_rapier": ("deal take deal", {"hp": 80}, {"foe": -3}),
    "bramble_coat": ("take", {}, {"foe": -3}),
    "church_door": ("deal", {}, {"foe": 2}),
    "quilted_hauberk": ("take", {"hp": 20, "max_hp": 20}, {"hp": 4}),
    "moth_robe": ("take", {}, {"mana": 2}),
    "glass_mail": ("start take take", {}, {"hp": 10}),
    "last_shirt": ("take take", {"hp": 60}, {"hp": 3}),
    "coin_mail": ("take", {"gold": 100}, {"hp": 2}),
    "ox_blood": ("start", {}, {"hp": -2}),
    "grave_water": ("take", {"hp": 5}, {"hp": 20}),
    "tallow_fire": ("deal", {"hp": 50}, {"hp": 4}),
    "last_word": ("deal", {"foe": 35}, {"foe": -25}),
    "warrior": ("deal take deal", {"hp": 60}, {"foe": -4}),
    "sorcerer": ("deal deal", {}, {"foe": -5}),
    "paladin": ("deal", {"hp": 50, "foe": 5}, {"hp": 3}),
    "tam": ("deal", {"foe": 20}, {"foe": -10}),
    "nettle": ("start take", {}, {"hp": 4}),
    "rimed": ("take take", {}, {"hp": 3}),
    "mending": ("rest", {"hp": 50}, {"hp": 1}),
    "poacher": ("deal deal deal", {}, {"foe": -5}),
    "beekeeper": ("take", {}, {"foe": -3}),
    "butchers_hook": ("deal deal wait", {}, {"foe": -2}),
    "paper_cuts": ("deal deal wait", {}, {"foe": -4}),
    "venomous": ("deal deal wait", {}, {"foe": -2}),
    "salt_cellar": ("bleed take", {}, {"hp": 4}),
    "plague_rag": ("deal turn wait", {"foe": 5}, {"foe": -3}),
    "tinderbox": ("deal wait wait wait", {}, {"foe": -10}),
    "bellows": ("burn deal", {}, {"foe": -3}),
    "salamander": ("take wait", {}, {"foe": -3}),
    "ice_pick": ("stun deal", {}, {"foe": -4}),
    "cold_shoulder": ("take take", {}, {"hp": 3}),
    "cosh": ("deal", {}, {"held": 1}),
    "chalk": ("use deal", {}, {"foe": -3}),
    "metronome": ("use take", {}, {"hp": 3}),
    "echo_shell": ("use deal", {}, {"foe": -5}),
    "spiked_boss": ("start deal", {}, {"foe": -2}),
    "hedgehog": ("start take", {}, {"foe": -4, "hp": 2}),
    "short_fuse": ("take", {}, {"attack": 5}),
    "second_wind": ("take take", {"hp": 40}, {"held": 1, "hp": 10}),
    "dunce_cap": ("start deal take take", {}, {"foe": -2, "hp": -10}),
    "duelling_glove": ("deal", {}, {"foe": -2}),
}
GIVEN_BY_OTHERS = ("ward", "charge", "bleed", "burn", "chill", "marked", "bristling")
GIVERS = {
    path.removesuffix(".lends").rpartition(".")[2]: [path]
    for path, record in GAME.rulebook.records.items()
    if getattr(record, "on", None)
    and path.startswith(("relics", "items", "heroes", "companions", "statuses"))
    and path.removeprefix("statuses.") not in GIVEN_BY_OTHERS
}


class Skirmish(Fight, kw_only=True):
    foes: list[str]

    def sides(self, run):
        return [actors(run)["hero"]], [actors(run)[key] for key in self.foes]


def fight(abilities, script, hp=100, max_hp=100, foe=100, gold=50):
    run = GAME.start(1)
    rig(run, 0, 99)
    stats = {"gold": gold, "mana": 0, "max_mana": 10}
    hero = Actor("hero", "Hero", "cat", hp, max_hp, stats=stats, abilities=list(abilities))
    other = Actor("foe", "Foe", "cat", foe, 100)
    for path in [it for it in abilities if it in ("statuses.rimed", "statuses.mending")]:
        hero.abilities.remove(path)
        hero.statuses.append(ActiveStatus(path.removeprefix("statuses."), turns=3))
    foes = [other, Actor("second", "Second", "cat", 100, 100)][: 1 + ("turn" in script)]
    actors(run).update({each.id: each for each in (hero, *foes)})
    run.stack.append(Skirmish(foes=[each.id for each in foes]))
    for move in script.split():
        if move in ("bleed", "burn", "stun"):
            statuses.put(run, other, ActiveStatus(move, turns=2))
        elif move == "turn":
            other = foes[1]
        elif move in ("wait", "rest"):
            end_turn(run, other if move == "wait" else hero)
        elif move == "use":
            fire(run, "skill_used", hero, other=other)
        elif move == "start":
            begin_fight(run, [hero])
        elif move == "next":
            other.hp = 100
        else:
            pair = (hero, other) if move == "deal" else (other, hero)
            most = worst(run, *pair, 10)
            assert strike(run, *pair, 10, "") <= most
    return {
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "foe": other.hp,
        "gold": stats["gold"],
        "mana": stats["mana"],
        "held": int(is_held(run, other)),
        "attack": change(run, hero, "attack"),
    }


@pytest.mark.parametrize("key", sorted(GIVERS | EFFECTS))
def test_it_does_what_its_text_says(key):
    script, given, expected = EFFECTS[key]
    without, held = fight((), script, **given), fight(GIVERS[key], script, **given)
    assert {
        name: held[name] - without[name] for name in held if held[name] != without[name]
    } == expected


@pytest.mark.parametrize(
    ("key", "script", "gold"),
    [("misers_ring", "deal", 119), ("beggars_bowl", "take", 40), ("coin_mail", "take", 99)],
)
def test_a_purse_one_coin_out_gets_nothing(key, script, gold):
    assert fight(GIVERS[key], script, gold=gold) == fight((), script, gold=gold)


def test_a_revival_works_once():
    assert fight(GIVERS["phoenix_feather"], "take take take take", hp=5)["hp"] == 0


def test_wards_and_charges_do_not_stack():
    assert fight(GIVERS["dawn_bell"], "start start take")["hp"] == 97
    assert fight(GIVERS["grudge_stone"], "take take deal")["foe"] == 86
