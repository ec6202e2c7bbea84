import json

import pytest
from click.testing import CliRunner
from playing import finish
from tale.tales import played, room, tale

from fivegates.cli import fivegates as command_line
from fivegates.tale.proof.verdict import Proof

EXIT = 'mark = ">", solid = false, script = [{ end = "won" }]'
KEY = '[items.key]\nname = "Key"\nprice = 5\n'
DOOR = 'mark = "D", script = [{ if = "has.key > 0", do = [{ take = "key" }, { done = true }] }]'


def blamed(game):
    proof = Proof(game)
    for trap in proof.traps:
        again = played(game.start(trap.walk.run.seed), *trap.walk.run.history)
        assert trap.walk.arrived and again.digest() == trap.walk.run.digest()
    return proof.verdict, [it.path.removeprefix("maps.room.things.") for it in proof.traps]


def test_a_key_spent_on_the_wrong_door():
    game = tale(
        "G@D>",
        "#D##",
        more=KEY,
        giver='mark = "G", script = [{ give = "key", once = true }]',
        door=DOOR,
        out=EXIT,
    )
    assert blamed(game) == ("stuck", ["door.script.0.do.0"])


def test_keys_without_end_are_followed_only_to_a_ceiling():
    game = tale(
        "G@D>",
        "#D##",
        more=KEY,
        giver='mark = "G", script = [{ give = "key" }]',
        door=DOOR,
        out=EXIT,
    )
    assert blamed(game) == ("sound", []) and finish(game.start(0)).outcome == "won"


def test_a_door_that_shuts_behind_and_a_dead_end_that_is_meant():
    things = {
        "door": 'mark = "D", if = "shut"',
        "trap": 'mark = "t", solid = false, script = [{ gold = 1 }, { set = { shut = true } }]',
        "out": EXIT,
    }
    assert blamed(tale(">@Dt", more="[vars]\nshut = false", **things)) == (
        "stuck",
        ["trap.script.1"],
    )
    meant = '[vars]\nshut = false\n[dead_ends]\ncell = "shut"'
    assert blamed(tale(">@Dt", more=meant, **things)) == ("sound", [])


def test_chance_takes_every_branch():
    giver = 'mark = "G", script = [{ done = true }, { chance = 90, give = "key" }]'
    assert blamed(tale("G@D>", more=KEY, giver=giver, door=DOOR, out=EXIT)) == (
        "stuck",
        ["giver.script.0"],
    )


def test_a_fight_is_taken_as_lost_too():
    fight = '{ fight = "wolf", threat = 150, won = [{ give = "key" }], lost = [] }'
    game = tale(
        "G@D>",
        more=KEY,
        giver=f'mark = "G", script = [{{ done = true }}, {fight}]',
        door=DOOR,
        out=EXIT,
    )
    assert blamed(game) == ("stuck", ["giver.script.0"])


@pytest.mark.parametrize(("gold", "verdict"), [(9, "sound"), (12, "stuck")])
def test_gold_can_be_spent_on_the_wrong_thing(gold, verdict):
    shop = 'mark = "G", script = [{ shop = ["key", "potion"], buys = false }]'
    game = tale("G@D>", more=f"[start]\ngold = {gold}\n{KEY}", giver=shop, door=DOOR, out=EXIT)
    assert blamed(game)[0] == verdict and finish(game.start(0)).outcome == "won"


def test_a_crate_pushed_into_a_corner():
    crate = 'mark = "C", script = [{ move = "this", by = ["ahead"] }]'
    gate = 'mark = "D", if = "not on.crate.plate"'
    game = tale(
        ".....#",
        ".@Cp.#",
        "....D>",
        crate=crate,
        plate='mark = "p", solid = false',
        gate=gate,
        out=EXIT,
    )
    assert blamed(game) == ("stuck", ["crate.script.0"]) and finish(game.start(0)).outcome == "won"


@pytest.mark.parametrize("walk", ["wander = 1", 'patrol = ["east", "west"]'])
def test_a_thing_that_walks_is_met(walk):
    giver = f'mark = "G", {walk}, script = [{{ give = "key", once = true }}]'
    rows = (".....##", ".G...##", "...@.D>")
    assert blamed(tale(*rows, more=KEY, giver=giver, door=DOOR, out=EXIT)) == ("sound", [])


def test_a_conversation_with_no_way_out():
    more = (
        '[vars]\ncross = false\n[scripts]\nnag = [{ say = "Well?" }, { if = "cross", go = "nag" }]'
    )
    things = {
        "nag": 'mark = "N", script = "nag"',
        "cat": 'mark = "c", script = [{ set = { cross = true } }]',
    }
    assert blamed(tale("N@>", "#c#", more=more, out=EXIT, **things)) == ("stuck", ["scripts.nag.1"])


