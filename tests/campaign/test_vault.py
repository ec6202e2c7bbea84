"""The Vault and the dragon's hoard."""

from collections import Counter

import pytest
from drawn_vault import DRAWN
from front.driving import pick, playing, tap
from msgspec.structs import replace
from playing import finish, packed, refused, told

import fivegates
from fivegates.catalog import load_edition
from fivegates.kernel.dice import Dice
from fivegates.kernel.errors import BadFile
from fivegates.kit import check_game
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.rules.gear import defence_with
from fivegates.scenes.arena import fighting, loot, monsters
from fivegates.scenes.arena.building import build
from fivegates.scenes.arena.ground import DOOR, EXIT, KEY, PRIZE, UNIT
from fivegates.scenes.arena.reach import in_blast

GAME = fivegates.load("campaign")
STAGE = packed("campaign", DRAWN)
RULES = STAGE.content.vaults["vault"].arena


def heist(seed=0, practice="vaults.vault", **options):
    return STAGE.start(seed, **{"practice": practice, "tempo": "step", **options})


def built(seed=0, **options):
    return GAME.start(seed, **{"practice": "vaults.vault", "tempo": "step", **options})


def cat(run):
    return actors(run)[run.stack[0].party[0]]


def put(figure, x, y):
    figure.x, figure.y = x * UNIT, y * UNIT


def alone_with(run, kind):
    foe = next(it for it in run.scene.monsters if it.actor.kind == kind)
    run.scene.monsters = [foe]
    return foe


def step_onto(run, spot, way="east"):
    put(run.scene, spot[0] + (1 if way == "west" else -1), spot[1])
    run.step(way)


@pytest.mark.parametrize(("tempo", "rate"), [("real", 60), ("slow", 30), ("step", None)])
def test_the_tempo_sets_the_clock(tempo, rate):
    clock = heist(tempo=tempo).view().clock
    assert (clock and clock.rate) == rate


def test_the_leader_is_drawn_as_the_cat_and_is_not_changed():
    run = heist(hero="sorcerer", relics="dawn_bell")
    stats, gear = set(cat(run).stats), dict(cat(run).gear)
    leader = cat(run)
    shown = run.view().figures[-1]
    assert (shown.name, shown.look, shown.badges[0].amount) == ("Wick", "vault_cat", 7)
    assert (leader.name, leader.look) == ("Wick", "sorcerer_flame")
    assert finish(run).outcome == "won"
    assert (set(leader.stats), leader.gear, list(actors(run))) == (stats, gear, ["sorcerer"])


@pytest.mark.parametrize(("edition", "half"), [(0, 50), (1, 0)])
def test_threat_scales_guards_and_armour_softens_them(edition, half):
    game = load_edition(edition, "campaign", (), {"vaults.vault.threat": 120})
    run = game.start(0, practice="vaults.vault", tempo="step", gates=5)
    gate, sentry = run.stack[1], alone_with(run, "sentry")
    assert sentry.actor.hp == (RULES.kinds["sentry"].life * gate.full_threat(run) + half) // 100
    sentry.x, sentry.y = run.scene.x, run.scene.y
    run.step("wait")
    blow = (RULES.kinds["sentry"].damage * gate.full_threat(run) + half) // 100
    defence = defence_with(run.game.content.items, cat(run), cat(run).gear)
    assert cat(run).max_hp - cat(run).hp == blow - defence < blow


def test_in_step_mode_paws_take_no_time_and_an_early_attack_waits():
    run = heist()
    for command in ("attack", "brace", "bomb"):
        run.step(command)
    assert run.scene.now == 0
    run.step("attack")
    assert (run.scene.now, run.stats["swipes"]) == (RULES.claws.every, 2)


def test_waiting_for_the_claws_ends_when_something_happens():
    run = heist()
    run.step("attack")
    foe = alone_with(run, "watchlight")
    put(run.scene, 5, 5)
    put(foe, 6, 5)
    events = run.step("attack")
    assert next(it.target for it in events if it.kind == "struck") == cat(run).id
    assert run.scene.now < RULES.claws.every


def test_waiting_for_the_claws_goes_on_while_a_foe_bleeds():
    run = heist()
    foe = alone_with(run, "porter")
    foe.actor.statuses.append(ActiveStatus("bleed", turns=9, amount=1))
    for _ in range(10):
        run.step("attack")
    assert foe.actor.hp < foe.actor.max_hp and run.stats["swipes"] == 10


