"""The examples of docs/effects.md in a duel."""

import pytest
from effects.examples import PHASE, with_examples
from playing import finish, packed, refused, rig, told

import fivegates
from fivegates.kit import check_game
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.story.party import recruit

FOE = "[roads.road.way.enemies.tollkeeper]\n"
ROARING = f"""
skills.roar.name = "Roar"
skills.roar.do = [{{ damage = 7 }}]
{FOE}skills = ["roar"]
plain_weight = 0
"""
GAME = with_examples()


def meet(game=GAME, **options):
    """A paladin before the Tollkeeper, who forces, then defends, then attacks."""
    run = game.start(0, practice="roads.road", hero="paladin", **options)
    run.scene.stretch.posts[0].kind = "tollkeeper"
    run.step("fight tollkeeper")
    for tell in ("horn", "shell", "jab"):
        run.count(f"read tollkeeper {tell}")
    return run, *run.scene.fighters(run)


def caused(events, source, kind="struck"):
    return [it.amount for it in events if (it.source, it.kind) == (source, kind)]


def offered(run, command):
    return next(it for it in run.view().menu.choices if it.command == command)


def badges(run, side):
    return [(it.name, it.turns) for it in run.view().figures[side].badges]


def test_poison_is_forecast_shown_and_bites_each_turn():
    run, _, _ = meet(relics="adder_fang")
    least, most = map(int, offered(run, "attack").columns[0].split("-"))
    rig(run, 0, 0)
    assert caused(run.step("attack"), "poison") == [most - least] == [1]
    assert badges(run, 1) == [("Poison", 2)]
    run = GAME.restore(run.snapshot())
    assert offered(run, "defend").columns[0] == "1"
    assert [caused(run.step(it), "poison") for it in ("defend", "heal")] == [[1], [1]]
    assert badges(run, 1) == []


def test_a_stun_opens_the_foe_for_a_turn_and_its_tells_wait():
    run, hero, foe = meet()
    deal, take, _ = offered(run, "cast shield_bash").columns
    assert f"Tollkeeper loses {deal} life and gets Stun" in offered(run, "cast shield_bash").detail
    run.step("cast shield bash")
    assert (foe.max_hp - foe.hp, hero.max_hp - hero.hp) == (int(deal), int(take))
    assert badges(run, 1) == [("Stun", 1)] and "loses this turn" in run.view().text[0]
    assert offered(run, "force").columns[:2] == (str(2 * run.scene.damage(run, hero)), "0")
    assert not offered(run, "cast shield_bash").enabled
    assert "ready again" in refused(run, "cast shield_bash")
    run.step("attack")
    assert (hero.max_hp - hero.hp, run.scene.tell) == (int(take), "shell")


def test_the_whole_party_is_healed_though_it_waits_outside():
    run, hero, _ = meet()
    friend = recruit(run, GAME.content, "tam")
    friend.purse, friend.hp, hero.hp = hero.id, 20, 20
    assert offered(run, "cast mending_rain").detail.count("regains 10 life") == 2
    assert caused(run.step("cast mending_rain"), "mending_rain", "healed") == [10, 10]
    assert run.view().figures[0].meters[1].value == hero.stats["max_mana"] - 6


def test_a_skill_for_one_ally_is_offered_for_each_and_takes_a_name():
    run, hero, foe = meet(with_examples('skills.mending_rain.target = "ally"'))
    friend = recruit(run, GAME.content, "tam")
    friend.purse, friend.hp = hero.id, 20
    assert {"cast mending_rain paladin", "cast mending_rain tam"} <= {*run.commands()}
    assert "cannot be aimed at Tollkeeper" in refused(run, f"cast mending_rain {foe.id}")
    assert "knows no skill" in refused(run, "cast fireball")
    run.step(f"cast mending rain {friend.name}")
    assert friend.hp == 30


