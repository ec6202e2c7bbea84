"""Tales on which a short cut of the prover's could give a wrong verdict."""

import pytest
from tale.tales import tale
from tale.test_proof import DOOR, EXIT, KEY, blamed

from fivegates.authoring.proving import Findings
from fivegates.tale.proof import spans
from fivegates.tale.proof.graph import Graph
from fivegates.tale.proof.relevance import Relevance
from fivegates.tale.proof.scripts import Scripts
from fivegates.tale.proof.search import Search
from fivegates.tale.proof.verdict import Proof

TAM = '[companions.tam]\nname = "Tam"\nkind = "mage"\nlook = "witch"\nitems = ["key"]\n'


def verdict(*rows, **things):
    return blamed(tale(*rows, **things))[0]


def acts(mark, steps):
    return f'mark = "{mark}", script = [{steps}]'


def doubt(*rows, **things):
    proof = Proof(tale(*rows, **things))
    assert proof.verdict == "unknown"
    return "".join(proof.doubts.values())


@pytest.mark.parametrize(("gold", "wanted"), [(20, "sound"), (21, "stuck")])
def test_a_count_above_its_ceiling_is_spent_to_the_coin(gold, wanted):
    well = acts("W", '{ if = "self.gold >= 2", gold = -2 }, { if = "self.gold == 0", end = "won" }')
    assert verdict("W@", more=f"[start]\ngold = {gold}", well=well) == wanted


def test_an_endless_supply_can_leave_the_wrong_remainder():
    things = {
        "tap": acts("T", "{ gold = 1 }"),
        "drop": acts("D", '{ if = "self.gold > 1", warp = "room", at = "x" }'),
        "pit": 'mark = "x", solid = false',
        "well": acts(
            "W", '{ if = "self.gold >= 2", gold = -2 }, { if = "self.gold == 0", end = "won" }'
        ),
    }
    assert verdict("T@D#xW", **things) == "stuck"


def test_a_toll_is_paid_from_an_endless_supply_that_is_left_behind():
    things = {
        "tap": acts("T", "{ gold = 3 }"),
        "drop": acts("D", '{ if = "self.gold >= 5", warp = "room", at = "x" }'),
        "pit": 'mark = "x", solid = false',
        "toll": acts("W", '{ if = "self.gold >= 5", do = [{ gold = -5 }, { done = true }] }'),
    }
    assert verdict("T@D#xW>", out=EXIT, **things) == "sound"


def test_selling_can_open_a_way_and_a_trap():
    shop = acts("S", '{ shop = ["sword"] }')
    toll = acts("D", '{ if = "self.gold >= 3", done = true }')
    assert verdict("S@D>", shop=shop, toll=toll, out=EXIT) == "sound"
    snob = acts("D", '{ if = "self.gold == 0", end = "won" }')
    assert verdict("S@D", shop=shop, snob=snob) == "stuck"


def test_a_ware_for_a_higher_level_may_take_the_toll():
    more = '[start]\ngold = 9\n[items.axe]\nname = "Axe"\ndamage = 9\nprice = 9\nlevel = 2\n'
    shop = acts("S", '{ experience = 99 }, { shop = ["axe"], buys = false }')
    toll = acts("D", '{ if = "self.gold >= 3", end = "won" }')
    assert doubt("S@D", more=more, shop=shop, toll=toll)


def test_a_potion_given_just_before_a_fight_may_be_drunk_in_it():
    steps = '{ done = true }, { give = "potion" }, { fight = "rat", lost = [] }'
    assert doubt("G@", giver=acts("G", steps + ', { if = "has.potion > 0", end = "won" }'))


def test_a_companion_brings_their_things_only_once():
    things = {"tam": acts("G", '{ join = "tam" }'), "door": DOOR, "out": EXIT}
    assert verdict("G@D>", "#D##", more=KEY + TAM, **things) == "stuck"
    things["tam"] = acts("G", '{ join = "tam" }, { leave = "tam" }, { join = "tam" }')
    assert "who holds Key" in doubt("G@D>", "#D##", more=KEY + TAM, **things)


