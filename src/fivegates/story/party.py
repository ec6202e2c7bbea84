"""What befalls the party in any story: joining, gifts, experience and rest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from fivegates.kernel.run import Run
from fivegates.rules import gear
from fivegates.rules.actor import Actor, enlist
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.levels import gain_experience

if TYPE_CHECKING:
    from fivegates.story.content import Story


def recruit(run: Run, story: Story, key: str, level: int = 1) -> Actor:
    member = story.member(key)
    actor = enlist(run, member.at_level(run, key, member.name, story.classes[member.kind], level))
    for item in member.items:
        take_item(story, actor, item)
    return actor


def follow(run: Run, story: Story, companion: Actor, leader: Actor) -> None:
    companion.purse = leader.id
    if lent := story.member(companion.id).lends:
        leader.abilities.append(rulebook(run).path_of(lent))
        leader.gain(companion.id)


def take_item(story: Story, actor: Actor, key: str) -> None:
    """Puts gear on where that gives up nothing; any other change is the player's to make."""
    items = story.items
    if key in items.spells and key in actor.items:
        return
    actor.items.append(key)
    if key in items.weapons or key in items.armors:
        after = gear.wearing(items, actor.gear, key)
        if not gear.displaced(actor.gear, after) and after != actor.gear:
            gear.refit(actor, after)


def held(members: Iterable[Actor], key: str) -> int:
    return sum(
        it.items.count(key) + it.relics.count(key) + gear.worn(it.gear).count(key) for it in members
    )


def give_up(members: Iterable[Actor], key: str) -> bool:
    """Takes one away: a spare one if anybody has that."""
    members = list(members)
    for each in members:
        for place in (each.items, each.relics):
            if key in place:
                place.remove(key)
                return True
    for each in members:
        if key in gear.worn(each.gear):
            each.gear = gear.without(each.gear, key)
            return True
    return False


def teach(run: Run, story: Story, members: Iterable[Actor], experience: int) -> None:
    for each in members if experience else ():
        hero_class = story.classes[story.member(each.id).kind]
        gain_experience(run, each, experience, hero_class, story.levels)
