import pytest
from playing import finish, packed, refused, rig, told

import fivegates
from fivegates.rules.space.grid import Grid
from fivegates.scenes.journey.state import HUNDREDTHS

GAME = fivegates.load("campaign")
CONTENT = GAME.content
GATES = ("keep", "field", "road", "deep", "vault")


def on_map(drawing, tweaks=None, marks=None, **options):
    """A run past the opening, on a drawn world. `marks` gives places their characters."""
    placed = {
        f"places.{key}.mark": f'"{mark}"' for key, mark in {"lair": "L", **(marks or {})}.items()
    }
    opened = {"story.nodes.lair.choices.enter.gates": 0, "world.map": drawing}
    run = fivegates.load("campaign", tweaks=opened | placed | (tweaks or {})).start(1, **options)
    run.step("go")
    return run, run.stack[0], run.stack[0].leader(run)


def visit(place, **options):
    run, journey, hero = on_map("@X....L", marks={place: "X"}, **options)
    run.step("east")
    return run, journey, hero


def detail(run, command):
    return next(choice.detail for choice in run.view().menu.choices if choice.command == command)


def test_the_content_is_as_large_as_promised():
    events = CONTENT.world.draws[-1].of
    assert len(events) >= 15
    for event in events:
        choices = CONTENT.story.nodes[CONTENT.places[event].node].choices.values()
        assert sum(choice.outcome == "done" for choice in choices) >= 2
    assert len(CONTENT.relics) >= 30
    assert sum(bool(relic.on) for relic in CONTENT.relics.values()) >= 15
    assert sum(item.price > 0 for item in CONTENT.items.by_id.values()) >= 30


@pytest.mark.parametrize("seeds", [40, pytest.param(2000, marks=pytest.mark.sweep)])
def test_every_world_has_its_gates_and_lair_within_reach(seeds):
    for seed in range(seeds):
        journey = GAME.start(seed).stack[0]
        reached = Grid(journey.rows, set("".join(journey.rows)) - set(".t")).reachable(journey.at)
        assert all(site.at in reached for site in journey.sites)
        assert {*GATES, "lair", "gibbet", "icehouse"} <= {site.place for site in journey.sites}
        assert len({journey.at, *(site.at for site in journey.sites)}) == len(journey.sites) + 1


def test_the_fog_hides_all_but_landmarks_until_they_are_near():
    run, _, _ = on_map("@....W..L", marks={"well": "W"})
    assert run.view().stage.rows == ("...      ",)
    assert [figure.name for figure in run.view().figures] == ["The Lair", "Hild"]
    run.step("go lair")
    assert told(run) == "Through the fog: Wishing well."
    assert run.view().stage.rows == ("......   ",)


