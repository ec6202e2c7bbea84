"""What each choice of the story costs and brings, in a line, and why one cannot be picked."""

from collections.abc import Iterator
from itertools import chain, takewhile

from fivegates.kernel.run import Run
from fivegates.rules.effects import wording
from fivegates.scenes.journey import verbs
from fivegates.scenes.journey.pages import Choice, path_of
from fivegates.scenes.journey.party import life_price, with_bounty
from fivegates.scenes.journey.prospects import Prospect, as_it_stands, deeds
from fivegates.scenes.journey.state import HUNDREDTHS, JourneyState
from fivegates.scenes.journey.twists import Twist
from fivegates.story.compiled import CompiledStep
from fivegates.story.verbs import Join, Take

_LINES = {"grow": "full_life", "reveal": "map"}


def barred(journey: JourneyState, run: Run, path: str, choice: Choice) -> str:
    """Why it cannot be picked now; empty if it can."""
    leader, cost = journey.leader(run), choice.cost
    if journey.gates < choice.gates:
        return choice.locked or run.text("journey.needs_gates", count=choice.gates - journey.gates)
    if choice.needs or choice.unless:
        holds = journey.telling(run).holds
        needed = (holds(f"{path}.needs.{at}") for at in range(len(choice.needs)))
        if not all(needed) or any(holds(f"{path}.unless.{at}") for at in range(len(choice.unless))):
            return choice.locked or run.text("journey.locked")
    if leader.stats.get("gold", 0) < cost.gold:
        return run.text("journey.needs_gold", gold=cost.gold, held=leader.stats.get("gold", 0))
    if life_price(leader, cost.life) >= leader.hp or cost.full_life >= leader.max_hp:
        return run.text("journey.needs_life")
    return ""


def stakes(journey: JourneyState, run: Run, path: str, choice: Choice) -> str:
    text, parts, cost = run.text, [], choice.cost
    prospect = as_it_stands(journey, run, path)
    prices = {"gold": -cost.gold, "life": -cost.life, "grow": -cost.full_life, "night": cost.night}
    paid = [_amount(journey, run, verb, it) for verb, it in prices.items() if it]
    before = list(takewhile(lambda it: not isinstance(it.step, verbs.Fight), prospect.sure))
    gains, losses = _told(journey, run, before)
    prizes, later_losses = _told(journey, run, prospect.sure[len(before) :])
    losses += later_losses
    if paid or losses:
        parts.append(text("stake.cost", what=", ".join([*paid, *losses])))
    if gains:
        parts.append(text("stake.gain", what=", ".join(gains)))
    for fight in fights(prospect)[:1]:
        parts.append(
            text("stake.fight", threat=journey.threat_at(run, fight, cost.night * HUNDREDTHS))
        )
    if prizes:
        parts.append(text("stake.prize", what=", ".join(prizes)))
    for gamble in prospect.gambles:
        won, lost = (", ".join(chain(*_told(journey, run, it))) for it in gamble[1:])
        if won or lost:
            nothing = text("stake.nothing")
            parts.append(
                text("stake.luck", luck=gamble.chance, what=won or nothing, loss=lost or nothing)
            )
    return " ".join(parts)


def fights(prospect: Prospect) -> list[str]:
    return [it.step.fight for it in prospect.hoped if isinstance(it.step, verbs.Fight)]


def fights_behind(journey: JourneyState, run: Run, node: str) -> Iterator[str]:
    """The encounters that a page's choices lead to, one page after another."""
    nodes, met = journey.adventure(run).story.nodes, [node]
    for key in met:
        for word in nodes[key].choices:
            prospect = as_it_stands(journey, run, path_of(key, word))
            yield from fights(prospect)
            pages = (it.step for it in prospect.sure if isinstance(it.step, verbs.Page))
            met += (it.page for it in pages if it.page not in met)


def twists_behind(journey: JourneyState, run: Run, node: str) -> list[Twist]:
    """Those drawn for the place come before those that every world has."""
    twists = dict[str, Twist]()
    for fight in fights_behind(journey, run, node) if journey.twists else ():
        twists |= {key: it for key, it in journey.twists_at(run, fight).items() if it.at}
    return sorted(twists.values(), key=lambda it: not it.pool)


def twists_told(run: Run, twists: list[Twist]) -> list[str]:
    return [
        run.text(
            "journey.twist_threat" if it.threat else "journey.twist",
            twist=it.name,
            about=it.about,
            threat=f"{it.threat:+}",
        )
        for it in twists
    ]


def minutes(journey: JourneyState, run: Run, hundredths: int) -> int:
    return hundredths * 60 // HUNDREDTHS // journey.adventure(run).threat.night_per_hour


def _told(
    journey: JourneyState, run: Run, lines: list[CompiledStep]
) -> tuple[list[str], list[str]]:
    """The gains and the losses."""
    told: tuple[list[str], list[str]] = [], []
    for verb, number, line in deeds(journey, run, lines):
        is_loss = number > 0 if verb in ("night", "damage") else number < 0 or verb == "take"
        told[is_loss].extend(_words(journey, run, verb, number, line))
    return told


def _words(
    journey: JourneyState, run: Run, verb: str, number: int, line: CompiledStep
) -> Iterator[str]:
    adventure, step = journey.adventure(run), line.step
    if isinstance(step, Join):
        friend = adventure.companions[step.join]
        yield run.text("stake.companion", name=friend.name, about=friend.about.rstrip("."))
    elif isinstance(step, verbs.Relic):
        relic = adventure.relics[step.relic]
        yield run.text("stake.relic", name=relic.name, about=wording.about(run, relic).rstrip("."))
    elif isinstance(step, verbs.Give | Take):
        count = journey.telling(run, line).number("count")
        thing = adventure.carried(getattr(step, verb))
        name = thing.name if count == 1 else run.text("stake.many", name=thing.name, amount=count)
        about = thing.about.rstrip(".") if verb == "give" and thing.on else ""
        yield run.text("stake.relic", name=name, about=about) if about else name
    elif f"stake.{_LINES.get(verb, verb)}" in run.text.templates and verb != "fight":
        if words := _amount(journey, run, verb, number):
            yield words
    elif line.effect_step:
        yield wording.describe_gain(run, journey.telling(run).effect, line.effect_step)


def _amount(journey: JourneyState, run: Run, verb: str, number: int) -> str:
    if verb == "night":
        hundredths = max(number * HUNDREDTHS, -journey.night)
        change = journey.threat(run, hundredths) - journey.threat(run)
        line = "stake.night" if number > 0 else "stake.dawn"
        return run.text(line, amount=minutes(journey, run, abs(hundredths)), threat=f"{change:+}")
    if verb == "life" and number > 0:
        verb = "healing"
    elif verb == "life":
        number = life_price(journey.leader(run), -number)
    elif verb == "gold":
        number = with_bounty(journey, run, number)
    return run.text(f"stake.{_LINES.get(verb, verb)}", amount=abs(number))
