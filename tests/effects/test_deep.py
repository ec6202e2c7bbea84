"""The examples of docs/effects.md in the Deep, and in The Nine Caves."""

import pytest
from drawn_caves import staged
from effects.examples import EXAMPLES, PHASE, with_examples
from playing import packed, refused, rig, told

from fivegates.rules.actor import actors
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.crawl.turn import at_stake
from fivegates.story.party import recruit

RAT = "[deeps.deep.caves.enemies.deep_rat]\nhp = 200\n"
CALL = 'skills.call = { name = "Call", cooldown = 9, do = [{ summon = "deep_rat" }] }'


def facing(*rows, rat="", skills=(), more="", relics=""):
    """The paladin in a cave drawn so, where the rats are awake and too tough to fall."""
    drawing = "\n".join(row.ljust(16, "#") for row in rows)
    game = with_examples(
        f"deeps.deep.caves.rooms.mouth.layouts = [{{ map = '''\n{drawing}''' }}]",
        RAT + rat,
        more,
        f"heroes.paladin = {{ skills = {[*skills]}, items = ['old_sword'] }}" if skills else "",
    )
    options = {"practice": "deeps.deep", "hero": "paladin", "relics": relics}
    runs = (game.start(seed, **options) for seed in range(99))
    run = next(run for run in runs if run.scene.caves["mouth"].drawing == 0)
    for foe in run.scene.foes:
        foe.asleep = False
    return run, actors(run)["paladin"], *run.scene.foes


def join(run, hero):
    friend = recruit(run, run.game.content, "tam")
    friend.purse = hero.id
    run.stack[0].party.append(friend.id)
    return friend


def caused(events, source, kind="struck"):
    return [it.amount for it in events if (it.to_dict()["source"], it.kind) == (source, kind)]


def shown(run, actor):
    return next(it for it in run.view().figures if it.id == actor.id)


def badges(run, actor):
    return [(it.name, it.turns) for it in shown(run, actor).badges]


def offered(run, command):
    menu = run.copy()
    menu.step("cast")
    return next(it for it in menu.view().menu.choices if it.command.startswith(command))


def risk(run):
    return at_stake(run.scene.here(run))


def test_poison_is_shown_and_ticks_for_three_turns():
    run, _, rat = facing("@r>", relics="adder_fang")
    rig(run, 0)
    ticks = caused(run.step("attack"), "poison")
    assert badges(run, rat) == [("Poison", 2)]
    run = run.copy()
    for _ in range(3):
        ticks += caused(run.step("rest"), "poison")
    assert ticks == [1, 1, 1] and badges(run, rat) == []


def test_poison_on_the_hero_is_described_forecast_and_can_kill():
    run, hero, rat = facing("@r>", rat='on.dealt = [{ inflict = "poison", to = "other" }]')
    assert "On a hit, gives the target Poison for 3 turns" in shown(run, rat).about
    assert risk(run) == run.scene.here(run).rolls(rat)[1] - stat_of(run, hero, "defence") + 1
    run.step("rest")
    run.scene.foes.clear()
    assert (risk(run), run.view().hud[0].badges[0].name) == (1, "Poison")
    hero.hp = 1
    run.step("rest")
    assert run.outcome == "lost" and "Poison" in told(run)


def test_a_stun_costs_one_turn_and_is_forecast():
    run, hero, _ = facing("@r>")
    assert "Stun" in offered(run, "cast shield_bash").detail
    run.step("cast shield_bash foe1")
    assert hero.hp == hero.max_hp and "loses a turn to Stun" in told(run)
    assert "ready again in 3 turns" in refused(run, "cast shield_bash")
    run.step("attack")
    assert hero.hp < hero.max_hp


def test_a_skill_that_attacks_needs_the_reach_of_the_weapon():
    run, *_ = facing("@.r.r>")
    assert not offered(run, "cast shield_bash").enabled
    assert "nobody in reach" in refused(run, "cast shield_bash")
    run.step("rest")
    assert "from here" in refused(run, "cast shield_bash foe2")
    assert "aimed at 'foe9'" in refused(run, "cast shield_bash foe9")


def test_the_whole_party_is_healed():
    run, hero = facing("@>")
    hero.hp = join(run, hero).hp = 20
    assert offered(run, "cast mending_rain").detail.count("regains 10 life") == 2
    assert caused(run.step("cast mending_rain"), "mending_rain", "healed") == [10, 10]
    assert hero.stats["mana"] == hero.stats["max_mana"] - 6


def test_a_strike_drinks_half_of_what_it_deals():
    run, hero, _ = facing("@r>")
    hero.hp = 50
    assert "Cave Rat loses 13 life; Osric regains 6 life" in offered(run, "cast red_kiss").detail
    events = run.step("cast red kiss")
    assert (caused(events, "red_kiss"), caused(events, "red_kiss", "healed")) == ([13], [6])


