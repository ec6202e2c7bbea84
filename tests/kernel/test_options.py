import pytest

from fivegates.kernel.errors import BadUsage
from fivegates.kernel.options import Option, Pick, settle

PICKS = tuple(Pick(value, value.title()) for value in ("sword", "axe", "spear"))
OPTIONS = (
    Option("name", "Name", "text", "Ada"),
    Option("weapon", "Weapon", "choice", "axe", PICKS),
    Option("spares", "Spares", "list", "", PICKS, high=2),
    Option("hard", "Hard", "flag", False),
    Option("size", "Size", "number", 8, low=4, high=16),
)


def test_what_is_not_given_takes_its_default():
    defaults = {"name": "Ada", "weapon": "axe", "spares": "", "hard": False, "size": 8}
    assert settle(OPTIONS, {}) == defaults
    assert settle(OPTIONS, {" SIZE ": 5}) == defaults | {"size": 5}


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("name", "  Zoë {0} ", "Zoë {0}"),
        ("name", "x" * 24, "x" * 24),
        ("weapon", " SWORD ", "sword"),
        ("spares", "Axe, spear", "axe,spear"),
        ("spares", ["spear", "axe"], "spear,axe"),
        ("spares", "", ""),
        ("hard", True, True),
        ("hard", "Yes", True),
        ("hard", "off", False),
        ("size", " 16", 16),
        ("size", 4, 4),
    ],
)
def test_typed_and_passed_values_settle_and_stay_settled(name, given, value):
    settled = settle(OPTIONS, {name: given})
    assert (settled[name], type(settled[name])) == (value, type(value))
    assert settle(OPTIONS, settled) == settled


@pytest.mark.parametrize(
    ("name", "given", "complaint"),
    [
        ("wepon", "axe", "Did you mean 'weapon'"),
        ("name", " ", "cannot be empty"),
        ("name", "x" * 25, "24 characters fit"),
        ("name", "a\x1b[2J", "control character"),
        ("name", "a\udcff", "control character"),
        ("weapon", "sord", "Did you mean 'sword'"),
        ("spares", "axe axe", "twice"),
        ("spares", "axe spear sword", "at most 2"),
        ("hard", "maybe", "true or false"),
        ("size", 17, "nearest to 17 is 16"),
        ("size", "-3", "nearest to -3 is 4"),
        ("size", 4.5, "whole number from 4 to 16"),
        ("size", "²", "whole number from 4 to 16"),
    ],
)
def test_a_bad_value_is_refused_with_the_mend(name, given, complaint):
    with pytest.raises(BadUsage, match=complaint):
        settle(OPTIONS, {name: given})