def test_moves_and_rests_draw_the_night_on_and_raise_the_threat():
    run, journey, hero = on_map("@tt......L")
    for _ in range(6):
        run.step("east")
    assert (journey.night, journey.threat(run)) == (800, 100 + 8 // CONTENT.threat.night_per_point)
    assert "Nobody needs a rest" in refused(run, "rest")
    hero.hp = 1
    run.step("rest")
    assert hero.hp == 1 + hero.max_hp * CONTENT.rest.life // 100
    assert journey.night == 800 + 100 * CONTENT.rest.night


def test_each_gate_makes_the_rest_harder_and_difficulty_scales_it():
    def threat(**options):
        run = GAME.start(1, **options)
        return run.stack[0].threat(run)

    assert threat(gates=2) == 100 + 2 * CONTENT.threat.per_gate
    assert threat(difficulty="easy") < threat() == 100 < threat(difficulty="hard")


def test_travel_goes_round_what_the_fog_hid():
    run, journey, _ = on_map("@...^.L\n....^..\n.......")
    run.step("go the lair")
    assert (journey.at, run.view().title) == ((6, 0), "The Lair")


def test_bad_destinations_are_explained():
    run, _, _ = on_map("@^L\n...")
    assert "no way east" in refused(run, "east")
    assert "no way there" in refused(run, "go 1 0")
    assert "there already" in refused(run, "go 0 0")
    assert "Go where" in refused(run, "go moon")
    assert "no fog left" in refused(run, "explore")


def test_a_price_in_life_never_kills():
    run, _, hero = visit("well")
    hero.hp = 2
    rig(run, 99)
    run.step("climb")
    assert (hero.hp, run.outcome) == (1, None)


def test_a_choice_that_would_cost_all_the_life_left_is_barred():
    price = {"story.nodes.well.choices.climb.cost": {"life": 10}}
    for life, is_offered in ((11, True), (10, False)):
        run, _, hero = on_map("@X....L", price, {"well": "X"})
        hero.hp, hero.max_hp = life, 100
        run.step("east")
        assert ("climb" in run.commands()) == is_offered


@pytest.mark.parametrize(("night", "left"), [(50, 20), (10, 0)])
def test_a_gain_of_night_turns_it_back_but_not_past_dusk(night, left):
    run, journey, hero = visit("clockmaker")
    journey.night, hero.stats["gold"] = night * HUNDREDTHS, 50
    run.scene.barred.clear()
    run.step("gold")
    assert journey.night == left * HUNDREDTHS


def test_a_choice_shows_its_stakes_and_is_barred_with_a_reason():
    run, _, hero = visit("well")
    assert (
        detail(run, "climb") == f"60%: 70 gold. Otherwise you lose {hero.max_hp * 30 // 100} life."
    )
    assert refused(run, "wish") == detail(run, "wish") == "That takes 70 gold, and you have 30."


@pytest.mark.parametrize(("roll", "gold", "hurt"), [(59, 100, False), (60, 30, True)])
def test_luck_gives_the_gain_or_the_loss_and_uses_the_place_up(roll, gold, hurt):
    run, journey, hero = visit("well")
    rig(run, roll)
    run.step("climb")
    assert (hero.stats["gold"], hero.hp < hero.max_hp) == (gold, hurt)
    run.step("west"), run.step("east")
    assert run.scene is journey


def test_a_flag_from_one_place_opens_a_choice_in_another():
    run, journey, _ = on_map("@FW..L", marks={"ferry": "F", "widow": "W"})
    run.step("east")
    assert "who is waiting" in refused(run, "tell")
    for command in ("later", "east", "coat", "west", "tell"):
        run.step(command)
    assert len(journey.offers[0]) == 3
    assert "Take one" in refused(run, "east")
    run.step(taken := run.commands()[1])
    assert journey.relics(run) == [taken.removeprefix("take ")]


def test_a_companion_joins_and_lends_the_leader_an_ability():
    run, journey, hero = visit("gibbet")
    run.step("pay")
    assert (journey.party, hero.stats["gold"]) == (["warrior", "tam"], 0)
    assert "companions.tam.lends" in hero.abilities


def test_a_relic_too_many_must_be_left_and_takes_its_ability_with_it():
    held = ["wolf_tooth", "thorn_ring", "dawn_bell", "tithe_box", "red_thread"]
    held += ["bellows", "cosh", "bezoar"]
    run, _, _ = visit("crows", relics=",".join(held))
    run.step("eye")
    assert list(run.commands()) == [f"drop {key}" for key in (*held, "owls_eye")]
    assert "Leave one" in refused(run, "east")
    run = run.game.thaw(run.snapshot())
    run.step("drop thorn_ring")
    journey, hero = run.scene, run.scene.leader(run)
    assert journey.relics(run) == [held[0], *held[2:], "owls_eye"]
    assert "taken" not in run.game.rulebook.profile(hero).hooks
    assert "east" in run.commands()


def test_a_price_in_time_says_what_it_does_to_the_threat():
    run, journey, _ = visit("tax")
    before = journey.threat(run)
    assert detail(run, "rob") == "Costs 24 minutes (threat +4). Brings 80 gold."
    run.step("rob")
    assert journey.threat(run) == before + 4


def test_traders_are_on_the_map_from_the_start_and_ambushes_come_last_in_travel():
    marks = {"wolves": "A", "market": "M", "well": "W"}
    run, _, _ = on_map("@.A...M.W.L", marks=marks, relics="owls_eye")
    run.step("travel")
    names = [choice.label for choice in run.view().menu.choices]
    assert names[:3] == ["Night market", "The Lair", "Eyes in the grass"]


def test_an_offer_has_every_relics_text():
    run, journey, _ = visit("dicer")
    rig(run, 0)
    run.step("years")
    told = [choice.detail for choice in run.view().menu.choices[:-1]]
    assert told == [CONTENT.relics[key].about for key in journey.offers[0]]


def test_a_choice_takes_any_steps_and_tells_what_they_bring():
    game = packed(
        "campaign",
        """vars.fed = 0
        scripts.tip = [{ give = "cordial", count = 2 }, { inflict = "ward", amount = 3 }]
        [story.nodes.opening.choices.go]
        needs = ["fed == 0"]
        do = [
            { relics = 2 }, { run = "tip" }, { if = "journey.gates > 0", gold = 9 },
            { chance = 25, do = [{ grow = 4 }], else = [{ life = -10 }] },
            { set = { fed = "fed + 1" } }, { page = "opening" },
        ]
        [story.nodes.opening.choices.stay]
        label = "Stay"
        outcome = "leave\"""",
    )
    run = game.start(0)
    told = "Brings a relic, Cordial ×2, Ward 3. "
    told += "25%: 4 points of full life. Otherwise you lose 10 life."
    assert run.view().menu.choices[0].detail.endswith(told)
    run.step("go")
    run = game.restore(run.snapshot())
    assert run.scene.leader(run).items.count("cordial") == 3 and run.scene.vars == {"fed": 1}
    run.step(run.commands()[0])
    assert run.scene.__class__.__name__ == "Dialogue" and run.commands() == ["stay"]


def test_a_markets_stock_is_finite_across_visits():
    run, _, hero = visit("pedlar")
    hero.stats["gold"] = 500
    for command in ("shop", "buy hearth_broth"):
        run.step(command)
    while "buy hearth_broth" in run.commands():
        run.step("buy hearth_broth")
    for command in ("leave", "go pedlar", "shop"):
        run.step(command)
    assert "buy hearth_broth" not in run.commands()
    assert hero.items.count("hearth_broth") in (1, 2)


def test_a_trader_sells_relics_and_lessons_on_the_page_with_the_wares():
    run, journey, hero = visit("pedlar")
    prices = GAME.content.trading
    hero.learned, hero.stats["gold"] = {"gash": 1}, prices.lesson
    run.step("shop")
    rows = {it.command: it for it in run.view().menu.choices}
    (relic,) = (it for it in rows if it.startswith("take "))
    assert {"learn gash", "buy cordial", "leave"} < rows.keys() and not rows[relic].enabled
    assert f"takes {prices.relic} gold" in refused(run, relic)
    run.step("learn gash")
    assert (hero.learned, hero.stats["gold"], run.commands()) == ({"gash": 2}, 0, ["leave"])
    hero.stats["gold"] = 2 * prices.relic
    run = GAME.restore(run.snapshot())
    run.step(relic)
    journey, hero = run.scene, run.scene.leader(run)
    assert (hero.relics, hero.stats["gold"]) == ([relic.split()[1]], prices.relic)
    hero.relics.clear()
    assert relic not in run.commands()
    run.step("leave")
    assert journey.site is None and "travel" in run.commands()


def test_a_relic_bought_for_a_full_bag_displaces_one_and_the_shop_stays_open():
    run, journey, hero = visit("pedlar")
    (relic,) = journey.sites[journey.site].relics
    hero.relics = [it for it in GAME.content.relics if it != relic][: GAME.content.relics_carried]
    hero.stats["gold"] = 500
    for command in ("shop", f"take {relic}", f"drop {hero.relics[0]}"):
        run.step(command)
    assert relic in hero.relics and run.view().scene == "market"


def test_the_lair_is_locked_until_five_gates_are_cleared():
    run = GAME.start(1, gates=4)
    journey = run.stack[0]
    run.step("go")
    journey.sites = [site for site in journey.sites if site.place == "lair"]
    run.step("go lair")
    assert refused(run, "enter") == "1 more gate is still shut."


def test_a_won_run_passes_every_gate_and_three_kinds_of_dragon_fight():
    game = fivegates.load("campaign", tweaks={"threat.start.normal": 20})
    run, bot, played = game.start(3), game.bot(), {}
    journey = run.stack[0]
    while run.outcome is None:
        run.step(bot.choose(run))
        if len(run.stack) > 2:
            played.setdefault(run.stack[1].table, run.view().scene)
    assert (run.outcome, run.stats["gates"]) == ("won", 5)
    assert {f"{gate}s" for gate in GATES} == {path.partition(".")[0] for path in played}
    assert list(played)[-3:] == ["vaults.dragon", "fields.dragon", "roads.dragon"]
    assert len({played[path] for path in list(played)[-3:]}) == 3
    assert all(CONTENT.relics[key].name in run.view().text[-2] for key in journey.relics(run))


def test_an_ambush_springs_unseen_unless_a_relic_shows_it():
    for relics, shown in (("", False), ("owls_eye", True), ("storm_lantern", True)):
        run, _, _ = on_map("@.A...L", marks={"wolves": "A"}, relics=relics)
        assert bool(run.view().stage.zones) == shown
        run.step("east")
        assert run.view().title == "Eyes in the grass"


def test_league_boots_spare_the_night():
    run, journey, _ = on_map("@....L", relics="league_boots")
    run.step("east")
    assert journey.night == 60


def test_the_storm_lantern_sees_further():
    assert on_map("@......L", relics="storm_lantern")[0].view().stage.rows == (".....   ",)


@pytest.mark.parametrize("key", ["storm_lantern", "stopped_hourglass", "dragons_receipt"])
def test_relics_move_the_threat_as_they_say(key):
    run, journey, _ = on_map("@L", relics=key)
    assert journey.threat(run) != 100
    assert f"{abs(journey.threat(run) - 100)}" in CONTENT.relics[key].about


@pytest.mark.parametrize(
    ("key", "more"), [("goose_quilt", 35), ("leech_jar", -15), ("stopped_hourglass", -15)]
)
def test_relics_change_what_a_rest_heals(key, more):
    run, _, hero = on_map("@L", relics=key)
    hero.hp = 1
    run.step("rest")
    assert hero.hp == 1 + hero.max_hp * (CONTENT.rest.life + more) // 100


def test_the_receipt_brings_more_gold_and_a_wider_choice():
    run, _, hero = visit("well", relics="dragons_receipt")
    rig(run, 0)
    run.step("climb")
    assert hero.stats["gold"] == 30 + 112
    run, journey, _ = visit("dicer", relics="dragons_receipt")
    rig(run, 0)
    run.step("years")
    assert len(journey.offers[0]) == 4


def test_the_surgeons_roll_mends_after_a_victory():
    run, journey, hero = visit("barrow", relics="surgeons_roll", difficulty="easy")
    hero.max_hp = 1000
    hero.hp = 500
    run.step("fight")
    while run.scene is not journey:
        finish(run, steps=run.steps + 1)
    assert "Hild regains 200 life." in told(run)


@pytest.mark.parametrize(
    ("tweaks", "fault"),
    [
        ({"story.nodes.lair.choices.enter.gates": 6}, "only 5 can be cleared"),
        ({"story.nodes.lair.choices.enter.needs": ["promise"]}, "cannot always be had"),
        ({"story.nodes.keep.choices.enter.fight": "keeps.kep"}, "Did you mean 'keeps.keep'"),
        ({"story.nodes.shrine.choices.heal.outcome": "leave"}, "farmed"),
        ({"story.nodes.gibbet.choices.later.do": [{"heal": 5}]}, "farmed"),
        (
            {
                "story.nodes.wolves.choices.run.gates": 1,
                "story.nodes.wolves.choices.fight.gates": 1,
            },
            "stuck",
        ),
        ({"world.width": 9, "world.height": 9}, "larger world"),
        ({"world.map": "@^L", "places.lair.mark": '"L"'}, "cannot be reached"),
    ],
)
def test_an_adventure_that_could_not_be_finished_is_refused(tweaks, fault):
    with pytest.raises(fivegates.BadUsage, match=fault):
        fivegates.load("campaign", tweaks=tweaks)
