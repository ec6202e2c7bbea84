"""Whom each word for a target means."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects.fight import fight_of
from fivegates.rules.effects.rulebook import Effect

PICKED = ("ally", "foe", "fallen_ally")
"""The words that leave a player a choice."""


def at_foes(word: str) -> bool:
    return word.endswith(("foe", "foes"))


def candidates(run: Run, user: Actor, means: Effect, word: str) -> list[Actor]:
    """All in reach whom the word could mean."""
    if word == "self":
        return [user]
    fight = fight_of(run)
    side = fight.opponents(run, user) if at_foes(word) else fight.allies(run, user)
    if word == "first_foe":
        return side[:1]
    if word == "fallen_ally":
        side = [each for each in side if not each.hp and fight.can_rise(run, each)]
    elif word == "hurt_ally":
        side = [each for each in side if each is not user and 0 < each.hp < each.max_hp]
    else:
        side = [each for each in side if each.hp and not (word == "other_allies" and each is user)]
    return [each for each in side if each is user or fight.reaches(run, user, means, each)]


def chosen(run: Run, user: Actor, means: Effect, word: str, aimed: Actor | None) -> list[Actor]:
    """Those whom the word means. Where it leaves a choice, that is `aimed` or else the first."""
    found = candidates(run, user, means, word)
    if len(found) < 2 or word in ("allies", "foes", "other_allies"):
        return found
    if word.startswith("random_"):
        return [run.dice.pick(found)]
    if word == "weakest_foe":
        return [min(found, key=lambda each: each.hp)]
    if word == "hurt_ally":
        return [max(found, key=lambda each: each.max_hp - each.hp)]
    return [next((each for each in found if each is aimed), found[0])]
