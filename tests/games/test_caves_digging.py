import fivegates
from fivegates.kernel.dice import Dice
from fivegates.scenes.crawl import cave


def test_each_try_draws_one_wall_chance_and_a_thin_cave_is_made_again(monkeypatch):
    tries, attempt = [], cave.attempt

    def noted(dice, width, height, walls):
        floor = attempt(dice, width, height, walls)
        tries.append((round(walls / 256, 2), len(floor) / 3600))
        return floor

    monkeypatch.setattr(cave, "attempt", noted)
    dice, plan = Dice.seeded("walls"), fivegates.load("caves").content.digging
    kept = [len(cave.dig(dice, plan)) / 3600 for _ in range(200)]
    assert {chance for chance, _ in tries} == {percent / 100 for percent in range(41, 51)}
    assert kept == [fill for _, fill in tries if fill >= 0.3]
    assert len(tries) > len(kept)
