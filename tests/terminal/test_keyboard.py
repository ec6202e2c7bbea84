import blessed
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivegates.front.terminal.keyboard import Key, Keyboard, KittyFlags, Mouse, Paste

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
    assert [key[:2] for key in Keyboard(TERMINAL).read(sent)] == [(name, True) for name in names]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[I", "\x1b[?62;4c", "\x1bP>|term 1\x1b\\", "\x1b[57441;2u", "\x01", "\x1b[113;3u"],
)
def test_reports_and_chords_are_not_typed(sent):
    assert Keyboard(TERMINAL).read(sent) == []


def test_a_release_names_what_was_pressed_and_repeats_are_left_out():
    sent = "\x1b[47:63;2;63u\x1b[47:63;2:2;63u\x1b[47;1:3u"
    assert Keyboard(TERMINAL).read(sent) == [Key("?", down, "/", True) for down in (True, False)]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("\x1b[122::119;;122u", Key("z", place="w")),
        ("\x1b[39::119;;39u", Key("'", place="w")),
        ("\x1b[1094:1062:119;2;1062u", Key("Ц", place="w", shifted=True)),
        ("\x1b[38::49;;38u", Key("&", place="1")),
        ("\x1b[115;;115u", Key("s", place="s")),
    ],
)
def test_kittys_base_layout_key_is_the_place(sent, key):
    assert Keyboard(TERMINAL).read(sent) == [key]


@given(st.integers(0, 30))
def test_a_paste_is_one_input_wherever_it_is_split(cut):
    sent, keyboard = "a\x1b[200~w\r\x1b[Aq\x1b[201~b", Keyboard(TERMINAL)
    cut += cut == 2  # The device waits for what follows a lone Esc.
    inputs = keyboard.read(sent[:cut]) + keyboard.read(sent[cut:])
    assert inputs == [Key("a"), Paste("w\r\x1b[Aq"), Key("b")]


def test_a_huge_paste_is_cut_short_and_one_that_never_ends_is_given_up():
    keyboard = Keyboard(TERMINAL)
    assert keyboard.read("\x1b[200~" + "w" * 10**6 + "\x1b[201~") == [Paste("w" * 1000)]
    assert keyboard.read("\x1b[200~www") == []
    keyboard.give_up()
    assert keyboard.read("a") == [Key("a")]


@pytest.mark.parametrize("sent", ["\x1bq", "\x1b\r", "\x1b1", "\x17", "\x13", "\x1b[119;5u"])
def test_alt_and_control_with_a_key_are_neither_esc_nor_the_key(sent):
    assert Keyboard(TERMINAL).read(sent) == []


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
