"""The Keep, and the knacks that it turns on in the castle's swings."""

from collections import Counter
from statistics import mean

import pytest
from playing import finish, refused, rig, told

import fivegates
from fivegates.kernel.dice import Dice
from fivegates.kernel.odds import Tree, branches
from fivegates.kit.suite import check_game
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.gates.keep import Keep, forecast
from fivegates.scenes.gates.keep.forecast import forecasts
from fivegates.scenes.gates.keep.layout import lay_out
from fivegates.scenes.swings.scene import Swings

GAME = fivegates.load("campaign")
RULES = GAME.content.keeps["keep"]
DWELLERS = {**RULES.monsters, **RULES.bosses, **RULES.dangers}
TANGLED = "leech_jar,cracked_mirror,phoenix_feather,grudge_stone,dawn_bell"
HIT, MISS = 0, 99


def odds_of(keep, run, door, style):
    return forecasts(keep, run, [door], [style])[door][style]


def start(seed=0, game=GAME, **options):
    run = game.start(seed, practice="keeps.keep", **options)
    return run, run.scene, run.scene.leader(run)


def facing(monster, style="spear", room="stables", **options):
    """A keep, with the monster behind a door that can be opened, and that room's number."""
    run, keep, hero = start(**options)
    keep.threat, keep.style = 100, style
    number = keep.doors()[0]
    if monster in RULES.monsters:
        keep.halls[number].room, keep.halls[number].size = room, 100
    else:
        number = keep.find("boss" if monster in RULES.bosses else "danger")
        for hall in keep.halls:
            if hall.role == "room":
                hall.room, hall.cleared = "stables", True
    keep.halls[number].monster = monster
    return run, keep, hero, number


def changed(**tweaks):
    """The campaign with these paths of the keep changed; `__` stands for a dot."""
    paths = {f"keeps.keep.{path.replace('__', '.')}": it for path, it in tweaks.items()}
    return fivegates.load("campaign", tweaks=paths)


def opened(monster, style, *rolls, game=GAME):
    run, _, _, number = facing(monster, style, game=game)
    rig(run, *rolls)
    run.step(f"open {number + 1}")
    return run, *run.scene.fighters(run)


def win(run, number):
    keep = run.scene
    run.step(f"open {number + 1}")
    while run.scene is not keep:
        keep.leader(run).statuses = [ActiveStatus("ward", amount=999)]
        run.step("wait")


def swing(run):
    return [(it.line, it.actor, it.amount) for it in run.step("wait") if it.kind == "struck"]


def test_reach_takes_two_turns_first():
    run, hero, porter = opened("porter", "spear")
    assert swing(run) + swing(run) == [("swings.hit", hero.id, stat_of(run, hero, "attack"))] * 2
    assert run.scene.swinger(run) is porter


def test_a_monsters_reach_is_only_matched_by_reach():
    run, _, halberdier = opened("halberdier", "axe")
    assert run.scene.due == [halberdier.id] * 2
    run, *_ = opened("halberdier", "spear")
    assert "The coin falls" in told(run)


def test_cleave_hits_the_whole_pack_and_other_weapons_only_the_first():
    for style, hurt in (("axe", 3), ("sword", 1)):
        run, _, *pack = opened("scullions", style, 0)
        swing(run)
        assert sum(each.hp < each.max_hp for each in pack) == hurt


def test_each_of_a_pack_swings_and_the_fallen_do_not():
    run, hero, *pack = opened("scullions", "sword", 0, HIT, HIT, HIT)
    pack[0].hp = 1
    swing(run)
    assert [who for _ in range(3) for _, who, _ in swing(run)] == [pack[1].id, pack[2].id, hero.id]


def test_riposte_answers_each_miss_of_a_flurry_and_no_hit():
    run, hero, jester = opened("jester", "sword", 1, MISS, HIT, MISS)
    answer = ("swings.riposte", hero.id, stat_of(run, hero, "attack") * 2)
    blow = ("swings.hit", jester.id, jester.stats["damage"] - stat_of(run, hero, "defence"))
    jester.hp = jester.max_hp = 500
    assert swing(run) + swing(run) + swing(run) == [answer, blow, answer]
    assert run.scene.heros_turn