def chests(count):
    marks = [chr(0x100 + at) for at in range(count)]
    things = {
        f"c{at}": f'mark = "{mark}", if = "not v{at}",'
        f"script = [{{ gold = 5 }}, {{ set = {{ v{at} = true }} }}]"
        for at, mark in enumerate(marks)
    }
    more = "[vars]\n" + "".join(f"v{at} = false\n" for at in range(count))
    return tale("".join(marks), "@".ljust(count - 1, ".") + ">", more=more, out=EXIT, **things)


def test_optional_chests_add_no_states():
    few, many = Proof(chests(4)), Proof(chests(40))
    assert many.verdict == "sound" and len(many.states) == len(few.states)
    assert not any(many.unreached.values())


def test_past_a_limit_the_verdict_is_unknown():
    counter = 'mark = "G", script = [{ set = { n = "n + 1" } }, { if = "n % 7 == 0", end = "won" }]'
    assert Proof(tale("G@", more="[vars]\nn = 0", giver=counter), most=3).verdict == "unknown"
    levelled = Proof(
        tale("G@", giver='mark = "G", script = [{ if = "self.level < 9", end = "won" }]')
    )
    assert levelled.verdict == "unknown" and "levels" in "".join(levelled.doubts.values())


def test_past_a_limit_nothing_is_called_unreached():
    counter = 'mark = "G", script = [{ set = { n = "n + 1" } }, { if = "n == 7", end = "won" }]'
    proof = Proof(tale("G@", more="[vars]\nn = 0", giver=counter), most=3)
    assert proof.graph.limit and not any(proof.unreached.values())


def test_a_potion_that_may_be_drunk_is_a_doubt():
    more = '[start]\nitems = ["potion"]'
    sick = 'mark = "G", script = [{ if = "has.potion > 0", end = "won" }]'
    assert Proof(tale("G@", more=more, giver=sick)).verdict == "unknown"
    assert Proof(tale("G@>", more=more, giver=sick, out=EXIT)).verdict == "sound"


def test_what_no_play_reaches():
    talk = """mark = "G", script = [
        { give = "key", once = true },
        { if = "has.key > 1", quest = "q" },
        { ask = "?", choices = [{ label = "a", if = "never" }, { label = "b" }] },
    ]"""
    more = KEY + '[vars]\nnever = false\n[quests.q]\nname = "Q"\nstages.a = "A"\n'
    more += '[endings.bad]\noutcome = "lost"\ntitle = "Bad"\n'
    more += '[start]\nmap = "room"\n[maps.attic]\nname = "A"\ntiles = "@"'
    game = tale(
        "G@>#x", more=more, giver=talk, out=EXIT, far='mark = "x", script = [{ end = "bad" }]'
    )
    things = "maps.room.things"
    assert Proof(game).unreached == {
        "endings": ["bad"],
        "maps": ["attic"],
        "things": [f"{things}.far"],
        "choices": [f"{things}.giver.script.2.choices.0"],
        "steps": [f"{things}.giver.script.1", f"{things}.far.script.0"],
        "quests": ["q"],
    }


def test_the_command_names_the_line_and_its_walks_replay(tmp_path):
    text = room(
        "G@D>",
        "#D##",
        more=KEY,
        giver='mark = "G", script = [{ give = "key", once = true }]',
        door=DOOR,
        out=EXIT,
    )
    (tmp_path / "pack.toml").write_text('format = 2\nid = "a"\ngame = "tale"')
    (tmp_path / "a.toml").write_text(text.replace('"Room"', '"<b>Room"'))
    page, walks = tmp_path / "proof.html", tmp_path / "walks"
    flags = ["--json", "--report", str(page), "--recordings", str(walks)]
    result = CliRunner().invoke(command_line, ["prove", str(tmp_path), *flags])
    found = json.loads(result.stdout)
    line = next(at for at, it in enumerate(text.split("\n"), 1) if it.startswith("door ="))
    assert (result.exit_code, found["verdict"]) == (1, "stuck")
    assert f"a.toml:{line}:" in found["stuck"][0]["why"] and found["stuck"][0]["commands"] == [
        "west",
        "south",
    ]
    assert found["endings"] == {"won": ["west", "east", "east", "east"]}
    assert "&lt;b&gt;Room" in page.read_text(encoding="utf-8") and len(found["recordings"]) == 2
    checked = CliRunner().invoke(command_line, ["check", str(tmp_path)])
    assert checked.exit_code == 1 and f"a.toml:{line}:" in checked.stdout
