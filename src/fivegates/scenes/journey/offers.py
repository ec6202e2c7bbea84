"""Picking one of a few: a relic to carry, or a technique to learn or improve."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, add_gold
from fivegates.rules.effects import wording
from fivegates.rules.effects.rulebook import rulebook
from fivegates.scenes.journey import party
from fivegates.scenes.journey.state import JourneyState


def commands(journey: JourneyState, run: Run) -> list[str]:
    if journey.overloaded(run):
        return [f"drop {key}" for key in journey.relics(run)]
    verb, keys = ("learn", journey.lessons[0]) if journey.lessons else ("take", journey.offers[0])
    skips = journey.adventure(run).skipping is not None
    return [*(f"{verb} {key}" for key in keys), *["skip"] * skips]


def pick(journey: JourneyState, run: Run, command: str) -> None:
    if command not in commands(journey, run):
        line = "drop" if journey.overloaded(run) else "learn" if journey.lessons else "pick"
        raise run.refusal(f"journey.{line}_first")
    verb, _, key = command.partition(" ")
    if verb == "drop":
        party.drop_relic(journey, run, key)
        return
    (journey.lessons or journey.offers).pop(0)
    if verb == "take":
        party.take_relic(journey, run, key)
    elif verb == "learn":
        learn(journey, run, key)
    elif gold := add_gold(run, journey.leader(run), journey.adventure(run).skipping or 0):
        run.tell("gained", "story.gold", journey.party[0], amount=gold)


def on_offer(journey: JourneyState, run: Run) -> list[str]:
    """The content paths of what is to be picked from now."""
    if journey.shopper is not None:
        site = journey.sites[journey.site or 0]
        return [*site.stock, *(f"relics.{key}" for key in site.relics)]
    if journey.lessons:
        return [f"skills.{key}" for key in journey.lessons[0]]
    return [f"relics.{key}" for offer in journey.offers[:1] for key in offer]


def unheld_relics(journey: JourneyState, run: Run) -> list[str]:
    spoken_for = journey.relics(run) + [key for offer in journey.offers for key in offer]
    relics = journey.adventure(run).relics
    return [key for key, relic in relics.items() if relic.drawn and key not in spoken_for]


def offer_relics(journey: JourneyState, run: Run, count: int) -> None:
    if left := unheld_relics(journey, run):
        journey.offers.append(run.dice.shuffled(left)[:count])


def improvable(journey: JourneyState, run: Run) -> list[str]:
    highest = journey.adventure(run).highest_rank
    return [key for key, rank in journey.leader(run).learned.items() if rank < highest]


def offer_techniques(journey: JourneyState, run: Run, count: int) -> None:
    """New ones, drawn by the dice, and then each known one that can be improved.

    A lesson that only improves still teaches one, where there is nothing to improve.
    """
    leader, known = journey.leader(run), improvable(journey, run)
    own = journey.adventure(run).heroes[leader.id].techniques
    new = run.dice.shuffled([key for key in own if key not in leader.learned])
    if offered := [*new[:count], *known] or new[:1]:
        journey.lessons.append(offered)


def improved(leader: Actor, key: str) -> Actor:
    """The leader as they would be with a technique learned, or one rank better."""
    after = leader.twin()
    after.learned = leader.learned | {key: leader.learned.get(key, 0) + 1}
    return after


def technique_words(run: Run, user: Actor, key: str) -> str:
    effect = rulebook(run).effect(f"skills.{key}")
    price = wording.price(run, effect)
    cost = run.text("journey.technique_cost", price=price) if price else ""
    return f"{wording.explained(run, effect, user)} {cost}".strip()


def learn(journey: JourneyState, run: Run, key: str) -> None:
    leader = journey.leader(run)
    if leader.learned.get(key, 0) < journey.adventure(run).highest_rank:
        leader.learned = improved(leader, key).learned
        run.count(f"technique {key}")
        line = "journey.improved" if leader.learned[key] > 1 else "journey.learned"
        skill = rulebook(run).tables.skills[key].name
        run.tell("gained", line, leader.id, name=leader.name, skill=skill)