def test_one_felled_by_a_riposte_loses_the_rest_of_its_flurry():
    game = changed(monsters__scullions__weapon__flurry=2)
    run, _, first, second, _ = opened("scullions", "sword", 1, MISS, HIT, game=game)
    first.hp = 1
    swing(run)
    assert not first.hp
    assert [who for _, who, _ in swing(run)] == [second.id]


def test_the_cellar_saps_the_boss_and_nobody_else():
    run, keep, _, number = facing("scullions", room="cellar")
    held = [index for index, it in enumerate(keep.halls) if it.role != "entrance"]
    before = {index: keep.monster(run, index).hp for index in held}
    win(run, number)
    weaker = [index for index in held if keep.monster(run, index).hp < before[index]]
    assert weaker == [keep.find("boss")]


def test_a_heavy_blow_is_announced_before_it_falls():
    run, hero, light = opened("night_light", "axe", 1, HIT, HIT, HIT)
    swing(run)
    assert "winds up" in told(run)
    assert "HEAVY BLOW NEXT" in run.view().figures[1].notes
    swing(run)
    heavy = light.stats["damage"] * 3 - stat_of(run, hero, "defence")
    assert swing(run) == [("swings.heavy", light.id, heavy)]


@pytest.mark.parametrize(("spared", "dealt"), [(6, 6), (-5, 1)])
def test_armour_comes_off_each_blow_down_to_one(spared, dealt):
    run, hero, crab = opened("moat_crab", "spear")
    crab.stats["defence"] = stat_of(run, hero, "attack") - spared
    assert swing(run) == [("swings.hit", hero.id, dealt)]


def test_a_fight_that_nobody_can_win_still_ends():
    game = changed(styles__axe__chance=0, monsters__porter__weapon__chance=0)
    run, *_ = opened("porter", "axe", game=game)
    for _ in range(RULES.patience):
        run.step("wait")
    assert isinstance(run.scene, Keep) and "gives way" in told(run)


def test_the_castle_can_turn_the_same_knacks_on():
    tweaks = {f"monsters.{it}.count": 2 for it in ("troll", "gelfling", "belf")}
    run = fivegates.load("castle", tweaks={**tweaks, "weapons.axe.cleave": 50}).start(
        1, weapon="axe"
    )
    assert len(run.view().figures) == 3
    assert finish(run).stats["cleave hero"] and list(actors(run)) == ["hero"]


@pytest.mark.parametrize(
    ("monster", "style", "relics", "spends"),
    [
        # With the axe, the ward and the jar leave no way to need the feather.
        ("footmen", "axe", TANGLED, False),
        ("footmen", "sword", TANGLED, True),
        ("night_light", "sword", TANGLED, True),
        ("jester", "sword", "", False),
        ("old_tenant", "spear", "thorn_ring", False),
    ],
)
def test_a_doors_odds_are_those_of_solving_the_whole_run(monster, style, relics, spends):
    run, keep, hero, number = facing(monster, style, relics=relics)
    keep.threat = 10_800 // RULES.threat  # About 108% in all, however the Keep is tuned.
    life = hero.hp = 1 if relics == TANGLED else 14
    hero.stats["gold"] = 122
    before, shown, tree = run.digest(), odds_of(keep, run, number, style), Tree()
    assert run.digest() == before
    begun = branches(run, lambda run: run.step(f"open {number + 1}"))
    openings = {tree.grow(after): chance for chance, after, _ in begun}
    left = {end: dict(end.values)["left"] for end in tree.ends}
    assert shown.win == pytest.approx(tree.solve().of(openings))
    assert shown.loss == pytest.approx(life - tree.solve(left.get).of(openings))
    assert shown.worst == life - min(left.values())
    assert shown.spends == spends


def test_a_doors_odds_take_the_gates_twists_in():
    run, keep, hero, number = facing("halberdier", "axe")
    plain = odds_of(keep, run, number, "axe")
    run.shared.influences.append("twists.keep_spiked")
    spiked, life = odds_of(keep, run, number, "axe"), hero.hp
    assert spiked.worst > plain.worst and spiked.loss > plain.loss
    run.step(f"open {number + 1}")
    while isinstance(run.scene, Swings):
        run.step("wait")
    assert 0 < life - hero.hp <= spiked.worst


