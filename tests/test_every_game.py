"""The inherited suite, a check at a time, for every registered game."""

from pathlib import Path

import pytest

import fivegates
from fivegates import catalog
from fivegates.kit import check_game
from fivegates.kit.golden import check_golden
from fivegates.kit.suite import CHECKS
from fivegates.kit.trial import Trial
from fivegates.packs.resolve import check_own

GOLDEN = Path(__file__).parent / "golden"

pytestmark = pytest.mark.parametrize("game", fivegates.game_ids())


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_inherited(game, check):
    check(Trial(fivegates.load(game), {}, seeds=1, steps=1500))


def test_its_own_content_has_no_fault(game):
    check_own(catalog.blueprint(game))


def test_golden_playthrough(game):
    check_golden(Trial(fivegates.load(game), {}, seeds=1, steps=60_000), GOLDEN / f"{game}.txt")


@pytest.mark.sweep
def test_inherited_over_whole_runs(game):
    # Aimless bots neither win nor lose a tale, and the skilled one is done well within this.
    check_game(game, seeds=3, steps=2000 if game == "ferry" else 20_000)
