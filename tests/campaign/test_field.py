import functools

import pytest
from msgspec.structs import replace
from playing import finish, refused, rig, told

from fivegates import catalog
from fivegates.kit.suite import check_game
from fivegates.rules.actor import Intent, actors
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.battle import monsters, striking
from fivegates.scenes.battle.risks import at_risk
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.gates.field import Field
from fivegates.story.party import recruit

ENCOUNTERS = ("field", "wolves", "swarm", "barrow", "dragon")
HEROES = ("warrior", "sorcerer", "paladin")
PARTIES = ((), ("tam",), ("tam", "nettle"))


@functools.cache
def game():
    return catalog.load("campaign")


def start(encounter="field", hero="warrior", friends=(), seed=0, **options):
    run = game().start(seed, practice=f"fields.{encounter}", hero=hero, **options)
    journey, gate = run.stack[:2]
    if friends:
        del run.stack[1:]
        journey.party += [recruit(run, game().content, key).id for key in friends]
        run.follow(Field(journey.party.copy(), gate.threat, table=gate.table))
    return run


def show(monster, step, target):
    monster.intent = Intent(f"{monster.abilities[0]}.moves.{step}", step, target=target)


def facing(troop, hero="warrior", friends=(), encounter="field", steps=()):
    """A battle against that troop, with its monsters at those steps, in which nobody dodges."""
    run = start(encounter, hero, friends)
    gate = run.stack[1]
    del run.stack[2:]
    for key in gate.party:
        actors(run)[key].stats["agility"] = 0
    gate.offers = [troop]
    run.follow(gate.apply(run, f"fight {troop}"))
    for index, key in enumerate(run.scene.foes):
        show(actors(run)[key], steps[index] if steps else 0, gate.party[-1])
    return run, actors(run)[hero], *(actors(run)[key] for key in run.scene.foes)


def play(run, *commands):
    for command in commands:
        run.step(command)


def lost(actor):
    return actor.max_hp - actor.hp


def shown(run, command):
    return next(it for it in run.view().menu.choices if it.command == command)


def test_a_move_is_shown_with_its_target_and_harm_and_then_happens():
    run, hero, _ = facing("picket", friends=["tam"], steps=[1])
    tam, note = actors(run)["tam"], run.view().figures[-1].notes[0]
    play(run, "attack", "attack")
    assert note == f"ANCHOR: hits Tam for {lost(tam)}"
    assert not lost(hero)


def test_bracing_stops_most_of_a_blow_and_adds_to_the_next():
    run, hero, marine = facing("picket", steps=[1])
    full = at_risk(run.scene, run)[hero.id]
    run.step("brace")
    assert 0 < lost(hero) <= full // 3
    run.step("attack")
    assert lost(marine) == 12 * 150 // 100 + full - lost(hero)


def test_bracing_again_and_again_stores_no_more_than_the_heros_attack():
    run, hero, marine = facing("picket")
    hero.hp = hero.max_hp = 5000
    marine.stats["damage"] = 200
    for _ in range(2):
        show(marine, 1, hero.id)
        run.step("brace")
        assert hero.status_amount("charge") == stat_of(run, hero, "attack")


def test_bracing_against_nothing_gains_nothing():
    run, hero, _ = facing("picket", steps=[2])
    before = hero.stats.copy()
    run.step("brace")
    assert hero.stats == before


def test_stepping_in_takes_a_friends_blow_on_a_guard():
    run, hero, _ = facing("picket", friends=["tam"], steps=[1])
    promise = shown(run, "cover 2").columns
    assert "another hero" in refused(run, "cover 1")
    play(run, "cover 2", "attack")
    assert not lost(actors(run)["tam"])
    assert promise == (f"take {lost(hero)}",)
    assert lost(hero)


def test_stepping_in_lasts_one_round():
    run, hero, marine = facing("picket", friends=["tam"], steps=[1])
    marine.hp = marine.max_hp = 500
    play(run, "cover 2", "attack")
    covering = lost(hero)
    show(marine, 1, "tam")
    play(run, "attack", "attack")
    assert lost(actors(run)["tam"]) and lost(hero) == covering


@pytest.mark.parametrize("missing", [1, 100])
def test_a_troops_loot_restores_its_share_of_magic_up_to_the_maximum(missing):
    rules = game().content.fields["field"]
    key = next(key for key, troop in rules.troops.items() if troop.magic)
    run, hero, *foes = facing(key)
    hero.stats |= {"max_mana": 100, "mana": 100 - missing}
    for foe in foes:
        foe.hp = int(foe is foes[0])
    hero.stats["strength"], foes[0].stats["rating"] = 999, 0
    run.step("attack 1")
    assert hero.stats["mana"] == min(100 - missing + rules.troops[key].magic, 100)