@pytest.mark.parametrize("relics", ["", "glass_crown,cracked_mirror,blood_pact,rats_tail"])
def test_no_fight_and_no_blow_is_worse_than_shown(relics):
    blows = 0
    for seed in range(8):
        run, keep, hero = start(seed, relics=relics)
        bot = GAME.bot("random", seed)
        while run.outcome is None:
            command = bot.choose(run)
            if command.startswith("open"):
                floor = hero.hp - odds_of(keep, run, int(command[5:]) - 1, keep.style).worst
            most = run.view().hud[0].value if isinstance(run.scene, Swings) else None
            for event in run.step(command):
                if event.kind == "struck" and event.target == hero.id and most is not None:
                    blows += 1
                    assert event.amount <= most
            if most is not None and not isinstance(run.scene, Swings):
                assert hero.hp >= floor
    assert blows > 50


def test_a_risky_door_shows_its_chance_and_says_death():
    run, keep, hero, number = facing("porter", "axe")
    hero.hp = 15
    door = run.view().menu.choices[0]
    assert f"{int(odds_of(keep, run, number, 'axe').win * 100)}%" in door.columns[2]
    assert "DEATH" in door.detail and DWELLERS["porter"].about in door.detail


def test_a_fight_with_too_many_states_says_so(monkeypatch):
    monkeypatch.setattr(forecast, "_MOST_BRANCHES", 1)
    run, _, hero = start()
    hero.name = "Not in the cache"
    door = run.view().menu.choices[0]
    assert "too many ways" in door.detail and "at worst" not in door.detail
    assert all(it.startswith("~") for it in door.columns[1:])


