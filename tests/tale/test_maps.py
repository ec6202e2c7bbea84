import json

import pytest
from playing import packed, refused
from tale.tales import played, room, tale

import fivegates
from fivegates.authoring.carry_over import carry_over
from fivegates.kernel.errors import BadFile, BadUsage

SAYS = 'script = [{ say = "Hello." }]'


def spots(run):
    return {it.id.removeprefix("thing "): (it.x, it.y) for it in run.view().figures}


def test_walking_into_and_onto_things():
    run = tale(
        "@s",
        "Rx",
        sign=f'mark = "s", solid = false, {SAYS}',
        rock='mark = "R"',
        hole='mark = "x", solid = false',
    ).start(0)
    assert run.commands()[:1] == ["east"] and "Rock is in the way" in refused(run, "south")
    assert "no way north" in refused(run, "north") and "hole" not in spots(run)
    assert played(run, "east").view().text == ("Hello.",) and run.scene.at == (2, 1)


def test_a_mark_on_many_tiles_is_a_thing_on_each():
    run = tale(
        "@cc", coin='mark = "c", solid = false, script = [{ done = true }, { gold = 1 }]'
    ).start(0)
    played(run, "east", "west", "east")
    assert run.scene.leader(run).stats["gold"] == 1 and set(spots(run)) == {"coin 2", "hero"}


def test_a_warp_runs_the_maps_script_and_maps_remember():
    cellar = """[maps.cellar]
    name = "Cellar"
    tiles = "<."
    script = [{ gold = 1 }]
    things.up = { mark = "<", solid = false, script = [{ warp = "room" }] }
    [start]
    map = "room\""""
    down = 'mark = ">", script = [{ look = "door_open" }, { warp = "cellar", at = "up" }]'
    run = played(tale("@>", more=cellar, down=down).start(0), "east")
    assert (run.view().title, run.scene.leader(run).stats["gold"]) == ("Cellar", 1)
    assert played(run, "east", "west").view().figures[0].look == "door_open"


def test_a_crate_is_pushed_until_it_is_stopped():
    push = 'mark = "C", script = [{ move = "this", by = ["ahead"] },'
    push += '{ if = "on.crate.plate", gold = 1 }]'
    run = tale("@C.p", crate=push, plate='mark = "p", solid = false').start(0)
    played(run, "east", "east", "east", "east", "east")
    assert (spots(run)["crate"], run.scene.leader(run).stats["gold"]) == ((4, 1), 2)


def test_a_wanderer_stays_in_range_out_of_narrow_ways_whatever_the_seed():
    game, seen = tale("....#..", ".d.....", "....#.@", dog='mark = "d", wander = 9'), []
    for seed in (0, 1):
        run = game.start(seed)
        seen.append([spots(played(run, "wait"))["dog"] for _ in range(200)])
    assert seen[0] == seen[1] and len(set(seen[0])) > 5 and max(seen[0])[0] <= 4


def test_a_patrol_goes_round_and_waits_for_the_party():
    run = tale("g..", "..@", guard='mark = "g", patrol = ["east", "east", "west", "west"]').start(0)
    walked = [spots(played(run, it))["guard"] for it in ("north", "wait", "south", "wait", "wait")]
    assert walked == [(2, 1), (2, 1), (3, 1), (2, 1), (1, 1)]


def test_go_walks_round_what_it_sees_and_stops_at_what_it_does_not():
    things = {
        "elder": f'mark = "E", {SAYS}',
        "pit": 'mark = "p", solid = false, script = [{ end = "won" }]',
    }
    run = tale("@p.E", "....", **things).start(0)
    assert played(run, "travel").commands() == ["go pit", "go elder", "back"]
    assert played(run, "go elder").view().text == ("Hello.",) and len(run.stills) == 4
    things["pit"] += ", hidden = true"
    assert played(tale("@p.E", "....", **things).start(0), "go 3 1").outcome == "won"


def test_a_cutscene_is_played_at_once_and_leaves_stills():
    script = (
        """[{ move = "this", to = "post" }, { fade = "out" }, { camera = "post" }, { wait = 70 }]"""
    )
    run = tale(
        "@E..p", elder=f'mark = "E", script = {script}', post='mark = "p", solid = false'
    ).start(0)
    views = [run.scene_view(it.scene) for it in played(run, "east").stills]
    assert [it.figures[0].x for it in views] == [3, 4, 5, 5, 5, 5]
    assert (views[-1].stage.dark, views[-1].stage.camera, run.stills[-1].milliseconds) == (
        True,
        (5, 1),
        70,
    )
    assert (run.view().stage.dark, run.view().stage.camera) == (False, (1, 1))
    assert played(run, "east").stills == []


def test_starting_anywhere():
    more = '[vars]\nOpen = false\nn = 0\n[start]\nscript = [{ say = "Once." }]'
    game = tale("@..E", more=more, elder=f'mark = "E", {SAYS}')
    run = game.start(0, at="room:elder", vars="Open,n=-3", give="potion=2,sword", level=4)
    hero = run.scene.leader(run)
    assert (run.scene.at, run.scene.vars, run.scene.frames) == ((3, 1), {"Open": True, "n": -3}, [])
    assert (hero.level, hero.items.count("potion"), "sword" in hero.gear.values()) == (4, 2, True)
    for wrong in (
        {"at": "rom"},
        {"at": "room:eldr"},
        {"vars": "m=1"},
        {"vars": "n=x"},
        {"give": "x"},
    ):
        with pytest.raises(BadUsage):
            game.start(0, **wrong)