def test_the_first_trip_is_free_and_the_rest_cost_mana():
    run, hero, marine = facing("picket", steps=[1])
    marine.hp = marine.max_hp = 500
    run.step("trip")
    assert (lost(hero), hero.stats["mana"]) == (0, 10)
    play(run, "trip", "trip")
    assert hero.stats["mana"] == 2
    assert "no trips left" in refused(run, "trip")


def test_a_steady_move_cannot_be_tripped():
    run, *_ = facing("marshal", steps=[2, 0])
    run.step("next")
    assert "cannot be tripped" in refused(run, "trip 1")


def test_a_squib_goes_off_through_a_guard_and_is_gone():
    run, hero, squib, _ = facing("powder", steps=[2, 0])
    full = at_risk(run.scene, run)[hero.id]
    run.step("brace")
    assert (lost(hero), squib.hp) == (full, 0)


def test_a_shell_turns_most_of_a_blow():
    run, _, bug, _ = facing("wall")
    run.step("attack 1")
    assert lost(bug) == (12 - 2) // 4


@pytest.mark.parametrize(("command", "answered"), [("attack 1", True), ("cast spark 1", False)])
def test_a_fencer_on_guard_answers_weapons_only(command, answered):
    run, hero, *_ = facing("salon", "paladin")
    run.step(command)
    assert bool(lost(hero)) == answered


def test_a_fencer_on_guard_does_not_answer_a_blow_that_it_dodged():
    run, hero, fencer, *_ = facing("salon", "paladin")
    fencer.stats["rating"] = 1000
    rig(run, 0)
    striking.attack(run.scene, run, hero, fencer)
    assert (lost(fencer), lost(hero)) == (0, 0)


def test_a_move_at_the_weakest_is_aimed_at_whoever_has_least_life_left():
    run, hero, surgeon, _ = facing("hospital", friends=["tam"])
    moves = game().content.fields["field"].monsters[surgeon.kind].moves
    picky = next(at for at, move in enumerate(moves) if move.target == "weakest_foe")
    tam = actors(run)["tam"]
    hero.hp, hero.max_hp, tam.hp, tam.max_hp = 10, 100, 20, 20
    show(surgeon, (picky - 1) % len(moves), tam.id)
    monsters.announce(run.scene, run)
    assert (surgeon.intent.step, surgeon.intent.target) == (picky, hero.id)


def test_a_call_strengthens_the_others_only_after_the_rounds_blows():
    run, hero, _, marine = facing("band")
    before = marine.stats["damage"]
    run.step("attack 2")
    assert lost(hero) == before - 1
    assert stat_of(run, marine, "attack") == before + 2


def test_a_surgeon_mends_and_raises_each_monster_once():
    run, hero, surgeon, marine = facing("hospital", steps=[1, 0])
    hero.hp = hero.max_hp = 900
    marine.hp = 1
    run.step("brace")
    assert marine.hp == 1 + surgeon.max_hp // 2
    for stands in (True, False):
        marine.hp = 1
        show(surgeon, 2, hero.id)
        run.step("attack 2")
        assert bool(marine.hp) == stands


def test_a_boss_at_half_life_shows_and_takes_up_other_moves():
    run, _, widow, _ = facing("widow")
    widow.hp = widow.max_hp // 2 - 10
    assert run.view().figures[1].notes[-1] == "next round Nails"
    play(run, "brace", "attack 2")
    before = widow.hp
    run.step("brace")
    assert widow.hp == before + 2 * widow.stats["damage"]


@pytest.mark.parametrize(("command", "kept"), [("attack 1", 30), ("brace", 24)])
def test_stolen_gold_comes_back_unless_the_thief_gets_away(command, kept):
    run, hero, thief, _, other = facing("legs", encounter="swarm", steps=[2, 0, 0])
    other.hp, hero.stats["gold"] = 0, 30
    run.step("brace")
    assert hero.stats["gold"] == 24
    thief.hp = 1
    run.step(command)
    assert (thief.hp, hero.stats["gold"]) == (0, kept)


