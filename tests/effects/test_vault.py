"""The examples of docs/effects.md in real time."""

import pytest
from drawn_vault import DRAWN
from effects.examples import PHASE, with_examples
from playing import finish, packed, refused, rig, told

from fivegates.kit import check_game
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.scenes.arena import monsters
from fivegates.scenes.arena.ground import UNIT
from fivegates.story.party import recruit

ARENA = "vaults.vault.arena"
STILL = DRAWN + f"[{ARENA}.monsters]\nspeed = 0\n[{ARENA}.alarm]\nspeed_gain = 0"
MORE = f"""
[heroes.paladin]
skills = ["shield_bash", "mending_rain", "red_kiss", "gust", "call_clerk"]

[skills.call_clerk]
name = "Call"
cooldown = 9
do = [{{ summon = "watchlight" }}]

[skills.reinforce]
do = [{{ summon = "watchlight" }}]

[{ARENA}.boss]
{PHASE}

[{ARENA}.kinds.bailiff]
skills = ["reinforce"]
plain_weight = 0
"""
MOVING = with_examples(DRAWN, MORE)
GAME = with_examples(MORE, STILL)
TURN = GAME.content.vaults["vault"].arena.pace.turn


def facing(*kinds, game=GAME, **options):
    """The hero at 4, 5, and tough foes in a row from two tiles to the east."""
    run = game.start(0, **{"practice": "vaults.vault", "hero": "paladin", **options})
    scene = run.scene
    scene.x, scene.y, scene.monsters = 4 * UNIT, 5 * UNIT, []
    monsters.call_in(scene, run, scene.rules(run), kinds)
    for column, foe in enumerate(scene.monsters, 6):
        foe.x, foe.y, foe.actor.hp, foe.actor.max_hp = column * UNIT, 5 * UNIT, 200, 200
    return run, actors(run)["paladin"], *scene.monsters


def in_lair(game=GAME, **options):
    run, hero = facing(game=game, **options)
    scene = run.scene
    scene._enter_lair(run, scene.rules(run))
    scene.x, scene.y = scene.boss.x - 2 * UNIT, scene.boss.y
    return run, hero, scene.boss


def play(run, command="wait", ticks=1):
    return [it for each in (command, *["wait"] * (ticks - 1)) for it in run.step(each)]


def caused(events, source, kind="struck"):
    return [it.amount for it in events if (it.source, it.kind) == (source, kind)]


def shown(run, actor):
    return next(it for it in run.view().figures if it.id == actor.id)


def badges(run, actor):
    return [(it.name, it.turns) for it in shown(run, actor).badges]


def test_poison_is_shown_and_bites_once_a_turn_whatever_is_done():
    run, _, foe = facing("sentry", relics="adder_fang")
    play(run, ticks=25)
    rig(run, 0)
    play(run, "attack")
    assert badges(run, foe.actor) == [("Poison", 3)]
    run = GAME.restore(run.snapshot())
    bites = [tick for tick in range(1, 5 * TURN) if caused(play(run), "poison")]
    assert bites == [TURN, 2 * TURN, 3 * TURN] and badges(run, foe.actor) == []


@pytest.mark.parametrize("wait", [1, TURN - 1, TURN])
def test_a_stun_holds_a_hunter_for_one_whole_turn(wait):
    run, hero, foe = facing("bailiff", game=MOVING)
    foe.asleep = True
    play(run, ticks=wait)
    assert "Bailiff loses 8 life and gets Stun" in shown(run, hero).about
    play(run, "cast shield_bash", TURN - 1)
    assert (foe.x, badges(run, foe.actor)) == (6 * UNIT, [("Stun", 1)])
    play(run, ticks=2)
    assert foe.x < 6 * UNIT and "ready again" in refused(run, "cast shield_bash")


def test_a_stun_stops_a_slam():
    run, hero, _ = in_lair()
    while not run.scene.slam:
        play(run)
    play(run, "cast shield_bash", 2 * TURN)
    assert hero.hp == hero.max_hp


