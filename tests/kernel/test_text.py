import pytest

from fivegates.kernel.events import Event
from fivegates.kernel.text import Text, fill


@pytest.mark.parametrize(("count", "told"), [(0, "0 rooms"), (1, "1 room"), (2, "2 rooms")])
def test_a_word_follows_its_number(count, told):
    assert fill("{n} {n|room|rooms}", {"n": count}) == told


@pytest.mark.parametrize(
    "template", ["{other}", "{name.upper}", "{name[0]}", "{name!r}", "{", "{}"]
)
def test_anything_but_a_known_placeholder_is_left_as_written(template):
    assert fill(template, {"name": "Ada"}) == template


def test_a_value_is_never_read_as_a_template():
    assert fill("{name}: {gold}", {"name": r"{gold}\1", "gold": 5}) == r"{gold}\1: 5"


def test_a_placeholder_may_be_named_key():
    assert Text({"press": "Press {key}."})("press", key="W") == "Press W."


def test_an_event_is_told_with_its_amount_and_values():
    text = Text({"hit": "{name} loses {amount}."})
    assert text.tell(Event("struck", "hit", amount=3, values={"name": "Ada"})) == "Ada loses 3."
    assert text.tell(Event("moved")) == ""
