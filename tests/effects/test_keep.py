"""The examples of docs/effects.md in a fight that plays itself."""

from effects.examples import EXAMPLES, PHASE, with_examples
from playing import finish, packed, rig, told

from fivegates.kit import check_game
from fivegates.scenes.gates.keep.forecast import forecasts
from fivegates.story.party import recruit

PORTER = "keeps.keep.threat = 120\n[keeps.keep.monsters.porter]\nhits = 60\nweapon.chance = 100\n"


def at_the_door(*skills, porter="", monster="porter", more="", **options):
    """A paladin who knows these, with a spear, before a monster that never misses."""
    game = with_examples(f"heroes.paladin.skills = {list(skills)}", PORTER + porter, more)
    run = game.start(0, practice="keeps.keep", hero="paladin", **options)
    run.scene.halls[run.scene.doors()[0]].monster = monster
    return run, run.scene.leader(run)


def odds(run):
    door = run.scene.doors()[0]
    return forecasts(run.scene, run, [door], ["spear"])[door]["spear"]


def enter(run):
    run.step(run.commands()[0])
    return run.scene.fighters(run)[1:]


def swings(run, count=1):
    return [it for _ in range(count) for it in run.step("wait")]


def close_in(run):
    """Past the spear's two blows of reach, and the foes' first turn."""
    swings(run, 2)
    while not run.scene.heros_turn:
        swings(run)


def caused(events, source, kind="struck"):
    return [it.amount for it in events if (it.source, it.kind) == (source, kind)]


def shown(run, actor):
    return next(it for it in run.view().figures if it.id == actor.id)


def badges(run, actor):
    return [(it.name, it.turns) for it in shown(run, actor).badges]


def test_poison_is_forecast_shown_and_bites_after_each_of_the_foes_swings():
    run, _ = at_the_door(relics="adder_fang")
    assert odds(run).loss < odds(at_the_door()[0]).loss
    (porter,) = enter(run)
    rig(run, 0, 0, 0, 99)
    swings(run, 2)
    assert badges(run, porter) == [("Poison", 3)]
    run = run.game.restore(run.snapshot())
    assert caused(swings(run), "poison") == [1] and badges(run, porter) == [("Poison", 2)]


def test_a_stun_is_used_by_rule_and_costs_a_swing():
    run, hero = at_the_door("shield_bash")
    assert odds(run).loss < odds(at_the_door()[0]).loss
    (porter,) = enter(run)
    close_in(run)
    life = hero.hp
    assert caused(swings(run), "shield_bash") and badges(run, porter) == [("Stun", 1)]
    assert run.view().hud[0].value == 0 and "Shield Bash" in shown(run, hero).about
    swings(run)
    assert "loses a turn to Stun" in told(run) and hero.hp == life


def test_the_whole_party_is_healed_though_it_waits_outside_and_no_mana_is_wasted():
    run, hero = at_the_door("mending_rain")
    friend = recruit(run, run.game.content, "tam")
    friend.purse = hero.id
    assert odds(run).mana > 0 and "mana" in run.view().menu.choices[0].detail
    enter(run)
    close_in(run)
    hero.hp = hero.max_hp
    assert not caused(swings(run, 2), "mending_rain", "healed")
    friend.hp = hero.hp = 20
    assert caused(swings(run), "mending_rain", "healed") == [10, 10]
    assert shown(run, hero).meters[1].value == hero.stats["max_mana"] - 6