def test_a_strike_drinks_half_of_what_it_deals_as_forecast():
    run, hero, _ = meet()
    hero.hp = 50
    forecast = offered(run, "cast red_kiss").detail
    events = run.step("cast red_kiss tollkeeper")
    (dealt,) = caused(events, "red_kiss")
    assert caused(events, "red_kiss", "healed") == [dealt // 2]
    assert f"Tollkeeper loses {dealt} life; Osric regains {dealt // 2} life" in forecast


def test_thorns_set_off_a_second_relic():
    run, _, _ = meet(relics="briar,tick")
    assert offered(run, "defend").columns[0] == "6"
    events = run.step("defend")
    assert (caused(events, "briar"), caused(events, "tick", "healed")) == ([6], [1])


def test_a_foe_changes_phase_announces_its_new_skill_and_stuns_the_hero():
    run, _, foe = meet(with_examples(f"{FOE}{PHASE}\nplain_weight = 0\nabout = ''"))
    assert "Enraged" in run.view().figures[1].about
    calm, foe.hp = run.scene.damage(run, foe), foe.max_hp // 2 + 15
    run.step("attack")
    assert badges(run, 1) == [("Enraged", 0)] and run.scene.damage(run, foe) == calm + 3
    assert run.view().text == (
        "Tollkeeper: about to use Shield Bash, "
        "which attacks at 50% power and inflicts Stun for 1 turn.",
    )
    take = int(offered(run, "defend").columns[1])
    assert caused(run.step("defend"), "shield_bash") == [take]
    assert badges(run, 0) == [("Stun", 1)] and run.commands() == ["continue"]
    assert "loses this turn" in refused(run, "attack")
    run.step("continue")
    assert badges(run, 0) == [] and "attack" in run.commands()


@pytest.mark.parametrize("threat", ['skills = ["red_kiss"]', "tells.horn.power = 200"])
def test_an_interruption_stops_an_announced_skill_or_a_big_blow(threat):
    jolt = "skills.shield_bash.do = [{ interrupt = true }]\nskills.red_kiss.cost.mana = 0"
    run, hero, _ = meet(with_examples(jolt, f"{FOE}plain_weight = 0\n{threat}"))
    assert offered(run, "attack").columns[1] != offered(run, "cast shield_bash").columns[1] == "0"
    run.step("cast shield_bash")
    assert hero.hp == hero.max_hp and run.scene.moves[1] == "idle"


def test_a_steady_skill_is_not_interrupted():
    jolt = "skills.shield_bash.do = [{ interrupt = true }]"
    run, hero, _ = meet(with_examples(jolt, "skills.roar.steady = true\n" + ROARING))
    assert caused(run.step("cast shield_bash"), "roar") == [7] == [hero.max_hp - hero.hp]


def test_a_foe_that_has_just_fallen_does_not_use_its_skill():
    run, _, foe = meet(with_examples(ROARING))
    assert "Roar" in run.view().text[0]
    foe.hp = 1
    run.step("attack")
    assert not foe.hp and "Roar" not in told(run)


def test_a_foe_that_learns_finishes_a_chain_of_tells_first():
    run, _, foe = meet(with_examples(f"{FOE}learns = 1"))
    foe.hp = foe.max_hp = 1000
    run.step("defend")
    assert (run.scene.tell, run.scene.readied) == ("shell", None)


def test_a_duel_has_no_room_to_summon_or_push():
    skills = 'heroes.paladin.skills = ["gust"]\nskills.reinforce.do = [{ summon = "fencer" }]'
    run, _, _ = meet(with_examples(skills, f'{FOE}skills = ["reinforce"]\nplain_weight = 0'))
    run.step("cast gust")
    assert caused(run.events, "gust") == [4] and "Reinforce" in told(run)
    assert len(actors(run)) == 2 and "drives" not in told(run)


def test_one_who_flees_leaves_the_road_and_no_gold():
    run, hero, _ = meet(with_examples(f"{FOE}on.turn_end = [{{ flee = true }}]"))
    gold, run.stack[1].stretch.posts[0].spoil = hero.stats["gold"], 0
    run.step("defend")
    assert hero.stats["gold"] == gold and run.scene.stretch.number == 1


def test_a_danger_that_flees_leaves_no_prize():
    run, _, _ = meet(with_examples(f"{FOE}on.turn_end = [{{ flee = true }}]"))
    road = run.stack[1]
    danger = road.stretch.posts[0]
    danger.spoil = None
    run.step("defend")
    assert danger not in road.stretch.posts and not road.prize


def test_a_blow_as_the_duel_starts_can_end_it():
    run, _, _ = meet(with_examples(f"{FOE}on.fight_start = [{{ strike = 999, to = 'foe' }}]"))
    run.step("continue")
    assert run.scene.values["cause"] == "Tollkeeper"


def test_a_fork_shows_what_lies_on_the_hero():
    run = GAME.start(0, practice="roads.road", hero="paladin")
    actors(run)["paladin"].statuses.append(ActiveStatus("ward", amount=3))
    assert [it.name for it in run.view().hud[0].badges] == ["Ward"]


@pytest.mark.parametrize("skill", GAME.content.heroes["paladin"].skills)
def test_the_bot_uses_it(skill):
    run, hero, _ = meet(with_examples(f'heroes.paladin.skills = ["{skill}"]'))
    hero.hp = 50
    assert f"cast {skill}" in finish(run, steps=30).history


def test_a_hero_who_knows_nothing_is_offered_nothing():
    run, _, _ = meet(fivegates.load("campaign"))
    assert not any("cast" in it for it in (*run.commands(), *run.view().words))


def test_the_classics_hero_can_have_skills():
    zap = 'skills.zap = { name = "Zap", do = [{ strike = 30 }] }\nhero.skills = ["zap"]'
    run = finish(packed("dragon", zap).start(1))
    assert run.outcome == "won" and "cast zap" in run.history


@pytest.mark.parametrize("steps", [30, pytest.param(500, marks=pytest.mark.sweep)])
def test_the_inherited_suite(steps):
    options = {"practice": "roads.champion", "hero": "paladin", "relics": "adder_fang,briar,tick"}
    game = with_examples(f"[roads.champion.duel.foe]\n{PHASE}")
    check_game(game, options=options, seeds=1, steps=steps)


@pytest.mark.parametrize(
    ("game", "path"),
    [
        ("castle", "hero.count"),
        ("campaign", "roads.road.walk.frames_per_second"),
        ("campaign", "roads.road.walk.levels.hp"),
        ("campaign", "roads.road.walk.enemies.fencer.experience"),
        ("cat", "boss.weight"),
        ("campaign", "vaults.vault.arena.boss.hearing"),
    ],
)
def test_a_field_that_nothing_reads_is_refused_in_a_new_pack_and_kept_as_an_old_tweak(game, path):
    with pytest.raises(fivegates.Error, match=r"count|frames|levels|experience|weight|hearing"):
        packed(game, f"{path} = 2")
    assert fivegates.load(game, tweaks={path: 2}).start(0).commands()