def test_a_gamepads_buttons_alone_can_use_a_technique_in_real_time():
    run = heist(tempo="real")
    cat(run).learned["aegis"] = 1
    window = playing(run)
    tap(window, "enter")
    pick(window, "Aegis")
    window.tick(0.1)
    assert cat(run).status_amount("ward")


def test_in_step_mode_a_marked_blow_counts_down_to_its_landing():
    run = heist(practice="vaults.dragon")
    cat(run).hp = cat(run).max_hp = 900
    while not run.scene.slam:
        run.step("wait")
    for left in range(run.scene.steps_until(run.scene.rules(run), run.scene.slam.lands), 0, -1):
        assert f"It lands in {left} step" in " ".join(run.view().text)
        events = run.step("wait")
    assert "arena.slam" in [it.line for it in events]


def test_a_typed_wait_can_be_repeated_in_step_mode():
    window = playing(run := heist(), by_line=True)
    window.line("wait 3")
    assert run.history == ["wait"] * 3


def test_claws_turn_to_a_waking_foe_but_not_to_a_sleeper():
    for kind, hurt in (("sentry", True), ("porter", False)):
        run = heist()
        foe = alone_with(run, kind)
        put(run.scene, 5, 5)
        put(foe, 3, 5)
        run.step("attack")
        assert (foe.actor.hp < foe.actor.max_hp) == hurt


def test_a_porter_wakes_on_the_marked_ground_only():
    run = heist()
    porter = alone_with(run, "porter")
    x, y = porter.x // UNIT, porter.y // UNIT
    (earshot,) = (it.tiles for it in run.view().stage.zones if it.look == "hearing_zone")
    step_onto(run, (x + 3, y), "west")
    assert porter.asleep and run.scene.tile not in earshot
    run.step("west")
    assert not porter.asleep and run.scene.tile in earshot


def test_coins_call_guards_and_waiting_calls_none():
    run = heist()
    scene = run.scene
    scene.monsters = []
    for _ in range(400):
        run.step("wait")
    assert not scene.monsters
    scene.coins = RULES.alarm.coins_per_level - 1
    step_onto(run, scene.lying_coins[0])
    assert (scene.alarm, *(it.actor.kind for it in scene.monsters)) == (1, *RULES.alarm.calls[0])


def test_the_key_lies_in_one_of_several_places():
    laid = {tuple(heist(seed).scene.lying_keys) for seed in range(12)}
    assert len(laid) == 3 and {len(keys) for keys in laid} == {1}


def test_the_flap_is_shut_until_the_manager_falls_which_raises_the_alarm():
    run = heist()
    scene, marked = run.scene, RULES.field_ground.marked
    scene.monsters = []
    step_onto(run, marked[EXIT][0], "west")
    assert run.outcome is None and "Not yet" in told(run)
    scene.keys, scene.lying_keys = 1, []
    step_onto(run, marked[DOOR][0])
    scene.boss.actor.hp = 1
    scene.boss.x, scene.boss.y = scene.x + UNIT, scene.y
    run.step("attack")
    assert (scene.bosses, scene.alarm) == (1, 1)
    step_onto(run, marked[EXIT][0], "west")
    assert run.outcome == "won" and not run.scene.values["prize"]


def test_the_strongbox_wakes_bailiffs_and_is_the_prize():
    run = heist()
    scene, marked = run.scene, RULES.field_ground.marked
    scene.monsters, scene.bosses = [], 1
    put(scene, marked[PRIZE][0][0] - 3, marked[PRIZE][0][1])
    assert "optional" in run.view().text[0]
    step_onto(run, marked[PRIZE][0])
    assert [it.actor.kind for it in scene.monsters].count("bailiff") == 2
    step_onto(run, marked[EXIT][0], "west")
    assert run.scene.values["prize"] == 1


def test_bad_air_ends_a_stay_whatever_the_relics():
    run = heist(relics="beggars_bowl,tortoise_charm,phoenix_feather,leech_jar,thorn_ring")
    run.scene.monsters, run.scene.now = [], RULES.curfew.after - 60
    assert "Bad air hurts in 1 s" in run.view().text[0]
    for _ in range(400):
        if not run.outcome:
            run.step("wait")
    assert (run.outcome, run.scene.values["cause"]) == ("lost", "Bad air")