def test_a_strike_drinks_half_of_what_it_deals_and_the_fight_ends_as_forecast():
    run, hero = at_the_door("red_kiss")
    hero.hp, keep = 50, run.scene
    loss = odds(run).loss
    enter(run)
    close_in(run)
    events = swings(run)
    (dealt,) = caused(events, "red_kiss")
    assert caused(events, "red_kiss", "healed") == [dealt // 2]
    keep.halls[keep.at].room = "stables"
    while run.scene is not keep:
        swings(run)
    assert hero.hp == 50 - loss


def test_thorns_set_off_a_second_relic():
    run, _ = at_the_door(relics="briar,tick")
    assert odds(run).loss < odds(at_the_door(relics="briar")[0]).loss
    enter(run)
    swings(run, 2)
    events = swings(run)
    assert (caused(events, "briar"), caused(events, "tick", "healed")) == ([6], [1])


def test_a_monster_changes_phase_and_announces_its_new_skill():
    run, hero = at_the_door(porter=f"{PHASE}\nplain_weight = 0\nabout = ''")
    assert "Enraged" in run.view().menu.choices[0].detail
    (porter,) = enter(run)
    calm, porter.hp = run.view().hud[0].value, porter.max_hp // 2 + 1
    swings(run)
    assert badges(run, porter) == [("Enraged", 0)] and run.view().hud[0].value == calm + 3
    swings(run, 2)
    assert (
        "about to use Shield Bash, which attacks at 50% power and inflicts Stun for 1 turn"
        in shown(run, porter).notes
    )
    porter.hp = porter.max_hp
    swings(run)
    most = run.view().hud[0].value
    assert caused(swings(run), "shield_bash") == [most] and badges(run, hero) == [("Stun", 1)]


def test_a_monster_summons_to_the_back_of_its_line():
    calls = 'skills.reinforce.do = [{ summon = "jester" }]'
    run, _ = at_the_door(porter='skills = ["reinforce"]\nplain_weight = 0', more=calls)
    assert odds(run).loss > odds(at_the_door()[0]).loss
    enter(run)
    swings(run, 3)
    assert [it.name for it in run.view().figures[1:]] == ["Porter", "Jester"]
    assert finish(run.game.restore(run.snapshot())).outcome


def test_a_push_sends_the_first_foe_to_the_back():
    run, _ = at_the_door(
        "gust", monster="scullions", more="keeps.keep.monsters.scullions.hits = 50"
    )
    first, second, third = enter(run)
    close_in(run)
    swings(run)
    assert [it.id for it in run.view().figures[1:]] == [second.id, third.id, first.id]


def test_an_interruption_spoils_a_heavy_blow():
    jolts = "relics.tick.on.dealt = [{ interrupt = true, to = 'other' }]"
    tough = "keeps.keep.monsters.night_light.hits = 60"
    run, _ = at_the_door(monster="night_light", more=f"{jolts}\n{tough}", relics="tick")
    (light,) = enter(run)
    while "HEAVY BLOW NEXT" not in shown(run, light).notes:
        swings(run)
    swings(run)
    assert "interrupts" in told(run) and "HEAVY BLOW NEXT" not in shown(run, light).notes


def test_a_castles_weapon_can_have_effects():
    burns = 'weapons.axe.on.dealt = [{ damage = 2, to = "other" }]\nweapons.axe.chance = 100'
    run = packed("castle", burns).start(1, weapon="axe")
    assert "2 damage" in run.view().figures[0].about
    assert caused(swings(run, 2), "axe") == [2]


def test_a_forecast_takes_no_snapshot_for_each_branch(monkeypatch):
    run, _ = at_the_door(relics="adder_fang")
    enter(run)
    monkeypatch.delattr(type(run), "snapshot")
    assert run.view().hud[0].value


def test_the_inherited_suite():
    """In the castle, whose doors have no odds to work out at each look."""
    pack = f"""
    hero = {{ skills = ["shield_bash"], on.dealt = [{{ inflict = "poison", to = "other" }}] }}
    skills.reinforce = {{ name = "Reinforce", cooldown = 4, do = [{{ summon = "belf" }}] }}
    monsters.gelfling.skills = ["reinforce"]
    statuses.poison = {{ name = "Poison", turns = 3, on.turn_end = [{{ damage = 1 }}] }}
    statuses.enraged = {{ name = "Enraged", changes = {{ attack = 3 }} }}
    monsters.troll.{PHASE}
    """
    check_game(packed("castle", EXAMPLES["A stun"], pack), seeds=1, steps=60)


def test_the_blows_of_reach_are_plain_and_skills_begin_once_the_sides_have_met():
    run, _ = at_the_door("shield_bash")
    enter(run)
    assert len(run.scene.due) == 2
    swings(run)
    run = run.game.restore(run.snapshot())
    assert [bool(caused(swings(run), "shield_bash")) for _ in range(3)] == [False, False, True]