def test_the_whole_party_is_healed_though_it_waits_outside():
    run, hero = facing()
    friend = recruit(run, GAME.content, "tam")
    friend.purse, friend.hp, hero.hp = hero.id, 20, 20
    assert shown(run, hero).about.count("regains 10 life") == 2
    assert caused(play(run, "cast mending rain"), "mending_rain", "healed") == [10, 10]
    assert ("Mana", hero.stats["max_mana"] - 6) in [(it.label, it.value) for it in run.view().hud]


def test_a_strike_drinks_half_of_what_it_deals_as_forecast():
    run, hero, _, far = facing("sentry", "watchlight")
    hero.hp = 50
    forecast = shown(run, hero).about
    events = play(run, "cast red_kiss watchlight")
    (dealt,) = caused(events, "red_kiss")
    assert (far.actor.hp, hero.hp) == (200 - dealt, 50 + dealt // 2)
    assert f"Sentry loses {dealt} life; Osric regains {dealt // 2} life" in forecast


def test_a_skill_takes_a_turn_and_needs_a_clear_line():
    run, _, foe = facing("sentry")
    assert f"cast red_kiss {foe.actor.id}" in run.commands()
    assert "cannot be aimed at 'clerk'" in refused(run, "cast red_kiss clerk")
    assert "knows no skill" in refused(run, "cast fireball")
    play(run, "cast red_kiss", TURN - 1)
    assert "in 1 s" in refused(run, "cast red_kiss")
    play(run)
    foe.x, foe.y = 4 * UNIT, 8 * UNIT
    assert "nobody in reach" in refused(run, "cast red_kiss")


def test_thorns_set_off_a_second_relic():
    run, hero, foe = facing("sentry", relics="briar,tick")
    foe.x = run.scene.x
    events = play(run)
    assert (caused(events, "briar"), caused(events, "tick", "healed")) == ([6], [1])
    assert foe.actor.hp == 194 and hero.hp < hero.max_hp


def test_a_boss_changes_phase_and_announces_its_new_skill():
    run, hero, boss = in_lair(with_examples(MORE, STILL, f"[{ARENA}.boss]\nplain_weight = 0"))
    calm, boss.actor.hp = run.view().text[0], boss.actor.max_hp // 2 + 1
    assert "Enraged" in shown(run, boss.actor).about
    play(run, "attack")
    assert badges(run, boss.actor) == [("Enraged", 0)] and run.view().text[0] != calm
    play(run, ticks=TURN - 1)
    assert "Manager readies Shield Bash" in told(run)
    assert shown(run, boss.actor).notes == (
        "about to use Shield Bash, which attacks at 50% power and inflicts Stun for 1 turn",
    )
    assert "Osric loses " in shown(run, boss.actor).about
    play(run, ticks=TURN)
    assert badges(run, hero) == [("Stun", 1)] and "cannot act" in refused(run, "attack")
    x = run.scene.x
    play(run, "west", TURN)
    assert run.scene.x == x
    play(run)
    assert run.scene.x < x


def test_a_brace_is_a_status_that_absorbs_a_skill():
    run, hero, boss = in_lair(with_examples(MORE, STILL, f"[{ARENA}.boss]\nplain_weight = 0"))
    boss.actor.statuses.append(ActiveStatus("enraged"))
    play(run, ticks=TURN)
    play(run, "brace")
    assert badges(run, hero) == [("Braced", 0)]
    play(run, ticks=TURN)
    assert (hero.hp, badges(run, hero), run.stats["absorbed"]) == (hero.max_hp, [], 1)


def test_the_figure_shown_for_a_blow_follows_the_hero_from_frame_to_frame():
    frail = 'relics.tick.on.before_taken = [{ add = 50, if = "self.life < 90" }]'
    run, hero, foe = facing("sentry", game=with_examples(STILL, frail), relics="tick")
    hale, hero.hp = run.view().text[0], 89
    hurt, foe.x = run.view().text[0], run.scene.x
    play(run)
    assert f"hits for {39 - hero.hp}." in hale and f"hits for {89 - hero.hp}." in hurt


def test_a_monster_summons_beside_itself():
    run, _, bailiff = facing("bailiff")
    play(run, ticks=2 * TURN)
    _, called = run.scene.monsters
    assert abs(called.x - bailiff.x) + abs(called.y - bailiff.y) == UNIT


def test_what_a_boss_summons_can_be_bombed_and_goes_when_it_falls():
    summoner = f'[{ARENA}.boss]\nskills = ["reinforce"]\nplain_weight = 0'
    run, _, boss = in_lair(with_examples(MORE, STILL, summoner))
    play(run, ticks=2 * TURN)
    (called,) = run.scene.monsters
    called.actor.hp = called.actor.max_hp = 200
    run.game.restore(run.snapshot())
    play(run, f"bomb {called.x // UNIT} {called.y // UNIT}", 50)
    assert called.actor.hp < 200 and boss.actor.hp == boss.actor.max_hp
    boss.actor.hp = 1
    play(run, "attack")
    assert run.scene.boss is None and called not in run.scene.monsters


def test_one_whom_the_hero_summons_fights_on_that_side():
    run, hero, foe = facing("sentry", game=MOVING)
    run.scene.y = 2 * UNIT
    events = play(run, "cast call_clerk", 2)
    (friend,) = run.scene.friends
    assert shown(run, friend.actor).side == "ally"
    events += play(run, ticks=10 * TURN)
    blows = {(it.actor, it.target) for it in events if it.kind == "struck"}
    assert (friend.actor.id, foe.actor.id) in blows and (friend.actor.id, hero.id) not in blows
    assert friend.actor.hp < friend.actor.max_hp


def test_a_cone_pushes_all_in_it_as_far_as_the_walls():
    run, _, near, behind, far = facing("sentry", "sentry", "sentry")
    run.scene.y = near.y = behind.y = 2 * UNIT
    near.x, behind.x = 5 * UNIT, 7 * UNIT
    assert caused(play(run, "cast gust"), "gust") == [4, 4]
    assert (near.x, behind.x, far.x) == (7 * UNIT, 8 * UNIT, 8 * UNIT)


def test_a_step_that_steals_makes_a_thief():
    thief = f'[{ARENA}.kinds.sentry]\non.dealt = [{{ steal = 5, to = "other" }}]'
    run, hero, foe = facing("sentry", game=with_examples(STILL, thief))
    gold, foe.x = hero.stats["gold"], run.scene.x
    play(run)
    assert (hero.stats["gold"], shown(run, foe.actor).notes) == (gold - 5, ("carries 5 gold",))
    foe.actor.hp = 1
    play(run, "attack")
    assert (hero.stats["gold"], run.score) == (gold, 0)


def test_where_a_turn_is_a_blow_waiting_passes_none_and_a_stun_costs_a_blow():
    game = with_examples(STILL, f"[{ARENA}.pace]\nturn = 0")
    run, hero, foe = facing("sentry", game=game)
    play(run, "cast shield_bash", 5 * TURN)
    assert badges(run, foe.actor) == [("Stun", 1)]
    foe.x = run.scene.x
    play(run)
    assert (hero.hp, badges(run, foe.actor)) == (hero.max_hp, [])


@pytest.mark.parametrize("skill", MOVING.content.heroes["paladin"].skills)
def test_the_bot_uses_it(skill):
    game = with_examples(DRAWN, MORE, f'[heroes.paladin]\nskills = ["{skill}"]')
    run, hero, _ = facing("watchlight", game=game, tempo="step")
    hero.hp = 50
    assert any(it.startswith(f"cast {skill}") for it in finish(run, steps=10).history)


def test_a_hero_who_knows_nothing_is_offered_nothing():
    run, _, _ = facing("sentry", game=packed("campaign", DRAWN))
    assert not any("cast" in it for it in (*run.commands(), *run.view().words))


def test_the_cat_can_have_skills_on_the_number_keys():
    hiss = 'skills.hiss = { name = "Hiss", do = [{ push = 3 }] }'
    game = packed("cat", hiss, 'cat.skills = ["hiss"]')
    control = game.start(0).view().controls[-1]
    assert (control.command, game.theme.keys["arena"][control.name]) == ("cast hiss", ("1",))


@pytest.mark.parametrize("steps", [150, pytest.param(3000, marks=pytest.mark.sweep)])
def test_the_inherited_suite(steps):
    options = {"practice": "vaults.vault", "hero": "paladin", "tempo": "step"}
    check_game(MOVING, options=options | {"relics": "adder_fang,briar,tick"}, seeds=1, steps=steps)