def test_bad_air_strikes_at_once_and_harder_each_second():
    run, curfew = heist(), RULES.curfew
    cat(run).hp = cat(run).max_hp = 1000
    taken = []
    for ticks in (0, 30, 60, 120):
        run.scene.now, before = curfew.after + ticks, cat(run).hp
        fighting.enforce(run.scene, run, curfew)
        taken.append(before - cat(run).hp)
    assert taken == [curfew.damage * it for it in (1, 0, 2, 3)]


def test_fire_spreads_as_the_dragon_stirs_but_leaves_a_way_out():
    run = heist(practice="vaults.dragon")
    scene = run.scene
    rules, boss = scene.rules(run), scene.boss
    slam, ground = rules.boss.slam, rules.lair_ground
    circles = Counter()
    for index, (x, y) in enumerate(ground.free):
        put(scene, x, y)
        boss.actor.hp, scene.slam, scene.slam_ready = (1, boss.actor.max_hp)[index % 2], None, 0
        fighting.slam(scene, run, rules, boss, slam)
        circles[boss.actor.hp, len(scene.slam.tiles)] += 1
        safe = (
            spot
            for spot in ground.free
            if not any(
                in_blast(spot[0] * UNIT, spot[1] * UNIT, it, slam.radius) for it in scene.slam.tiles
            )
        )
        assert (
            min(ground.steps(spot, (x, y)) for spot in safe) * UNIT
            <= rules.speed * slam.warning // 2
        )
    assert {key for key, _ in circles.most_common(2)} == {
        (1, 1 + slam.extra),
        (boss.actor.max_hp, 1),
    }


@pytest.mark.parametrize("relics", ["", "glass_crown,cracked_mirror,dawn_bell"])
def test_no_blow_exceeds_what_the_briefing_showed(relics):
    run, bot, blows = (
        heist(1, "vaults.dragon", tempo="real", relics=relics),
        GAME.bot("careless"),
        0,
    )
    leader = cat(run)
    while not run.outcome:
        scene = run.scene
        slam, line = scene.slam, run.view().text[0]
        touch = next(it.about for it in run.view().figures if it.side == "foe")
        for event in run.step(bot.choose(run)):
            if (event.kind, event.target) == ("struck", leader.id):
                shown = line if slam and not scene.slam else touch
                blows += 1
                assert event.amount <= int("".join(filter(str.isdigit, shown)))
    assert blows > 1


def test_every_guard_says_its_problem_in_one_line():
    run = heist(gates=5)
    for kind in RULES.kinds:
        run.scene.monsters = []
        monsters.call_in(run.scene, run, RULES, [kind])
        put(run.scene.monsters[0], 5, 2)
        (line,) = run.view().text
        assert RULES.kinds[kind].about in line and len(line) <= 74


def test_every_built_field_is_sound_and_spreads_its_errands(seeds=range(40)):
    arena = GAME.content.vaults["vault"].arena
    maps = {build(Dice.seeded(str(seed)), arena.plan, ".") for seed in seeds}
    assert len(maps) == len(seeds)
    for rules in (arena.variant(it, "") for it in maps):
        assert not [*rules.faults()]
        ground = rules.field_ground
        [door], keys = ground.marked[DOOR], ground.marked[KEY]
        assert len(keys) == arena.plan.keys
        assert ground.steps(door, ground.start) >= 15
        assert max(ground.steps(it, door) for it in keys) >= 15


def test_the_door_takes_every_key():
    run = built()
    scene = run.scene
    scene.monsters = []
    for left in (2, 1, 0):
        assert not scene.keys and len(scene.lying_keys) == left + 1
        put(scene, *scene.lying_keys[0])
        loot.gather(scene, run, scene.rules(run))
    assert scene.keys == 1


def test_each_boss_is_drawn_named_on_the_door_and_beaten():
    runs = {run.scene.rival: run for run in map(built, range(8))}
    assert runs.keys() == {"", "auditor", "night_safe"}
    for run in runs.values():
        rules = run.scene.rules(run)
        assert rules.door.name in (it.name for it in run.view().figures)
        assert finish(run).outcome == "won"
        assert f"met {rules.boss.name.lower().replace(' ', '_')}" in run.stats


