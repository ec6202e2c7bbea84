import blessed
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivegates.front.terminal.keyboard import Key, Keyboard, KittyFlags, Mouse

TERMINAL = blessed.Terminal(kind="xterm-256color", force_styling=None)


@pytest.mark.parametrize(
    ("sent", "names"),
    [
        ("aZ? é猫", ["a", "Z", "?", "space", "é", "猫"]),
        ("\r\t\x7f\x08\x1b", ["enter", "tab", "backspace", "backspace", "escape"]),
        ("\r\n", ["enter"]),
        ("\x1b[A\x1bOB\x1b[1;2C\x1b[1;129D", ["up", "down", "right", "left"]),
        ("\x1b[5~\x1b[6~\x1b[H\x1b[F\x1b[3~", ["pageup", "pagedown", "home", "end", "delete"]),
        ("\x1bOP\x1b[24~", ["f1", "f12"]),
        ("\x1b\x1b[A", ["escape", "up"]),
        ("\x1b[47:63;2;63u\x1b[13u\x1b[27u\x1b[32;;32u", ["?", "enter", "escape", "space"]),
        ("\x1b[57414u\x1b[57417u\x1b[57400;129;49u", ["enter", "left", "1"]),
    ],
)
def test_keys_get_the_names_that_themes_bind(sent, names):
    assert Keyboard(TERMINAL).read(sent) == [Key(name) for name in names]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[I", "\x1b[?62;4c", "\x1bP>|term 1\x1b\\", "\x1b[57441;2u", "\x01", "\x1b[113;3u"],
)
def test_reports_and_chords_are_not_typed(sent):
    assert Keyboard(TERMINAL).read(sent) == []


def test_a_release_names_what_was_pressed_and_repeats_are_left_out():
    sent = "\x1b[47:63;2;63u\x1b[47:63;2:2;63u\x1b[47;1:3u"
    assert Keyboard(TERMINAL).read(sent) == [Key("?"), Key("?", down=False)]


def test_losing_focus_lets_go_of_held_keys():
    assert Keyboard(TERMINAL).read("\x1b[A\x1b[O") == [Key("up"), Key("up", down=False), "blur"]


def test_the_mouse_clicks_moves_and_scrolls():
    sent = "\x1b[<0;300;5M\x1b[<0;300;5m\x1b[<2;1;1M\x1b[<35;2;3M\x1b[<64;1;1M\x1b[Ma!!"
    expected = [("click", 299, 4), ("move", 1, 2), ("up", 0, 0), ("down", 0, 0)]
    assert Keyboard(TERMINAL).read(sent) == [Mouse(*each) for each in expected]


def test_a_sequence_split_by_a_slow_link_is_joined():
    keyboard = Keyboard(TERMINAL)
    assert keyboard.read("a\x1b[?3") == [Key("a")]
    assert keyboard.read("1u") == [KittyFlags(31)]


@given(st.lists(st.sampled_from([*"\x1b[O<?;:0129uM~Aé\0", "\x1b[", "9" * 30]), max_size=12))
def test_any_input_gives_only_keys_with_a_printable_name(pieces):
    keys = [each for each in Keyboard(TERMINAL).read("".join(pieces)) if isinstance(each, Key)]
    assert all(key.name and key.name.isprintable() for key in keys)
