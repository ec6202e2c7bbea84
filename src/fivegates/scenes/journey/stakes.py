"""What each choice of the story costs and brings, in a line, and why one cannot be picked."""

from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.scenes.journey.party import gold_gained, life_price
from fivegates.scenes.journey.state import FINE, JourneyState
from fivegates.scenes.journey.story import Choice, Price, Reward


def barred(journey: JourneyState, run: Run, choice: Choice) -> str:
    """Why it cannot be picked now; empty if it can."""
    leader, flags, cost = journey.leader(run), set(journey.flags), choice.cost
    if journey.gates < choice.gates:
        return choice.locked or run.text("journey.needs_gates", count=choice.gates - journey.gates)
    if not flags.issuperset(choice.needs) or flags.intersection(choice.unless):
        return choice.locked or run.text("journey.locked")
    if leader.stats.get("gold", 0) < cost.gold:
        return run.text("journey.needs_gold", gold=cost.gold, held=leader.stats.get("gold", 0))
    if life_price(leader, cost) >= leader.hp or cost.full_life >= leader.max_hp:
        return run.text("journey.needs_life")
    return ""


def stakes(journey: JourneyState, run: Run, choice: Choice) -> str:
    text, parts = run.text, []
    if cost := ", ".join(_price(journey, run, choice.cost)):
        parts.append(text("stake.cost", what=cost))
    if choice.fight:
        parts.append(text("stake.fight", threat=journey.threat(run, choice.cost.night * FINE)))
    gain = ", ".join(_reward(journey, run, choice.gain))
    if choice.luck < 100:
        loss = ", ".join(_price(journey, run, choice.loss)) or text("stake.nothing")
        parts.append(text("stake.luck", luck=choice.luck, what=gain, loss=loss))
    elif gain:
        parts.append(text("stake.gain", what=gain))
    return " ".join(parts)


def minutes(journey: JourneyState, run: Run, hundredths: int) -> int:
    return hundredths * 60 // FINE // journey.adventure(run).threat.night_per_hour


def _price(journey: JourneyState, run: Run, price: Price) -> Iterator[str]:
    amounts = {
        "gold": price.gold,
        "life": life_price(journey.leader(run), price),
        "full_life": price.full_life,
    }
    yield from (run.text(f"stake.{name}", amount=it) for name, it in amounts.items() if it)
    if price.night:
        yield _night(journey, run, "stake.night", price.night * FINE)


def _night(journey: JourneyState, run: Run, line: str, hundredths: int) -> str:
    change = journey.threat(run, max(hundredths, -journey.night)) - journey.threat(run)
    return run.text(line, amount=minutes(journey, run, abs(hundredths)), threat=f"{change:+}")


def _reward(journey: JourneyState, run: Run, reward: Reward) -> Iterator[str]:
    adventure = journey.adventure(run)
    amounts = {
        "gold": gold_gained(journey, run, reward),
        "healing": reward.life,
        "full_life": reward.full_life,
        "strength": reward.strength,
        "experience": reward.experience,
        "relics": reward.relics,
        "map": int(reward.map),
    }
    if reward.companion:
        friend = adventure.companions[reward.companion]
        yield run.text("stake.companion", name=friend.name, about=friend.about.rstrip("."))
    if reward.relic:
        relic = adventure.relics[reward.relic]
        yield run.text("stake.relic", name=relic.name, about=relic.about.rstrip("."))
    if reward.night:
        yield _night(journey, run, "stake.dawn", -reward.night * FINE)
    yield from (adventure.items.by_id[key].name for key in reward.items)
    yield from (run.text(f"stake.{name}", amount=it) for name, it in amounts.items() if it)
