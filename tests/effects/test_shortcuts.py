"""What is skipped or kept to save time gives what working it out in full would."""

import pytest

import fivegates
from fivegates import catalog
from fivegates.lab.bots import bot_named
from fivegates.rules.actor import ActiveStatus, standing
from fivegates.rules.effects.triggers import profile_of
from fivegates.scenes.battle import risks
from fivegates.scenes.battle.scene import Battle
from fivegates.story.party import recruit

EDITIONS = {"first": catalog.load_edition(1, "campaign"), "second": fivegates.load("campaign")}


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_hero_who_is_left_alone_loses_nothing_when_the_round_is_played(edition):
    game, spared = EDITIONS[edition], 0
    for seed, relic in enumerate(game.content.relics):
        run = game.start(seed, practice="fields.field", relics=relic)
        journey, gate = run.stack[:2]
        friends = [recruit(run, game.content, key).id for key in [*game.content.companions][:2]]
        for party in (journey.party, gate.party, run.scene.heroes):
            party += friends
        bot = bot_named(game, "careless", str(seed))
        while run.outcome is None and run.steps < 30:
            if isinstance(battle := run.scene, Battle):
                heroes = standing(battle.sides(run)[0])
                alone = [it.id for it in heroes if risks.is_left_alone(battle, run, it)]
                assert not any(map(risks.losses(battle, run).get, alone)), (relic, run.steps)
                spared += len(alone)
            run.step(bot.choose(run))
    assert spared > 100


def test_a_profile_follows_what_is_changed_in_place():
    game = EDITIONS["second"]
    run = game.start(0)
    hero, book = run.stack[0].leader(run), game.rulebook
    relic = next(key for key, it in game.content.relics.items() if it.on)
    skill = next(key for key in book.tables.skills if key not in hero.learned)
    seen = [profile_of(run, hero)]
    for change in (
        lambda: hero.relics.append(relic),
        lambda: hero.gear.update(primary=next(iter(book.gear))),
        lambda: hero.statuses.append(ActiveStatus("ward")),
        lambda: hero.learned.update({skill: 1}),
        lambda: hero.abilities.append(f"relics.{relic}"),
    ):
        change()
        assert profile_of(run, hero) not in seen
        seen.append(profile_of(run, hero))
        assert profile_of(run, hero.twin()) is seen[-1]