def test_a_save_holds_its_field_and_a_broken_one_is_refused(tmp_path):
    run, path = built(), tmp_path / "save.json"
    run.scene.built = run.scene.built.replace("$", ".")
    run.save(path)
    assert fivegates.resume(path).scene.built == run.scene.built
    run.scene.built = run.scene.built.replace("D", ".")
    run.save(path)
    with pytest.raises(BadFile):
        fivegates.resume(path)


def test_an_announced_blow_marks_the_ground_that_it_reaches():
    for column, hurt in ((6, True), (1, False)):
        run = heist()
        scene = run.scene
        scene.monsters = []
        monsters.call_in(scene, run, RULES, ["teller"])
        put(scene.monsters[0], 7, 5)
        put(scene, 6, 5)
        while not (zones := [it for it in run.view().stage.zones if it.look == "aim_zone"]):
            run.step("wait")
        put(scene, column, 5)
        assert (scene.tile in zones[0].tiles) == hurt
        for _ in range(9):
            run.step("wait")
        assert (cat(run).hp < cat(run).max_hp) == hurt


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"width": 20}, "plan.width"),
        ({"keys": 10}, "plan.keys"),
        ({"wall": "."}, "plan.wall"),
        ({"strongrooms": ()}, "plan.strongrooms"),
        ({"offices": ("...",)}, "plan.offices.0"),
        ({"key_rooms": (".x.\nxKx\n.x.",)}, "plan.key_rooms.0"),
        ({"rooms": ("Z",)}, "plan.rooms.0"),
        ({"rooms": ("",)}, "plan.rooms.0"),
        ({"rooms": (".\n.\n.\n.",)}, "plan.rooms.0"),
    ],
)
def test_a_plan_that_might_not_build_is_refused(change, path):
    arena = GAME.content.vaults["vault"].arena
    assert [it.path for it in replace(arena, plan=replace(arena.plan, **change)).faults()] == [path]


def test_an_alarm_cannot_call_an_unknown_kind():
    rules = replace(RULES, alarm=replace(RULES.alarm, calls=(("nobody",),)))
    assert [fault.path for fault in rules.faults()] == ["alarm.calls.0.0"]


def test_the_inherited_suite():
    check_game(GAME, options={"practice": "vaults.vault", "tempo": "step"}, seeds=1, steps=150)


@pytest.mark.sweep
@pytest.mark.parametrize("practice", ["vaults.vault", "vaults.dragon"])
@pytest.mark.parametrize("tempo", ["real", "step"])
def test_the_inherited_suite_at_length(practice, tempo):
    check_game(GAME, options={"practice": practice, "tempo": tempo}, seeds=1)


@pytest.mark.sweep
def test_step_mode_is_no_harder_and_every_guard_plays_its_part():
    life, stats = Counter(), Counter()
    for tempo in ("real", "step"):
        for bot in ("careless", "skilled"):
            for seed in range(60):
                run = finish(built(seed, tempo=tempo), bot, seed)
                life[tempo, bot] += run.stats["life_left"] / 60
                stats.update(run.stats)
    for bot in ("careless", "skilled"):
        assert life["step", bot] >= life["real", bot] - 3
    acts = ("stolen", "woke porter", "teller Small change", "usher Whistle")
    acts += tuple(f"hit by {it}" for it in RULES.kinds if it not in ("clerk", "teller", "usher"))
    assert all(stats[each] for each in (*acts, *(f"met {kind}" for kind in RULES.kinds)))


def test_the_door_tells_of_the_boss_before_it_locks():
    run = heist(gates=3)
    door = next(it for it in run.view().figures if it.id == "#door")
    run.scene.keys, run.scene.monsters = 1, []
    errand = run.view().text[0]
    boss = monsters.wake_boss(run.scene, run, run.scene.rules(run))
    line = f"{boss.name} waits, with {boss.hp} life."
    assert line in door.notes and line in errand


@pytest.mark.parametrize(("tempo", "unit"), [("step", " steps."), ("real", " s.")])
def test_a_wait_is_refused_in_the_unit_of_the_tempo(tempo, unit):
    run = heist(tempo=tempo)
    run.step("bomb")
    assert refused(run, "bomb").endswith(unit)


def test_an_attack_at_nothing_says_so_step_by_step():
    run = heist()
    run.scene.monsters = []
    assert "arena.claws_miss" in [it.line for it in run.step("attack")]
