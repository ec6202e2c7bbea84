"""The Road, the single duels, and the last fight."""

from collections import Counter

import pytest
from msgspec.structs import replace
from playing import finish, refused, told

import fivegates
from fivegates.front.describe import headed_cells
from fivegates.kernel.dice import Dice
from fivegates.kit import check_game
from fivegates.rules.actor import actors
from fivegates.rules.space.grid import Grid
from fivegates.scenes.duel.content import Multipliers, Tell
from fivegates.scenes.duel.scene import Duel
from fivegates.scenes.gates.road.stretches import BARRIER, BORDER, WIDTH, draw_stretch

GAME = fivegates.load("campaign")
ROADS = [f"roads.{key}" for key in GAME.content.roads]
ROAD = GAME.content.roads["road"].way


def start(name, seed=0, **options):
    return GAME.start(seed, practice=f"roads.{name}", **options)


def meet(kind, **options):
    run = start("road", **options)
    return face(run, kind)


def face(run, kind):
    run.scene.stretch.posts[0].kind = kind
    run.step(f"fight {kind}")
    return run


def fell(run):
    run.scene.foe(run).hp = 1
    while isinstance(run.scene, Duel):
        run.step("attack")


def span(column):
    least, _, most = column.partition("-")
    return range(int(least), int(most or least) + 1)


def test_a_share_of_full_magic_adds_to_the_leaders_damage():
    game = fivegates.load("campaign", tweaks={"roads.road.magic_edge": 50})
    run = game.start(0, practice="roads.road", hero="sorcerer")
    face(run, "fencer")
    gate, hero = run.stack[1], actors(run)["sorcerer"]
    damage = run.scene.damage(run, hero)
    assert damage == gate.attack(run) + hero.stats["max_mana"] // 2 > gate.attack(run)


def test_each_move_beats_one_other_and_the_menu_says_which():
    choices = meet("tollkeeper").view().menu.choices
    assert [it.columns[2] for it in choices] == ["Force", "Attack", "Defend", ""]


def test_a_tell_is_shown_first_and_its_odds_only_once_it_has_been_seen_through():
    run = start("champion")
    duel = run.scene
    duel.tell = "high"
    line, learned = run.view().text
    assert line == duel.shown(run).line and "%" not in learned
    assert run.view().figures[1].pose == "attack"
    assert "-" in run.view().menu.choices[0].columns[0]
    run.step("defend")
    assert duel.moves[1] == "force"
    duel.tell = "high"
    assert list(run.scene_type.observe(duel, run)[-3:]) == [0, 0, 100]
    assert "Force 100%" in run.view().text[1] and "Force 100%" in run.view().figures[1].about
    assert "-" not in run.view().menu.choices[0].columns[0]
    duel.tell = "quick"
    assert "%" not in run.view().text[1]


def test_what_one_fencer_taught_holds_for_the_next():
    run = meet("fencer")
    run.scene.tell, run.scene.fighters(run)[1].hp = "toes", 1
    run.step("attack")
    face(run, "fencer")
    assert run.scene.knows(run, "toes") and not run.scene.knows(run, "prayer")


def test_the_skilled_bot_is_fooled_by_the_liar_until_it_has_learned():
    run, bot = meet("mummer"), GAME.bot("skilled")
    run.scene.tell = "cower"
    assert bot.choose(run) == "force"
    run.step("defend")
    run.scene.tell = "cower"
    assert bot.choose(run) == "attack"


