"""Coin Cat can be won from plain mode's words alone."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from fivegates.kernel.view import WAYS

PLACED = re.compile(r"^([\w ]+): ((?:\d+ (?:north|south|east|west)(?:, )?)+)", re.MULTILINE)
# How far each reaches from the tile that it is said to be on, across and down.
FOES = {"Rat": (0, 0), "Beetle": (0, 0), "Wisp": (0, 0), "Hound": (2, 1)}


def offset(legs):
    pairs = [(int(steps), WAYS[way]) for steps, way in re.findall(r"(\d+) (\w+)", legs)]
    return sum(n * way[0] for n, way in pairs), sum(n * way[1] for n, way in pairs)


def answer(page, trodden, last):
    """Claws what is ahead, braces when crowded, and otherwise walks warily to the goal."""
    seen = [(name, offset(legs)) for name, legs in PLACED.findall(page)]
    foes = [(*spot, *FOES[name]) for name, spot in seen if name in FOES]
    fx, fy = WAYS[re.search(r"(?:facing|running) (\w+)", page)[1]]

    def gap(dx, dy):
        return min((max(abs(x - dx) - w, abs(y - dy) - h) for x, y, w, h in foes), default=9)

    if gap(0, 0) <= 2 and "Brace ok" in page:
        return "brace"
    if gap(2 * fx, 2 * fy) == 0 or gap(fx, fy) == 0:
        return "stop" if "running" in page and last == "attack" else "attack"
    nearest = dict(reversed(seen))
    wanted = ["Hound", "basket"] if "not open yet" not in page else ["key", "coin"]
    if "locked" not in page:
        wanted.insert(0, "kennel door")
    x, y = next((nearest[name] for name in wanted if name in nearest), (0, 1))
    column, row = map(int, re.match(r"You are at (\d+) (\d+)", page).groups())
    trodden[column, row] += 1

    def cost(way):
        dx, dy = WAYS[way]
        danger = 8 * max(2 - gap(dx, dy), 0)
        return abs(x - dx) + abs(y - dy) + danger + trodden[column + dx, row + dy]

    return min((way for way in WAYS if re.search(rf"{way.title()}: \d", page)), key=cost)


def outcome(seed):
    command = [sys.executable, "-m", "fivegates", "play", "cat", "--ui", "plain", "--seed", seed]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1
    ) as game:
        game.stdin.write("\n" * 4)
        page, trodden, said = "", Counter(), ""
        for line in game.stdout:
            page += line
            if line.startswith(("You won", "You lost")):
                return line
            if line.startswith(("Coin ", "You have a key", "Hound takes")):
                trodden.clear()
            if line.startswith("You can type"):
                page = page[page.rindex("You are at") :]
                assert trodden.total() < 2000, page
                said = answer(page, trodden, said)
                game.stdin.write(said + "\n")
    return page


@pytest.mark.sweep
def test_a_listener_can_win_from_the_words_alone():
    assert [outcome(seed)[:7] for seed in "01"] == ["You won"] * 2
