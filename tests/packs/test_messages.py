"""What an author is told: suggestions, lists of names, warnings and notices."""

import pytest
from click.testing import CliRunner
from packs.making import faults_of, write_pack
from playing import packed
from tale.tales import played, room

import fivegates
from fivegates.authoring.carry_over import carry_over
from fivegates.authoring.oversights import oversights
from fivegates.cli.check import check
from fivegates.cli.show import show
from fivegates.kernel.errors import nearest, suggestion

WASP = '[monsters.wasp]\nname = "Wasp"\nlook = "elder"\ndamage = 1\n'


def with_wasp(more):
    return packed(
        "tale", room("@E", more=WASP + more, e='mark = "E", script = [{ fight = ["wasp"] }]')
    )


@pytest.mark.parametrize(
    ("step", "warned"),
    [
        ('dealt = [{ chance = 60, inflict = "alight" }]', ["dealt.0.inflict"]),
        ("taken = [{ heal = 1 }, { damage = 2 }]", ["taken.1.damage"]),
        ('dealt = [{ inflict = "alight", to = "self" }]', []),
        ('dealt = [{ inflict = "alight", to = "other" }]', []),
        ('taken = [{ inflict = "ward" }]', []),
        ("before_taken = [{ add = -1 }]", []),
        ("turn_end = [{ damage = 1 }]", []),
    ],
)
def test_harm_that_falls_on_its_owner_unasked_is_warned_of(step, warned):
    found = oversights(with_wasp(f"life = 9\non.{step}"))
    assert [it.path for it in found] == [f"monsters.wasp.on.{it}" for it in warned]
    assert all('`to = "other"`' in it.message for it in found)


@pytest.mark.parametrize("game", fivegates.game_ids())
def test_no_built_in_game_is_warned_of(game):
    assert oversights(fivegates.load(game)) == []


def test_an_edit_that_the_fighters_in_play_miss_says_so():
    game = with_wasp("life = 30")
    fighting = played(game.start(0), "east")

    def after(run, more):
        kept, how = carry_over(run, with_wasp(more))
        return how, [it.max_hp for it in kept.shared.actors.values() if it.kind == "wasp"]

    assert after(fighting, "life = 50") == ("reloaded", [50])
    resumed = game.restore(fighting.snapshot())
    assert after(resumed, "life = 50") == ("fighters_kept", [30])
    assert after(resumed, "life = 30\n[vars]\nn = 0") == ("reloaded", [30])


@pytest.mark.parametrize(
    ("word", "names", "meant"),
    [
        ("hp", "name life", "life"),
        ("life", "name hp", "hp"),
        ("xp", "experience gold", "experience"),
        ("attack", "damage back", "damage"),
        ("class", "changes kind", "kind"),
        ("sya", "say ask", "say"),
        ("kex", "key map", "key"),
        ("inv", "inventory map", "inventory"),
        ("troll", "dungeon/troll elf", "dungeon/troll"),
        ("class", "changes name", None),
        ("hive", "river lair", None),
        ("leave", "travel", None),
        ("next", "west", None),
        ("monsters.wasp.zzz", "monsters.wasp.name monsters.wasp.life", None),
        ("monsters.wasp.hp", "monsters.wasp.on monsters.wasp.life", "monsters.wasp.life"),
    ],
)
def test_only_what_is_close_or_means_the_same_is_suggested(word, names, meant):
    assert nearest(word, names.split()) == meant


def test_the_valid_names_are_listed_or_else_the_command_that_lists_them(tmp_path):
    names = [f"n{number}" for number in range(41)]
    assert suggestion("x", names[:40], "ls") == f"Choose from: {', '.join(names[:40])}."
    assert suggestion("x", names, "ls") == "`ls` lists all 41."
    assert suggestion("x", names).endswith("n40.")
    theme = 'looks.a = { colour = "yellow", sprite = "zzz" }'
    sprite, colour = faults_of(write_pack(tmp_path, {"theme.toml": theme}))
    assert "`fivegates show GAME sprites` lists all" in sprite
    assert ", gold, " in colour


@pytest.mark.parametrize(
    ("path", "held"),
    [
        ("looks", "elder"),
        ("cards", "meadow"),
        ("sprites", "pictures/lair"),
        ("colours", "gold #f7c445 y"),
        ("theme.palette", "gold #f7c445 y"),
        ("sounds", "door"),
        ("theme.sounds", "door"),
        ("theme.music", "castle"),
    ],
)
def test_show_lists_the_names_of_art_and_sound(path, held):
    shown = CliRunner().invoke(show, ["tale", path]).stdout
    assert held in " ".join(shown.split())
    assert len(shown.splitlines()) < max(200, shown.count(",") // 2), "a long list is set in rows"


def test_bad_notes_are_all_named_and_hide_no_other_fault(tmp_path):
    files = {
        "a.toml": 'monsters.troll.look = "trolll"',
        "theme.toml": """music.hum = { step_ms = 99, voices = [{ notes = "H4 C4 C9 H4" }] }
            tunes.default = "hum"
            looks.troll.colour = "gren"
            looks.imp.shade = "dark"
            cards.won.figures = ["imp"]""",
    }
    look, notes, colour, shade = faults_of(write_pack(tmp_path, files))
    assert "'H4', 'C9' are not notes" in notes
    assert "'trolll'" in look and "'gren'" in colour and "imp.shade" in shade


@pytest.mark.parametrize(
    ("text", "waits"), [('hero.hits = "x"', True), ("[x", True), ('hero.look = "x"', False)]
)
def test_check_says_when_further_checks_wait(tmp_path, text, waits):
    failure = CliRunner().invoke(check, [str(write_pack(tmp_path, {"a.toml": text}))]).exception
    assert str(failure).endswith("Further checks wait until it is mended." if waits else "1 fault.")


def test_a_tale_with_no_maps_is_told_so_without_a_bot_or_seed(tmp_path):
    told = CliRunner().invoke(check, [str(write_pack(tmp_path, {}, "tale"))]).stdout
    assert "no maps yet" in told and "seen in play" not in told