def test_the_wounded_dragon_changes_its_tells_and_announces_the_sun():
    run = start("dragon")
    duel, (hero, dragon) = run.scene, run.scene.fighters(run)

    def tells_at(life):
        shown = []
        for _ in range(90):
            hero.hp, dragon.hp = hero.max_hp, life
            run.step(("defend", "attack")[len(shown) % 2])
            shown.append(duel.tell)
            assert ("noticed" in [it.kind for it in run.events]) == (duel.tell == "sun")
        told = " ".join(shown[2:-1])
        assert told.count("sun") <= " ".join(shown).count("gather glow sun yawn")
        return set(shown) - {"gather", "glow", "sun", "yawn"}, "sun" in told

    hero.max_hp = 1000
    assert tells_at(dragon.max_hp) == ({"claw", "charge", "wings"}, True)
    assert tells_at(dragon.max_hp // 2) == ({"claw", "charge"}, True)


def test_the_sun_shows_its_odds_the_first_time():
    run = start("dragon")
    run.scene.tell = "sun"
    attack, defend = (int(it.columns[1]) for it in run.view().menu.choices[:2])
    assert "Attack 100%" in run.view().text[1] and defend * 5 < attack


def test_the_default_is_the_last_move_but_the_safest_against_the_sun():
    run = start("dragon")
    run.step("force")
    for tell, move in (("charge", "force"), ("sun", "defend")):
        run.scene.tell = tell
        menu = run.view().menu
        assert menu.choices[menu.default].command == move


def test_a_duellist_answers_a_repeated_move_and_says_so():
    run = meet("fencer")
    duel, (hero, foe) = run.scene, run.scene.fighters(run)
    hero.hp = hero.max_hp = foe.hp = foe.max_hp = 1000
    for move, answer in (("attack", "defend"), ("force", "attack"), ("defend", "force")):
        run.step(move)
        assert duel.shown(run)
        run.step(move)
        assert (duel.expected(run), duel.shown(run)) == ({answer: 1}, None)
        assert f"will answer with {answer.title()}" in " ".join(run.view().text)
        run.step(move)
        assert duel.moves == (move, answer)


def test_a_technique_has_its_figures_under_the_same_headings_as_a_move():
    run = meet("fencer")
    actors(run)["warrior"].learned["gash"] = 1
    menu = run.view().menu
    cells = {it.command: dict(headed_cells(menu, it)) for it in menu.choices}
    # A blow of 11, at 35% against a guard and 120% against an Attack, and a turn of Bleed.
    assert cells["cast gash"]["Deal"] == f"{3 + 3}-{13 + 3}"
    assert "Beats" not in cells["cast gash"]


@pytest.mark.parametrize(("answer", "dealt"), [("attack", 13), ("defend", 3), ("force", 11)])
def test_a_technique_meets_the_foes_move(answer, dealt):
    run = meet("fencer")
    actors(run)["warrior"].learned["gash"] = 1
    run.scene.readied = answer
    assert next(it.amount for it in run.step("cast gash") if it.kind == "struck") == dealt


def test_a_duellist_answers_a_run_of_techniques_with_force():
    run = meet("fencer")
    hero, foe = run.scene.fighters(run)
    hero.learned, foe.hp, foe.max_hp = {"gash": 1, "rip": 1}, 1000, 1000
    run.step("cast gash")
    assert run.scene.readied is None
    run.step("cast rip")
    assert run.scene.expected(run) == {"force": 1}


def test_heals_run_out_for_the_whole_road():
    run = meet("tollkeeper")
    for _ in range(GAME.content.roads["road"].heals):
        run.step("heal")
    assert "No heals" in refused(run, "heal") and not run.view().menu.choices[3].enabled
    run.stack[1].stretch.posts[0].spoil = 0
    fell(run)
    assert "heal" not in face(run, "fencer").commands()


@pytest.mark.parametrize(
    "relics",
    ["", "glass_crown,cracked_mirror,dawn_bell", "rats_tail,hunting_horn,red_thread,thorn_ring"],
)
def test_every_turn_stays_within_the_stakes_shown(relics):
    turns = 0
    for seed, name in enumerate(("road", "road", "dragon", "champion", "highwayman")):
        run, bot = start(name, seed, relics=relics), GAME.bot(("skilled", "random")[seed > 0], seed)
        walker = GAME.bot("careless")
        while not run.outcome:
            duel = run.scene
            if not (isinstance(duel, Duel) and duel.page == "choosing"):
                run.step(walker.choose(run))
                continue
            move, turns = bot.choose(run), turns + 1
            shown = next(it.columns for it in run.view().menu.choices if it.command == move)
            blows = [it for it in run.step(move) if it.kind == "struck"]
            for target, column in zip((*duel.foes, duel.hero), shown, strict=False):
                assert sum(it.amount for it in blows if it.target == target) in span(column)
    assert turns > 30


def test_the_stakes_are_exact_for_a_sure_tell_with_relics():
    def stakes(**options):
        run = meet("tollkeeper", **options)
        run.count("read tollkeeper horn")
        return [int(it) for it in run.view().menu.choices[0].columns[:2]]

    deal, take = stakes()
    assert take and stakes(relics="hunting_horn,dawn_bell") == [deal + 10, 0]


@pytest.mark.parametrize("name", GAME.content.roads)
@pytest.mark.parametrize("bot", ["skilled", "random"])
def test_the_leader_is_left_as_found_and_no_enemy_stays(name, bot):
    run = finish(start(name), bot)
    (leader,) = actors(run).values()
    assert run.outcome and not {"damage", "heal", "heals"} & set(leader.stats)


def test_threat_scales_a_foe_and_armour_blunts_it():
    run = meet("fencer", gates=5)
    gate, foe, fencer = run.stack[1], run.scene.fighters(run)[1], ROAD.enemies["fencer"]
    assert foe.max_hp == gate.scaled(run, fencer.hp) > fencer.hp
    assert run.scene.damage(run, foe) == gate.scaled(run, fencer.damage) - 1


def test_only_the_reaper_gives_the_prize():
    runs = [start("road", seed) for seed in range(4)]
    for run in runs:
        actors(run)["warrior"].hp = actors(run)["warrior"].max_hp = 2000
    runs = [finish(run, bot) for run, bot in zip(runs, ("skilled", "careless") * 2, strict=True)]
    ends = {
        (run.scene.values["prize"], run.stats.get("met reaper", 0))
        for run in runs
        if run.outcome == "won"
    }
    assert ends == {(0, 0), (1, 1)}


def test_every_crossing_is_held_and_no_way_leads_round_the_duellists():
    drawn = set()
    for seed in range(300):
        number = seed % (len(ROAD.stages) + 1)
        stretch = draw_stretch(ROAD, number, "widow", "fencer", Dice.seeded(str(seed)))
        rows, posts = [*map(list, stretch.rows)], {it.at for it in stretch.posts}
        assert posts | {(WIDTH - 1, stretch.fork[1])} < {
            *Grid(stretch.rows, BORDER + BARRIER).reachable(stretch.fork)
        }
        for x, y in posts:
            rows[y][x] = BARRIER
        reached = Grid(["".join(it) for it in rows], BORDER + BARRIER).reachable(stretch.fork)
        assert max(x for x, _ in reached) < WIDTH - 1 and len(posts) == 2
        assert "fencer" not in [it.kind for it in stretch.posts]
        drawn.add(tuple(stretch.rows))
    assert len(drawn) == 300


def test_seeds_draw_all_three_bosses_and_say_which_at_the_start():
    runs = [start("road", seed) for seed in range(12)]
    assert {run.scene.boss for run in runs} == set(ROAD.bosses) and len(ROAD.bosses) == 3
    assert all(ROAD.enemies[run.scene.boss].name in told(run) for run in runs)


@pytest.mark.parametrize("index", range(len(ROAD.spoils)))
def test_a_spoil_gives_what_the_fork_showed(index):
    run, spoil = start("road"), ROAD.spoils[index]
    road, hero = run.scene, actors(run)["warrior"]
    road.stretch.posts[0].spoil, hero.hp, hero.stats["mana"] = index, 50, 0
    shown, gold, kit = run.view().menu.choices[0].columns[2], hero.stats["gold"], road.kit
    face(run, "tollkeeper").scene.tell = "shell"
    run.scene.foe(run).hp = 1
    run.step("force")
    assert f"{spoil.name}: {shown}." in told(run) and road.stretch.number == 1
    assert (hero.stats["gold"] - gold, hero.hp - 50, hero.stats["mana"]) == (
        spoil.gold, hero.max_hp * spoil.life // 100, hero.stats["max_mana"] * spoil.magic // 100,
    )  # fmt: skip
    assert (road.kit.heals - kit.heals, road.kit.edge - kit.edge) == (spoil.heals, spoil.edge)


def test_no_duel_of_the_campaign_waits_for_a_press_with_one_answer():
    for name in GAME.content.roads:
        assert "continue" not in finish(start(name), "careless").history


def test_faulty_tells_and_clashes_are_named():
    fencer = ROAD.enemies["fencer"]
    lost = replace(fencer, tells={"a": Tell("", attack=1, then="b", when="fresh")})
    assert [it.path for it in lost.faults()] == ["tells.a.then", "tells"]
    assert list(Tell("").faults())
    assert list(Multipliers(clashes={"attack": {"attack": 100}}).faults())
    assert list(replace(GAME.content.roads["road"], way=None).faults())
    assert [it.path for it in replace(ROAD, bosses=("nobody", "reaper")).faults()] == [
        "bosses.0", "dangers",
    ]  # fmt: skip


def test_the_inherited_suite():
    check_game(GAME, options={"practice": "roads.road"}, seeds=1, steps=120)


@pytest.mark.sweep
@pytest.mark.parametrize("practice", ROADS)
def test_the_inherited_suite_at_length(practice):
    check_game(GAME, options={"practice": practice}, steps=1000)


@pytest.mark.sweep
def test_every_tell_of_every_duellist_occurs():
    stats, foes = Counter(), dict(ROAD.enemies)
    foes |= {it.duel.kind: it.duel.foe for it in GAME.content.roads.values() if it.duel}
    for name in GAME.content.roads:
        for seed in range(60):
            stats.update(finish(start(name, seed), "skilled", seed).stats)
    assert all(stats[f"read {kind} {tell}"] for kind, foe in foes.items() for tell in foe.tells)
