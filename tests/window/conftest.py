import pytest
from window_player import Player, controller_with

from fivegates.kernel.game import Game


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Runs that are started from a title screen get a fixed seed."""
    start = Game.start
    monkeypatch.setattr(
        Game, "start", lambda game, seed=None, **options: start(game, seed or 1, **options)
    )


@pytest.fixture
def sit_down():
    """Opens a window on the launcher, or on a run, with a player in front of it."""
    players = []

    def sit_down(run=None, kind=Player, **settings):
        controller = controller_with(**settings)
        if run:
            controller.open_run(run)
        else:
            controller.open_launcher()
        players.append(kind(controller))
        return players[-1]

    yield sit_down
    for player in players:
        player.window.close()
