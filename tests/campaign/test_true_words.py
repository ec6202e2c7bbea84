"""What the campaign says of a blow, a purchase or a death is what happens."""

import re

import pytest
from campaign.test_field import facing, game, lost, play, show
from campaign.test_journey import detail, on_map, visit
from packs.making import write_pack
from playing import told

import fivegates
from fivegates.rules import gear
from fivegates.rules.actor import actors, add_gold
from fivegates.rules.blows import strike
from fivegates.rules.effects.wording import about
from fivegates.scenes.belongings import wording
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.wording import room_name, threat
from fivegates.scenes.gates.field import Field
from fivegates.scenes.journey.state import HUNDREDTHS
from fivegates.scenes.market.scene import Market

ITEMS = game().content.items


def first_number(words):
    return int(re.search(r"\d+", " ".join(words))[0])


def caster(spell, level=1):
    run, hero, foe = facing("picket", "sorcerer")
    hero.items.append(spell)
    hero.gain(spell)
    hero.level = level
    hero.stats |= {"mana": 99, "max_mana": 99, "dexterity": 5 * level}
    # Hurt, since the sorcerer opens with more against the unhurt.
    foe.hp, foe.max_hp = 999, 1000
    foe.stats["defence"] = 0
    return run, hero, foe


@pytest.mark.parametrize("level", [1, 6])
@pytest.mark.parametrize("spell", ["ember", "rime", "spark", "last_word"])
def test_shop_and_pack_show_a_spell_as_it_strikes_at_that_level(spell, level):
    run, hero, foe = caster(spell, level)
    promised = first_number([wording.change(run, hero, ITEMS.spells[spell], hero.gear)])
    run.step(f"cast {spell}")
    assert lost(foe) - 1 == promised


def test_a_forecast_counts_a_finishing_blow():
    run, _, foe = caster("last_word")

    def forecast():
        (choice,) = (it for it in run.view().menu.choices if "last_word" in it.command)
        return first_number(choice.columns)

    plain = forecast()
    foe.hp, foe.max_hp = plain + 18, 100
    assert forecast() == plain + 18
    run.step("cast last_word")
    assert foe.hp == 0


def test_the_ending_names_who_felled_the_leader_though_a_companion_fell_later():
    run, hero, first = facing("picket", friends=["tam"], steps=[1])
    tam, killer = actors(run)["tam"], first.name
    hero.hp, first.hp, first.max_hp = 1, 5000, 5000
    show(first, 1, hero.id)
    play(run, "brace", "brace")
    assert (hero.hp, tam.hp > 0, run.outcome) == (0, True, None)
    first.name = "Latecomer"
    while run.outcome is None:
        run.step("brace")
    assert (run.scene.values["cause"], tam.felled_by) == (killer, "Latecomer")


def test_a_companions_cutpurse_fills_the_partys_purse():
    def gold_after_a_kill(weapon):
        run, journey, hero = visit("gibbet")
        run.step("pay")
        tam = actors(run)["tam"]
        tam.items.append(weapon)
        gear.refit(tam, {"primary": weapon})
        run.follow(Field(journey.party.copy(), 100, table="fields.field"))
        foe = actors(run)[run.scene.foes[0]]
        foe.hp, foe.stats["rating"] = 1, 0
        play(run, "brace", "attack 1")
        return hero.stats["gold"]

    assert gold_after_a_kill("cutpurse") == gold_after_a_kill("old_sword") + 4


def test_bought_gear_is_put_on_or_the_shop_says_why_not():
    reasons = set()
    for key in (*ITEMS.weapons, *ITEMS.armors):
        run = game().start(1, hero="sorcerer")
        hero = actors(run)["sorcerer"]
        hero.level = 20
        add_gold(run, hero, 1000)
        run.follow(Market([hero.id], table="market", page="side"))
        lines = {it.line for it in run.step(f"buy {key}")}
        (reason,) = lines & {"item.equipped", "market.kept_on", "market.no_better"}
        assert ("goes in the pack" in told(run)) == (key in hero.items)
        reasons.add(reason)
    assert len(reasons) == 3