def test_an_edit_is_taken_up_where_the_party_stands():
    def made(*rows, script):
        return packed(
            "tale", room(*rows, more="[vars]\nn = 0", elder=f'mark = "E", script = [{script}]')
        )

    two = '{ set = { n = 1 } }, { say = "One." }, { say = "Two." }'
    run = played(made("@..E", script=two).start(0), "east", "east", "east", "next")
    kept, how = carry_over(run, made("@#.E", script=two.replace("Two", "Deux")))
    assert (how, kept.view().text, kept.scene.at) == ("reloaded", ("Deux.",), (3, 1))
    kept, how = carry_over(run, made("@.#E", script='{ say = "Only." }'))
    assert (how, kept.scene.frames, kept.scene.at, kept.scene.vars) == (
        "reloaded",
        [],
        (2, 1),
        {"n": 1},
    )


@pytest.mark.parametrize(
    ("rows", "thing", "fault"),
    [
        (["@X"], 'mark = "E"', "row 2: 'X' is unknown"),
        (["@."], 'mark = "E"', "elder.mark: 'E' is not on the map"),
        ([".E"], 'mark = "E"', "has no `@`"),
        (["@."], "solid = true", "needs a `mark`"),
        (["@E."], 'mark = "E", patrol = ["east"]', "must end where it began"),
        (["@E"], 'mark = "E", patrol = ["east", "west"]', "walks into a wall"),
    ],
)
def test_faults_are_named(rows, thing, fault):
    with pytest.raises(BadFile) as caught:
        tale(*rows, elder=thing)
    assert fault in str(caught.value)


def test_a_tiled_maps_objects_become_things_and_places(tmp_path):
    def box(number, name, x):
        return {"id": number, "name": name, "x": 16 * x, "y": 0, "width": 16, "height": 16}

    walls = {"type": "objectgroup", "name": "walls", "objects": [box(1, "", 2), box(2, "", 4)]}
    named = {
        "type": "objectgroup",
        "name": "things",
        "objects": [box(3, "Start", 1), box(4, "Old Door", 2)],
    }
    size = {"width": 5, "height": 1, "tilewidth": 16, "tileheight": 16}
    tiled = {
        "type": "map",
        "orientation": "orthogonal",
        **size,
        "tilesets": [],
        "layers": [walls, named],
    }
    (tmp_path / "hall.tmj").write_text(json.dumps(tiled))
    (tmp_path / "pack.toml").write_text('format = 2\nid = "a"\ngame = "tale"')
    (tmp_path / "hall.toml").write_text('[maps.hall]\nname = "Hall"\ntiles = "hall.tmj"')
    assert fivegates.load(tmp_path).start(0).view().stage.rows == ("..#.#",)
    (tmp_path / "things.toml").write_text("maps.hall.things.old_door.script = [{ done = true }]")
    run = fivegates.load(tmp_path).start(0)
    assert spots(run) == {"old_door": (2, 0), "hero": (1, 0)}
    assert played(run, "east", "east", "east").scene.at == (3, 0)


def test_a_save_in_the_opening_keeps_the_first_maps_script_for_after_it():
    more = 'start.script = [{ say = "First." }]\nmaps.room.script = [{ say = "Second." }]'
    game = packed("tale", room("@."), more)
    run = game.restore(game.start(0).snapshot())
    assert played(run, "next").view().text == ("Second.",)


def test_a_companion_is_seen_behind_the_leader_before_any_step():
    more = 'start = { party = ["hero", "tam"], facing = "east" }\n'
    more += 'companions.tam = { name = "Tam", kind = "mage", look = "witch" }'
    figures = tale(".@.", more=more).start(0).view().figures
    assert {it.id: it.x for it in figures} == {"hero": 2, "tam": 1}


def test_an_object_outside_its_map_is_a_fault():
    with pytest.raises(fivegates.BadFile, match="its object lies outside the map"):
        packed("tale", room("@.", well=""), "maps.room.objects.well.cells = [[40, 40]]")


def test_a_thing_whose_id_is_a_look_is_drawn_unless_it_is_hidden():
    place = 'mark = "{}", solid = false'.format
    things = {"plate": place("p"), "spot": place("s"), "gate": place("g") + ", hidden = true"}
    figures = tale("@psg", **things).start(0).view().figures
    assert [it.look for it in figures] == ["plate", "hero"]


def test_an_exit_with_no_name_goes_by_where_it_leads():
    more = '[maps.cellar]\nname = "Cellar"\ntiles = "@."\n[start]\nmap = "room"'
    way = 'mark = "{}", solid = false, script = [{{ warp = "cellar" }}]'.format
    run = tale("w@>", more=more, down=way(">"), well=way("w")).start(0)
    assert [it.name for it in run.view().figures] == ["To Cellar", "Well", "Robin"]
    assert "To Cellar" in [it.label for it in played(run, "travel").view().menu.choices]
    assert played(run, "go cellar").scene.map == "cellar"


def test_go_tells_what_is_out_of_reach_from_what_is_unknown():
    things = {"chest": f'mark = "c", {SAYS}', "trap": f'mark = "t", hidden = true, {SAYS}'}
    run = tale("@t#c", **things).start(0)
    assert refused(run, "go chest") == refused(run, "go che") == "There is no way there."
    assert "Go where?" in refused(run, "go trap")