def test_a_turn_under_a_condition_changes_what_facing_reads():
    things = {
        "cat": acts("c", "{ set = { dizzy = true } }"),
        "door": acts(
            "D",
            '{ if = "dizzy", turn = "party", facing = "west" },{ if = "facing.east", end = "won" }',
        ),
    }
    assert verdict("c@D", more="[vars]\ndizzy = false", **things) == "stuck"
    assert "facing" in doubt("@D>", door='mark = "D", if = "facing.east"', out=EXIT)


def test_a_nook_beside_a_place_of_arrival_has_no_way_back():
    start = '[start]\nat = "rock"'
    things = {"rock": 'mark = "R"', "chest": acts("c", "{ done = true }"), "out": EXIT}
    assert verdict(">.Rc", more=start, **things) == "stuck"


def test_a_thing_moved_onto_the_exit_hides_it():
    things = {
        "fog": 'mark = "f", solid = false, script = [{ say = "Damp." }]',
        "fan": acts("F", '{ move = "fog", to = "out" }'),
    }
    assert verdict("F@f>", **things, out=EXIT) == "stuck"


def test_bad_luck_in_the_opening_is_blamed():
    more = KEY + '[start]\nscript = [{ chance = 50, give = "key" }]'
    assert blamed(tale("@D>", more=more, door=DOOR, out=EXIT)) == ("stuck", ["start.script.0"])


def test_a_tale_that_is_lost_before_the_first_step_is_not_sound():
    more = '[start]\nscript = [{ end = "bad" }]\n[endings.bad]\noutcome = "lost"\ntitle = "Bad"'
    assert blamed(tale("@>", more=more, out=EXIT)) == ("stuck", ["endings.won"])


def test_rolls_in_a_row_and_in_a_loop_do_not_multiply():
    rolls = "{ chance = 50, set = { up = true } }," * 30
    more = '[vars]\nup = false\n[scripts]\nspin = [{ chance = 50, go = "spin" }]'
    giver = acts("G", rolls + '{ run = "spin" }, { if = "up", end = "won" }')
    proof = Proof(tale("G@", more=more, giver=giver))
    assert proof.verdict == "sound"


def test_a_walk_past_idle_chance_has_its_seed():
    grass = 'mark = "g", solid = false, script = [{ chance = 50, say = "A frog." }]'
    assert Proof(tale("@g>", grass=grass, out=EXIT)).walk_to_ending("won")[1]


def test_a_patrol_that_can_pin_the_party_is_a_doubt():
    guard = 'mark = "g", patrol = ["east", "east", "east", "west", "west", "west"]'
    assert "pin" in doubt(">.g...", ".@.###", "...###", guard=guard, out=EXIT)
    assert verdict(">.g...", ".@....", guard=guard, out=EXIT) == "sound"


def test_a_wanderer_may_stop_a_move_short():
    fan = acts("F", '{ move = "party", by = ["east", "east"] }')
    dog = 'mark = "d", wander = 2'
    assert "in the way" in doubt("F....>", "...d..", "@.....", fan=fan, dog=dog, out=EXIT)


def test_a_count_without_end_soon_meets_a_limit():
    giver = acts("G", '{ set = { n = "n + 2" } }, { if = "n % 2 == 1", end = "won" }')
    assert "2,000 values" in doubt("G@", more="[vars]\nn = 0", giver=giver)


def test_what_only_a_rich_party_hears_is_not_called_unreached():
    toll = acts("D", '{ if = "self.gold > 500", say = "My lord." }')
    out = acts(">", '{ if = "self.gold > 1", end = "won" }')
    proof = Proof(tale("D@>", more="[start]\ngold = 900", toll=toll, out=out))
    assert not proof.unreached["steps"]


def test_a_full_purse_does_not_buy_without_end():
    shop = acts("S", '{ shop = ["key"], buys = false }')
    out = acts(">", '{ if = "has.key * 2 > 1", end = "won" }')
    game = tale("S@>", more=f"[start]\ngold = 12\n{KEY}", shop=shop, out=out)
    search = Search(game, Relevance(Scripts(game.content, game.content.book(game))))
    assert Graph(search).is_settled and len(search.states) < 10


