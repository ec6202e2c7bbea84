"""Places that shut a road on a drawn map."""

import pytest
from packs.making import faults_of, write_pack
from playing import refused, told

import fivegates
from fivegates.authoring.oversights import oversights

ADVENTURE = '''
[world]
map = """
{map}
"""

[places]
remove = ["*"]
door = {{ name = "Door", look = "tower", mark = "D", node = "door", kind = "{kind}" }}
hut = {{ name = "Hut", look = "camp", mark = "K", node = "hut" }}
home = {{ name = "Home", look = "camp", mark = "H", node = "home", kind = "landmark" }}

[story]
start = "opening"
nodes.remove = ["*"]

[story.nodes.opening]
title = "Dusk"
card = "night"
text = "Time to go home."
choices.go = {{ label = "Go", outcome = "done" }}

[story.nodes.door]
title = "Door"
card = "night"
text = "It is shut."
choices.open = {{ label = "Open", {opening} }}
choices.later = {{ label = "Later", outcome = "leave" }}

[story.nodes.hut]
title = "Hut"
card = "night"
text = "A key hangs here."
choices.take = {{ label = "Take it", outcome = "done", do = [{{ set = {{ key = true }} }}] }}

[story.nodes.home]
title = "Home"
card = "night"
text = "At last."
choices.rest = {{ label = "Go in", outcome = "done", do = [{{ end = "won" }}] }}

[vars]
key = false
'''
LOCK = 'outcome = "done", needs = ["key"]'


@pytest.fixture
def pack(tmp_path):
    def written(drawing="K.@D.H", kind="barrier", opening=LOCK):
        content = ADVENTURE.format(map=drawing, kind=kind, opening=opening)
        return write_pack(tmp_path, {"a.toml": content}, "campaign")

    return written


def played(folder, *commands):
    run = fivegates.load(folder).start(1)
    for command in ("go", *commands):
        run.step(command)
    return run


def test_a_shut_barrier_turns_the_party_back(pack):
    run = played(pack(), "east", "later")
    assert run.scene.at == (2, 0)
    assert "no way past" in told(run)
    assert "no way" in refused(run, "go home")
    assert run.game.restore(run.snapshot()).digest() == run.digest()


def test_an_opened_barrier_is_walked_through(pack):
    run = played(pack(), "go hut", "take", "go door", "open", "go home", "rest")
    assert run.outcome == "won"


def test_travel_goes_round_a_barrier_however_far_that_is(pack):
    drawing = "\n".join(["K@DH", *["^.^."] * 6, "^..."])
    run = played(pack(drawing), "go home", "rest")
    assert (run.outcome, run.stats["moves"]) == ("won", 16)


@pytest.mark.parametrize("bot", ["careless", "skilled", "farmer"])
@pytest.mark.parametrize("opening", [LOCK, 'outcome = "done", cost = { life = 10 }'])
def test_bots_open_barriers(pack, bot, opening):
    game = fivegates.load(pack("K......@D.H", opening=opening))
    run, player = game.start(1), game.bot(bot, 1)
    while not run.outcome and run.steps < 60:
        run.step(player.choose(run))
    assert run.outcome == "won"


def test_a_locked_place_of_an_older_pack_still_lets_the_party_by_and_check_says_so(pack):
    folder = pack(kind="site")
    assert played(folder, "east", "later", "east").scene.at == (4, 0)
    [warning] = oversights(fivegates.load(folder))
    assert "walked through to 'home'" in warning.message


@pytest.mark.parametrize("how", [{}, {"kind": "site", "drawing": "K.@D.H\n......"}])
def test_no_warning_for_a_barrier_or_where_there_is_a_way_round(pack, how):
    assert oversights(fivegates.load(pack(**how))) == []


@pytest.mark.parametrize(
    ("how", "complaint"),
    [
        ({"drawing": "@DK.H"}, "'key' cannot always be had"),
        ({"opening": 'outcome = "leave"'}, "opens this barrier"),
    ],
)
def test_a_barrier_that_can_never_be_opened_is_refused(pack, how, complaint):
    assert complaint in faults_of(pack(**how))[0]


def test_a_generated_world_has_no_barriers():
    with pytest.raises(fivegates.Error, match="needs a drawn"):
        fivegates.load("campaign", tweaks={"places.lair.kind": "barrier"})