def test_thorns_set_off_a_second_relic_and_can_fell():
    run, _, rat = facing("@r>", relics="briar,tick")
    rat.hp = 6
    events = run.step("rest")
    assert (caused(events, "briar"), caused(events, "tick", "healed")) == ([6], [1])
    assert not run.scene.foes


def test_a_boss_changes_phase_announces_what_it_learns_and_stuns_the_hero():
    run, hero, rat = facing("@r>", rat=PHASE)
    hero.hp = hero.max_hp = 5000
    calm, rat.hp = risk(run), rat.max_hp // 2 + 1
    assert risk(run) == calm + 3
    run.step("attack")
    assert badges(run, rat) == [("Enraged", 0)]
    while not shown(run, rat).notes:
        run.step("rest")
    assert "about to use Shield Bash" in run.view().text[0]
    run.step("rest")
    assert badges(run, hero) == [("Stun", 1)] and "attack" not in run.commands()
    assert "only wait" in refused(run, "attack")
    run.step(run.game.bot("skilled").choose(run))
    assert "Osric loses a turn to Stun" in told(run) and "attack" in run.commands()


def test_a_cone_pushes_all_in_it_until_rock_stops_them():
    run, _, near, aside, behind = facing("#.r.....", "r@r#....", "#......>", skills=["gust"])
    spots = {it.id: run.scene.glimpsed.spot(it.tile) for it in (near, aside, behind)}
    assert [*spots.values()] == [(2, 0), (0, 1), (2, 1)]
    events = run.step(f"cast gust {behind.id}")
    assert {it.target for it in events if (it.source, it.kind) == ("gust", "struck")} == {
        near.id, behind.id,
    }  # fmt: skip
    assert [(it.actor, it.at) for it in events if it.source and it.at] == [(near.id, (4, 0))]


def test_the_hero_is_pushed_too():
    run, *_ = facing(">..@r", rat='on.dealt = [{ push = 2, to = "other" }]')
    run.step("rest")
    assert run.scene.glimpsed.spot(run.scene.tile) == (1, 0)
    run.copy()


def test_an_enemy_summons_another_that_is_worth_nothing():
    run, hero, rat = facing("@r..>", rat="skills = ['call']\nplain_weight = 0", more=CALL)
    run.step("rest")
    [_, called], gold = run.scene.foes, hero.stats["gold"]
    assert "calls up Cave Rat" in told(run) and called.tile == rat.tile + 1
    called.hp = 0
    run.step("rest")
    assert (run.scene.foes, hero.stats["gold"]) == ([rat], gold)


def test_the_heros_summoned_friend_fights_is_fought_and_gives_way():
    run, _, rat = facing("@...r>", skills=["call"], more=CALL)
    for command in ("cast call", "rest", "rest"):
        run.step(command)
    [friend] = run.scene.friends
    assert shown(run, friend).side == "ally"
    assert friend.hp < friend.max_hp and rat.hp < rat.max_hp
    run = run.copy()
    while run.scene.tile != friend.tile:
        run.step("east")
    assert run.scene.friends[0].tile == friend.tile - 1


def test_a_skill_can_set_alight_and_stop_a_blast():
    torch = 'skills.torch = { name = "T", do = [{ inflict = "alight" }, { interrupt = true }] }'
    run, _, pincer = facing("@C>", skills=["torch"], more=torch)
    run.step("rest")
    assert pincer.fuse == 1 and risk(run) > 0
    run.step("cast torch")
    assert "interrupts" in told(run) and "catches you" not in told(run)
    assert badges(run, pincer) == [("Alight", 2)] and pincer.hp < pincer.max_hp


@pytest.mark.parametrize("skill", ["shield_bash", "mending_rain", "red_kiss", "gust", "call"])
def test_the_skilled_bot_uses_a_skill_with_no_code_for_it(skill):
    rows = ("..rr>", ".@rr.", "..rr.") if skill == "gust" else ("@r.>",)
    run, hero, *_ = facing(*rows, skills=[skill], more=CALL, rat="bonus = 8")
    hero.hp = join(run, hero).hp = 60
    run.scene.embers, hero.stats["mana"] = 0, 12
    bot = run.game.bot("skilled")
    while run.steps < 6 and not run.outcome:
        run.step(bot.choose(run))
    assert any(command.startswith(f"cast {skill}") for command in run.history)


def test_classes_gear_and_potions_of_the_caves_have_effects():
    game = packed(
        "caves",
        EXAMPLES["Poison"].partition("[relics")[0] + EXAMPLES["A strike that drinks life"],
        """
        spawning.chance = 0
        classes.wizard.skills = ["red_kiss"]
        gear.axe.on.dealt = [{ inflict = "poison", to = "other" }]
        potions.health.do = [{ strength = 5 }]
        """,
    )
    run = staged("@!/.....g", game=game, hero="wizard")
    for command in ("east", "use", "east", "weapon"):
        run.step(command)
    events = run.step("cast red_kiss")
    assert caused(events, "red_kiss") == [(15 + 5 + 8) * 12 // 10 + 1]
    assert actors(run)["hero"].stats["mana"] == 36 and not run.scene.foes
