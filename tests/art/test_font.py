import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivegates.art import font

LATIN = [chr(code) for code in (*range(0x20, 0x7F), *range(0xA0, 0x180))]
SIGNS = "←↑→↓×÷−–—…·•‘’“”▶▲▼♥★✓≥≤"
TEXTS = st.text("aiW. \n猫é", max_size=60)


def inked_rows(char):
    return [y for y, row in enumerate(font.glyph(char)) if font.INK in row]


def test_latin_and_the_signs_have_glyphs_one_line_high():
    assert [char for char in (*LATIN, *SIGNS) if font.glyph(char) is None] == []
    for char in (*LATIN, *SIGNS):
        assert [len(row) for row in font.glyph(char)] == [font.width(char)] * font.LINE_HEIGHT
        assert char.isspace() or inked_rows(char)


def test_no_two_letters_or_digits_look_alike():
    chars = [char for char in LATIN if char.isalnum() and char != "Đ"]  # Đ and Ð share a shape.
    seen = {}
    assert [char for char in chars if seen.setdefault(font.glyph(char), char) != char] == []


def test_letters_keep_to_their_heights():
    assert inked_rows("H") == list(range(font.CAP_TOP, font.BASELINE))
    assert inked_rows("x") == list(range(font.BASELINE - 5, font.BASELINE))
    assert inked_rows("p")[-1] == font.LINE_HEIGHT - 1


def test_an_accent_leaves_its_letter_whole():
    assert font.glyph("É")[font.CAP_TOP :] == font.glyph("E")[font.CAP_TOP :]
    assert font.glyph("ç")[: font.BASELINE] == font.glyph("c")[: font.BASELINE]


def test_digits_share_one_width():
    assert len({font.width(digit) for digit in string.digits}) == 1


def test_other_scripts_are_measured_but_left_to_a_system_font():
    assert font.glyph("ж") is None
    assert font.width("ж") == font.FALLBACK_ADVANCE
    assert font.width("猫") == 2 * font.FALLBACK_ADVANCE
    assert font.width("e\u0301") == font.width("e")


@pytest.mark.parametrize(
    ("text", "widest", "lines"),
    [
        ("one two three", "one two", ["one two", "three"]),
        ("one\n\ntwo", "one two", ["one", "", "two"]),
        ("one   ", "one", ["one"]),
        ("12345", "12", ["12", "34", "5"]),
        ("猫猫猫", "猫猫", ["猫猫", "猫"]),
        ("ab", "", ["a", "b"]),
        ("", "one", [""]),
    ],
)
def test_wrap_breaks_at_spaces_where_it_can(text, widest, lines):
    assert font.wrap(text, font.width(widest)) == lines


@given(TEXTS, st.integers(14, 100))
def test_wrapped_lines_fit_and_lose_no_letters(text, room):
    lines = font.wrap(text, room)
    assert all(font.width(line) <= room for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_shorten_adds_an_ellipsis_only_when_it_cuts():
    assert font.shorten("Iron sword", font.width("Iron sword")) == "Iron sword"
    assert font.shorten("Iron sword", font.width("Iron …")) == "Iron…"


@given(TEXTS, st.integers(0, 100))
def test_shortened_text_fits(text, room):
    assert font.width(font.shorten(text, room)) <= room