@pytest.mark.parametrize(("command", "note"), [("attack 1", "fainted"), ("brace", "fled")])
def test_a_thief_that_ran_away_is_not_said_to_have_fainted(command, note):
    run, _, thief, *_ = facing("legs", encounter="swarm", steps=[3, 0, 0])
    thief.hp = 1
    run.step(command)
    assert next(it for it in run.view().figures if it.id == thief.id).notes == (note,)
    assert ("faints" in told(run)) == (note == "fainted")


def combining(first, then):
    """What the second command does after the first spell, and what it would do alone."""
    results = []
    for opening in (f"cast {first} 2", "brace"):
        run, hero, bugler, marine = facing("band", "sorcerer", steps=[1, 0])
        marine.max_hp, marine.hp, bugler.max_hp, bugler.hp = 900, 800, 900, 800
        run.step(opening)
        hero.statuses.clear()
        label, before = shown(run, f"{then} {run.scene.aim + 1}").label, (marine.hp, bugler.hp)
        life = hero.hp
        run.step(f"{then} 2")
        results.append((before[0] - marine.hp, before[1] - bugler.hp, life - hero.hp, label))
    return results


@pytest.mark.parametrize(
    ("first", "then", "name", "percent"),
    [("rime", "cast spark", "Shatter", 150), ("spark", "attack", "Jolt", 125)],
)
def test_a_combination_is_shown_and_adds_damage(first, then, name, percent):
    joined, alone = combining(first, then)
    assert joined[0] == alone[0] * percent // 100
    assert name in joined[3]
    assert name not in alone[3]


def test_steam_stops_a_move_and_wildfire_spreads():
    joined, alone = combining("ember", "cast rime")
    assert joined[2] == 0 < alone[2]
    joined, alone = combining("spark", "cast ember")
    assert joined[1] > 0 == alone[1]


def test_steam_does_not_promise_to_stop_a_move_that_nothing_stops():
    run, hero, champion = facing("champion", "sorcerer")
    hero.hp = hero.max_hp = champion.hp = champion.max_hp = 900
    run.step("cast ember 1")
    for step, words in ((0, "it loses its move"), (2, "it cannot stop this move")):
        show(champion, step, hero.id)
        assert f"Steam: {words}" in shown(run, "cast rime 1").detail


def test_stalling_ends_in_defeat_even_in_the_best_armour():
    run, hero, _ = facing("picket")
    hero.stats["defence"] = 1000
    while run.outcome is None:
        run.step("brace")
    assert run.outcome == "lost"


def test_monsters_grow_fiercer_in_a_long_battle():
    run, hero, _ = facing("picket", steps=[1])
    calm = at_risk(run.scene, run)[hero.id]
    run.scene.round = game().content.fields["field"].battle.patience + 10
    assert at_risk(run.scene, run)[hero.id] == calm * 250 // 100


