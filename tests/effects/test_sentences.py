"""Steps and their conditions are told as sentences, with no rule syntax left in them."""

import re

import pytest
from playing import packed

import fivegates
from fivegates.rules.effects import wording
from fivegates.rules.effects.rulebook import rulebook


def told(steps):
    run = packed("campaign", f'[statuses.odd]\nname = "Odd"\nlook = "marked"\n{steps}').start(1)
    return wording.described(run, rulebook(run).status("odd"))


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (
            'on.turn_end = [{ heal = 2, if = "self.life * 2 <= self.max_life" }]',
            "Each turn, if it is at 50% life or less, regains 2 life.",
        ),
        (
            'on.taken = [{ damage = "blow.amount // 4", to = "other", if = "not other.has.burn" }]',
            "When struck, unless the attacker has Burn, "
            "deals the attacker damage equal to 25% of the damage dealt.",
        ),
        (
            'on.kill = [{ cure = "bleed" }, { cure = "burn" }, { mana = -3 }]',
            "On a kill, shakes off Bleed and Burn and loses 3 mana.",
        ),
        ("on.before_taken = [{ scale = 60 }]", "Against each blow, cuts the damage by 40%."),
    ],
)
def test_steps_are_told_in_a_sentence(steps, words):
    assert told(steps) == words


def test_no_skill_status_or_item_of_the_campaign_is_told_in_syntax():
    run = fivegates.load("campaign").start(1)
    book, items = rulebook(run), run.game.content.items.by_id.values()
    records = [*book.tables.skills.values(), *book.tables.statuses.values()]
    records += (it for it in (*items, *run.game.content.relics.values()) if it.has_effects)
    lines = [wording.described(run, book.of(it)) for it in records]
    assert sum(map(bool, lines)) > 50
    assert [it for it in lines if re.search(r"[<>=*/_{]|\w\.\w", it)] == []
