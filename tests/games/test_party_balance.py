"""How often the skilled bot wins a battle. Run this file to print the table of the manual."""

import pytest

import fivegates
from fivegates.kernel.dice import Dice
from fivegates.rules.actor import enlist

LEVELS = (1, 10, 30, 60, 80)
SIZES = (1, 2, 3)


def kitted(run, key, level):
    """A fresh hero with the two-handed weapon, armour and three spells of their level."""
    party = run.game.content
    hero = party.hero(run, key, level)
    hero.gear = {
        "primary": f"weapon{2 * min(level, party.weapons.levels)}",
        "armor": f"armor{min(level, party.armors.levels)}",
    }
    newest = min(level, party.spells.levels)
    hero.items = [f"spell{number}" for number in range(max(newest - 2, 1), newest + 1)]
    return hero


def win_rate(game, level, size, battles):
    won = 0
    for number in range(battles):
        seed = f"{level}/{size}/{number}"
        team = Dice.seeded(f"team/{seed}").shuffled(list(game.content.heroes))[:size]
        run, bot = game.start(seed, team=team), game.bot("skilled", seed)
        for key in team:
            enlist(run, kitted(run, key, level))
        run.step("left")
        while "battles" not in run.stats:
            run.step(bot.choose(run))
        won += run.stats.get("victories", 0)
    return won / battles


@pytest.mark.sweep
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("level", LEVELS)
def test_the_skilled_bot_wins_70_to_97_percent_of_battles(level, size):
    assert 0.70 <= win_rate(fivegates.load("party"), level, size, 1000) <= 0.97


if __name__ == "__main__":
    party = fivegates.load("party")
    for level in LEVELS:
        rates = (f"{win_rate(party, level, size, 1000):.0%}" for size in SIZES)
        print(f"| {level} | {' | '.join(rates)} |")
