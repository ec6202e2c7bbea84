"""A letter on a printed map keeps its meaning."""

import re

from front.test_go import vault
from front.test_lines import transcript

from fivegates.front.letters import Letters
from fivegates.kernel.view import Figure, Map, View


def marks(letters, *names, legend="."):
    stage = Map("test", ("...",), dict.fromkeys(legend, "floor"), "", "me")
    figures = tuple(Figure(name, "gold", name) for name in names)
    return letters.of(View("test", "Test", stage, figures), stage)


def test_a_figure_keeps_its_letter_when_one_with_the_same_initial_has_gone():
    letters = Letters()
    before = marks(letters, "Strongbox", "Sentry")
    assert before["Sentry"] != before["Strongbox"] == "S"
    assert marks(letters, "Sentry")["Sentry"] == before["Sentry"]
    assert marks(letters, "Spider")["Spider"] not in before.values()


def test_no_letter_is_one_of_the_grounds():
    letters = Letters()
    assert marks(letters, "Rat")["Rat"] == "R"
    assert marks(letters, "Rat", legend=".R")["Rat"] == "r"


def test_plain_mode_remembers_them_from_one_drawing_to_the_next():
    run = vault()
    x, y = run.scene.tile
    run.scene.lying_coins[:] = [(x + 2, y)]
    told = transcript(run, "east 2", "map")
    assert len(re.findall(r", \S coin", told)) == 1
    first, second = re.findall(r", (\S) Clerk", told)
    assert first == second != "C"
