import pytest
from front.driving import playing

import fivegates

TUNES = {
    "keeps.keep": "keep",
    "fields.field": "field",
    "roads.road": "road",
    "deeps.deep": "deep",
    "vaults.vault": "vault",
    "vaults.dragon": "lair",
    "fields.dragon": "lair",
    "roads.dragon": "lair",
}


@pytest.mark.parametrize(("practice", "tune"), TUNES.items())
def test_a_gate_keeps_its_own_tune_through_its_scenes(practice, tune):
    game = fivegates.load("campaign")
    run, bot, heard = game.start(1, practice=practice), game.bot(), {}
    while not run.outcome and run.steps < 25 and run.scene.table != "":
        controller = playing(run.copy())
        heard[controller.screen().view.scene] = controller.screen().tune
        run.step(bot.choose(run))
    assert set(heard.values()) == {tune}