def trading(gold, toll):
    shop, rat = acts("S", '{ shop = ["potion"] }'), acts("R", '{ fight = ["rat"], once = true }')
    gate = acts("D", f'{{ if = "self.gold >= {toll}", done = true }}')
    return tale(
        "S@D>", "#R##", more=f"start.gold = {gold}", shop=shop, rat=rat, gate=gate, out=EXIT
    )


@pytest.mark.parametrize(("gold", "toll"), [(12, 5), (0, 12)])
def test_thinning_a_shops_results_changes_only_the_number_of_edges(gold, toll, monkeypatch):
    def searched():
        game = trading(gold, toll)
        graph = Graph(Search(game, Relevance(Scripts(game.content, game.content.book(game)))))
        kinds = graph.states, graph.hopeful, graph.winnable
        named = [
            {it.ending or (it.values, it.region and it.region.anchor) for it in k} for k in kinds
        ]
        return named, sum(map(len, graph.into.values()))

    thin, few = searched()
    monkeypatch.setattr(spans, "_MANY", 1_000_000)
    whole, many = searched()
    assert thin == whole and few * 5 < many


def test_edges_have_a_limit(monkeypatch):
    monkeypatch.setattr("fivegates.tale.proof.search.MOST_EDGES", 20)
    assert "limit of 20 moves" in Proof(trading(12, 5)).doubts[""]


def test_past_a_limit_it_names_what_made_the_states_many():
    game = tale(
        "S.....", ".@c...", "....p.", "####D#", "####>#",
        more="start.gold = 9",
        shop=acts("S", '{ shop = ["potion"] }'),
        crate=acts("c", '{ move = "this", by = ["ahead"] }'),
        plate='mark = "p", solid = false',
        gate=acts("D", '{ if = "on.crate.plate and self.gold >= 5", done = true }'),
        out=EXIT,
    )  # fmt: skip
    limit, gold, crate = Findings(game, (), most=100, plays=0).doubts()
    assert "100 states" in limit[1]
    assert gold[0].endswith("shop.script.0") and gold[1].startswith("`self.gold` takes")
    assert crate[0].endswith("crate.script.0") and crate[1].startswith("`room.crate` stands in")


@pytest.mark.parametrize(("lost", "needed"), [("[]", True), ('[{ end = "won" }]', False)])
def test_a_fight_that_is_never_won_is_warned_of(lost, needed, monkeypatch):
    monkeypatch.setattr("fivegates.tale.proof.walks.MOST_LOSSES", 2)
    fight = f'{{ fight = ["rat"], threat = 1000, won = [{{ end = "won" }}], lost = {lost} }}'
    told = "\n".join(Findings(tale("@R", rat=acts("R", fight)), (), plays=2).lines())
    assert told.startswith("sound") and "warning: the skilled bot wins 0 of 2" in told
    assert "at level 1 with 40 life" in told
    assert ("cannot be won without it" in told) == ("But that takes" in told) == needed


@pytest.mark.parametrize(("reward", "wanted"), [("grow = 1", "sound"), ("gold = -5", "unknown")])
def test_the_reward_of_an_encounter_may_take_gold(reward, wanted):
    field = f"""[start]
    gold = 5
    [fields.lane]
    name = "Lane"
    card = "title"
    stages = [["one"]]
    troops.one = {{ name = "One", monsters = ["imp"], reward = [{{ {reward} }}] }}
    monsters.imp = {{ name = "Imp", look = "witch", life = 1, damage = 1, moves = [
        {{ name = "Poke", do = [{{ attack = 100 }}] }}] }}"""
    things = {
        "imp": acts("I", '{ fight = "fields.lane", won = [{ done = true }] }'),
        "toll": acts("D", '{ if = "self.gold >= 5", end = "won" }'),
    }
    assert Proof(tale("@ID", more=field, **things)).verdict == wanted