@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_the_worst_case_shown_is_never_exceeded(encounter):
    records, hurt = game().rulebook.records, 0
    abilities = [
        path
        for path, source in records.items()
        if path.startswith(("relics.", "items.armors.")) and source.on.keys() - {"fight_start"}
    ]
    for seed in range(24):
        run = start(encounter, HEROES[seed % 3], PARTIES[seed // 3 % 3], seed)
        bot, party = game().bot("random", seed), run.stack[1].members(run)
        party[0].abilities += bot.dice.shuffled(abilities)[: seed % 8]
        while run.outcome is None:
            battle, command = run.scene, bot.choose(run)
            # Stepping in raises the stakes by choice, and shows its own figure.
            if not isinstance(battle, Battle) or command.startswith(("cover", "equip")):
                run.step(command)
                continue
            most = dict.fromkeys(battle.heroes, 0) | at_risk(battle, run)
            life, events = {it.id: it.hp for it in party}, run.step(command)
            for key, limit in most.items():
                taken = sum(it.amount for it in events if (it.kind, it.target) == ("struck", key))
                # A figure that would fell the hero already says all.
                assert taken <= limit or limit >= life[key], told(run)
                hurt += taken
    assert hurt


def test_the_danger_is_marked_grows_while_put_off_and_pays_the_prize():
    run, lives = start(), []
    gate, bot = run.stack[1], game().bot("careless", 0)
    hero = gate.leader(run)
    hero.hp = hero.max_hp = 5000
    while not gate.prize:
        command = bot.choose(run)
        if run.scene is gate:
            assert "DANGER" in shown(run, f"fight {gate.danger}").label
            lives.append(gate.muster(run, gate.danger)[0].hp)
            command = f"fight {gate.danger}" if gate.before_last(run) else command
        run.step(command)
    assert lives[0] < lives[1] < lives[2]
    assert len(run.commands()) == 2
    assert finish(run).stack[-1].values["prize"] == 1


def test_the_party_leaves_as_it_came_but_for_life_magic_and_gold():
    run = game().start(1, practice="fields.field", hero="sorcerer")
    hero = actors(run)["sorcerer"]
    before = replace(hero, stats=hero.stats.copy(), abilities=hero.abilities.copy())
    finish(run, "careless")
    assert list(actors(run)) == ["sorcerer"]
    assert (hero.abilities, hero.gear) == (before.abilities, before.gear)
    assert hero.stats | {"mana": 0, "gold": 0} == before.stats | {"mana": 0, "gold": 0}


def test_every_monster_move_and_combination_occurs_in_play():
    seen, wanted = (
        set(),
        {f"combo {it.name}" for it in game().content.fields["field"].battle.combos},
    )
    for encounter in ENCOUNTERS:
        for kind, it in game().content.fields[encounter].monsters.items():
            wanted |= {f"met {kind}", *(f"{kind} {move.name}" for move in it.moves + it.desperate)}
        for seed in range(27 if encounter == "field" else 9):
            run = start(encounter, HEROES[seed % 3], PARTIES[seed // 3 % 3], seed)
            # Life enough for aimless play to last until the bosses are desperate.
            actors(run)[HEROES[seed % 3]].hp = actors(run)[HEROES[seed % 3]].max_hp = 2000
            seen |= finish(run, "random", seed).stats.keys()
    assert not wanted - seen


def test_skill_tells_and_companions_help():
    def life_left(bot, friends):
        runs = [finish(start("field", HEROES[it % 3], friends, it), bot, it) for it in range(18)]
        return sum(run.stats["life_left"] for run in runs) / len(runs)

    alone = life_left("skilled", ())
    assert life_left("random", ()) < life_left("careless", ()) < alone
    for friends in PARTIES[1:]:
        assert 100 - life_left("skilled", friends) < 0.8 * (100 - alone)


def classic_battle(tweaks):
    party = catalog.load("party", tweaks=tweaks)
    run, bot = party.start(1), party.bot("skilled", 1)
    while not isinstance(run.scene, Battle):
        run.step(bot.choose(run))
    return run


def test_a_classic_battle_has_no_twists_until_content_turns_them_on():
    run = classic_battle({})
    assert not run.view().text
    for command in ("brace", "trip 1", "cover 1"):
        refused(run, command)
    habit = {"moves": [{"name": "Lunge", "force": 150}]}
    habits = dict.fromkeys(run.game.content.kinds, habit)
    run = classic_battle({"battle.brace": 50, "battle.trips": 1, "battle.habits": habits})
    assert {"brace", "trip 1"} <= set(run.commands())
    assert run.view().figures[-1].notes[0].startswith("Lunge")
    assert finish(run, steps=run.steps + 200).stats["battles"]


@pytest.mark.parametrize(
    "encounter", ["field", *(pytest.param(it, marks=pytest.mark.sweep) for it in ENCOUNTERS[1:])]
)
def test_the_inherited_suite_passes(encounter):
    check_game(game(), options={"practice": f"fields.{encounter}", "hero": "sorcerer"}, seeds=1)


def test_each_blow_carries_the_numbers_that_it_was_worked_out_from():
    seen = set()
    for seed in range(3):
        run, bot = start(friends=("tam",), seed=seed), game().bot("skilled", seed)
        while run.outcome is None and run.steps < 60:
            modified = False
            for event in run.step(bot.choose(run)):
                modified |= event.line in ("ability.changed", "ability.soaked")
                if event.kind != "struck" or event.line == "ability.wounded":
                    continue
                it = event.values
                past = max(it["force"] - it["defence"], 0)
                harm = past * it["percent"] * (100 + it["fury"]) // 10_000 - it["blocked"]
                if event.line == "battle.trips":
                    harm = harm * game().content.fields["field"].battle.trip_force // 100
                assert modified or event.amount == harm, event
                seen.add(event.line)
                modified = False
    assert {"battle.hit", "battle.hurt", "battle.hurt_braced", "battle.trips"} <= seen


def test_a_monster_that_shows_its_move_also_shows_what_the_partys_size_adds():
    run = start(friends=("tam",))
    shown = next(it for it in run.view().figures if it.id == run.scene.foes[0])
    assert f"{run.scene.damage_percent}% of what gets past armour" in shown.about