def test_a_spent_feather_promises_no_revival():
    run = game().start(0, practice="fields.wolves", relics="phoenix_feather")
    feather, (hero, *_, foe) = run.game.content.relics["phoenix_feather"], actors(run).values()
    promise = about(run, feather, hero)
    strike(run, foe, hero, 999, "")
    assert hero.hp
    assert promise != about(run, feather, hero) == run.text("effect.spent")


def test_the_clockmaker_promises_no_more_night_than_has_passed():
    run, journey, hero = on_map("@X....L", marks={"clockmaker": "X"})
    per_hour = journey.adventure(run).threat.night_per_hour
    journey.night, hero.stats["gold"] = per_hour * HUNDREDTHS // 5, 999
    run.step("east")
    promised, night = re.search(r"(\d+) minutes", detail(run, "gold"))[1], journey.night
    run.step("gold")
    assert int(promised) == (night - journey.night) * 60 // HUNDREDTHS // per_hour < 30


def test_no_enemy_of_the_deep_is_said_to_hit_for_nothing():
    run = game().start(0, practice="deeps.deep")
    here = run.scene.here(run)
    told = {
        it.name: threat(here, fighting.spawn(here, key, 0))
        for key, it in here.rules.enemies.items()
    }
    assert "Gasbag" in told
    assert [it for it in told.values() if "0 to 0" in it] == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_deep_counts_only_the_floors_that_its_exits_lead_to(tmp_path, version):
    files = {"a.toml": 'deeps.deep.caves.rooms.mouth.exits = ["hearth"]'}
    pack = write_pack(tmp_path, files, "campaign", version)
    run = fivegates.load(pack).start(0, practice="deeps.deep")
    assert run.view().title.endswith("(1 of 2)")
    assert room_name(run.scene.here(run), "hearth").endswith("(2 of 2)")


@pytest.mark.parametrize("relics", ["hangmans_knot,tortoise_charm", "tortoise_charm,hangmans_knot"])
def test_a_finisher_fells_the_old_wolf_whatever_the_order_of_relics(relics):
    run = game().start(1, practice="fields.wolves", relics=relics)
    old_wolf = actors(run)[run.scene.foes[1]]
    play(run, *["attack 1"] * 3, *["attack 2"] * 3)
    assert (old_wolf.name, old_wolf.hp) == ("Old Wolf", 0)


def test_coin_mail_on_a_companion_goes_by_the_partys_purse():
    def harm_with(gold):
        run, journey, hero = visit("gibbet")
        run.step("pay")
        tam = actors(run)["tam"]
        tam.items.append("coin_mail")
        gear.refit(tam, {"armor": "coin_mail"})
        run.follow(Field(journey.party.copy(), 100, table="fields.field"))
        hero.stats["gold"], before = gold, tam.hp
        strike(run, actors(run)[run.scene.foes[0]], tam, 10, "")
        return before - tam.hp

    assert harm_with(100) == harm_with(99) - 2


def offered(run, hero, technique):
    hero.learned = {technique: 1}
    return next(it for it in run.view().menu.choices if it.command.startswith(f"cast {technique}"))


def test_no_techniques_column_is_a_formula():
    for technique in {it for each in game().content.heroes.values() for it in each.techniques}:
        run, hero, _ = facing("picket")
        assert "(" not in offered(run, hero, technique).columns[0], technique


@pytest.mark.parametrize(("step", "warned"), [(0, False), (2, True)])
def test_an_interrupt_says_when_the_move_cannot_be_stopped(step, warned):
    run, hero, _ = facing("champion", "sorcerer", steps=[step])
    assert ("cannot be stopped" in offered(run, hero, "thunderclap").detail) == warned


def test_gear_that_a_choice_brings_says_what_it_does():
    run, _, _ = visit("scarecrow")
    assert "Bramble Coat (Whoever strikes you loses 3)" in detail(run, "coat")