def test_a_screens_fights_share_one_bound_and_the_simplest_are_solved(monkeypatch):
    tried = []

    def counted(*arguments):
        for branch in branches(*arguments):
            tried.append(branch)
            yield branch

    run, keep, hero = start()
    monkeypatch.setattr(forecast, "branches", counted)
    hero.name = "With no bound"
    whole = forecasts(keep, run, keep.doors(), keep.styles(run))
    monkeypatch.setattr(forecast, "_MOST_BRANCHES", bound := len(tried) * 2 // 3)
    tried.clear()
    hero.name = "With a bound"
    pairs = [
        (it, whole[door][style])
        for door, row in forecasts(keep, run, keep.doors(), keep.styles(run)).items()
        for style, it in row.items()
    ]
    assert len(tried) <= bound
    assert {shown.is_exact for shown, _ in pairs} == {True, False}
    for shown, exact in pairs:
        assert shown == exact if shown.is_exact else abs(shown.loss - exact.loss) < 3


def test_steps_and_bots_solve_nothing(monkeypatch):
    monkeypatch.delattr(forecast, "_solved")
    assert finish(start()[0]).outcome


@pytest.mark.parametrize(
    ("monster", "best"),
    [
        *[(it, "spear") for it in ("halberdier", "night_light", "dowager")],
        *[(it, "axe") for it in ("scullions", "footmen", "moat_crab", "heirs")],
        *[(it, "sword") for it in ("porter", "jester", "castellan")],
    ],
)
def test_each_monster_fears_the_weapon_that_its_line_names(monster, best):
    run, keep, _, number = facing(monster)
    assert min(RULES.styles, key=lambda it: odds_of(keep, run, number, it).loss) == best


def test_every_keep_joins_all_its_rooms_and_neither_corner_is_in_the_way():
    for seed in range(300):
        halls = lay_out(RULES, Dice.seeded(str(seed)))
        reached = [RULES.width]
        for number in reached:
            if halls[number].role in ("entrance", "room"):
                reached += [to for to in halls[number].doors if to not in reached]
        assert len(reached) == len(halls) and len(halls[RULES.width].doors) >= 2
        assert Counter(it.role for it in halls if len(it.doors) == 1).keys() >= {"boss", "danger"}


def test_only_a_fight_with_another_weapon_spends_a_swap():
    run, keep, _, number = facing("porter")
    for style in ("axe", "sword"):
        run.step(f"wield {style}")
    win(run, number)
    for style in ("spear", "sword", "axe"):
        run.step(f"wield {style}")
    assert keep.swaps == RULES.swaps
    keep.swaps, keep.halls[keep.doors()[0]].room = 1, "stables"
    win(run, next(it for it in keep.doors() if keep.halls[it].room == "stables"))
    assert "no swaps" in refused(run, "wield spear")


def test_refusals_say_why():
    run, keep, _ = start()
    assert "Throne Room" in refused(run, "leave")
    assert f"You can open: {keep.doors()[0] + 1}" in refused(run, "open 99")
    assert "already" in refused(run, "wield spear")


@pytest.mark.parametrize(
    ("room", "measure"),
    [
        ("kitchen", lambda run, keep: keep.leader(run).hp),
        ("smithy", lambda run, keep: keep.damage(run, "axe")),
        ("armoury", lambda run, keep: keep.armour(run)),
        ("tiltyard", lambda run, keep: keep.swaps),
        ("cellar", lambda run, keep: -keep.monster(run, keep.find("boss")).hp),
        ("gallery", lambda run, keep: keep.leader(run).stats["gold"]),
    ],
)
def test_a_room_gives_its_loot_once(room, measure):
    run, keep, hero, number = facing("porter", room=room)
    hero.hp = 40
    before = measure(run, keep)
    win(run, number)
    assert measure(run, keep) > before
    assert refused(run, f"open {number + 1}")


def test_beating_the_boss_raises_the_gold_and_each_fight_rouses_the_rest():
    run, keep, _, boss = facing("dowager")
    spare, danger = keep.halls[keep.find("danger")].doors[0], keep.find("danger")
    gold, lives = keep.loot(run, spare).gold, [keep.monster(run, danger).hp]
    for number in (boss, spare):
        keep.halls[number].cleared = False
        win(run, number)
        lives.append(keep.monster(run, danger).hp)
    assert lives[0] < lives[1] < lives[2]
    assert keep.loot(run, spare).gold == gold * RULES.plunder // 100


@pytest.mark.parametrize("prize", [0, 1])
def test_leaving_wins_and_the_danger_brings_the_prize(prize):
    run, keep, hero, boss = facing("castellan")
    found = {**hero.stats}, {**hero.gear}
    for number in [boss, keep.find("danger")][: 1 + prize]:
        win(run, number)
    outcome = keep.apply(run, "leave")
    assert (outcome.result, outcome.prize) == ("won", prize)
    assert ({**hero.stats, "gold": found[0]["gold"]}, hero.gear) == found
    assert list(actors(run)) == [hero.id]


def test_threat_scales_life_and_damage():
    run, keep, _, number = facing("porter")
    keep.threat, porter = 200 * 100 // RULES.threat, DWELLERS["porter"]
    grown = keep.monster(run, number)
    assert grown.hp == pytest.approx(2 * porter.hits, abs=1)
    assert grown.stats["damage"] == 2 * porter.weapon.damage


def test_every_monster_and_its_trick_occur_in_play():
    stats = Counter()
    for seed in range(20):
        for bot in ("skilled", "random"):
            stats.update(finish(start(seed)[0], bot, seed).stats)
    tricks = [
        "pack scullions", "used A footman's tip", "reach halberdier", "heavy night_light",
        "flurry jester", "armour moat_crab", "heavy castellan", "pack heirs", "used Arrears",
        "used A long lease", "reach warrior", "cleave warrior", "riposte warrior",
    ]  # fmt: skip
    assert [it for it in (*tricks, *(f"met {key}" for key in DWELLERS)) if not stats[it]] == []


@pytest.mark.sweep
def test_the_keep_passes_the_suite():
    check_game(GAME, options={"practice": "keeps.keep"})


@pytest.mark.sweep
@pytest.mark.parametrize("hero", GAME.content.heroes)
def test_skill_decides_the_keep(hero):
    def won(bot, seed):
        run, keep, _ = start(seed, hero=hero)
        keep.threat = 110  # About what a first gate is reached at.
        return finish(run, bot, seed).outcome == "won"

    wins = {
        bot: mean(won(bot, seed) for seed in range(200))
        for bot in ("skilled", "careless", "random")
    }
    assert wins["skilled"] > 0.9
    assert wins["skilled"] > wins["careless"] > wins["random"] + 0.15
