"""What befalls the party on a journey: relics, rest, prices, and the score."""

from collections.abc import Iterable

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.rules import gear
from fivegates.rules.actor import Actor, add_gold, add_mana
from fivegates.rules.blows import heal
from fivegates.rules.effects import turns, wording
from fivegates.scenes.journey.pages import Price
from fivegates.scenes.journey.state import HUNDREDTHS, JourneyState
from fivegates.scenes.outcomes import Fought


def take_relic(journey: JourneyState, run: Run, key: str) -> None:
    relic, leader = journey.adventure(run).relics[key], journey.leader(run)
    if key not in leader.relics:
        leader.relics.append(key)
        leader.gain(key)
        run.count(f"relic {key}")
        about = wording.about(run, relic, leader)
        run.tell("gained", "journey.relic", leader.id, relic=relic.name, about=about)


def drop_relic(journey: JourneyState, run: Run, key: str) -> None:
    relic, leader = journey.adventure(run).relics[key], journey.leader(run)
    leader.relics.remove(key)
    leader.spent = [mark for mark in leader.spent if not mark.startswith(f"relics.{key}.")]
    run.tell("said", "journey.dropped", leader.id, relic=relic.name)


def restore(journey: JourneyState, run: Run, percent: int) -> None:
    for each in journey.members(run):
        add_mana(each, max(each.stats.get("max_mana", 0) * percent // 100, 1))
        if each.hp < each.max_hp:
            heal(run, each, max(each.max_hp * percent // 100, 1), "journey.healed")


def rest_percent(journey: JourneyState, run: Run) -> int:
    return min(max(journey.adventure(run).rest.life + journey.perk(run, "rest"), 1), 100)


def after_victory(journey: JourneyState, run: Run) -> None:
    turns.end_encounter(run, journey.members(run))
    journey.lift_twists(run)
    for each in journey.members(run):
        if not each.hp:
            share = max(each.max_hp * journey.adventure(run).rest.revival // 100, 1)
            heal(run, each, share, "journey.revived")
    if (mend := journey.perk(run, "mend")) > 0:
        restore(journey, run, mend)


def pass_night(journey: JourneyState, hundredths: int) -> None:
    journey.night = min(max(journey.night + hundredths, 0), LARGEST)


def life_price(leader: Actor, percent: int) -> int:
    return leader.max_hp * percent // 100


def hurt(run: Run, leader: Actor, percent: int) -> None:
    if life := min(life_price(leader, percent), leader.hp - 1):
        leader.hp -= life
        run.tell("struck", "journey.hurt", target=leader.id, amount=life, name=leader.name)


def pay(journey: JourneyState, run: Run, price: Price) -> None:
    leader = journey.leader(run)
    if gold := -add_gold(run, leader, -price.gold):
        run.tell("said", "story.paid", leader.id, amount=gold)
    hurt(run, leader, price.life)
    if full := min(price.full_life, leader.max_hp - 1):
        leader.max_hp -= full
        leader.hp = min(leader.hp, leader.max_hp)
        run.tell("said", "journey.withered", leader.id, amount=full, name=leader.name)
    pass_night(journey, price.night * HUNDREDTHS)


def with_bounty(journey: JourneyState, run: Run, gold: int) -> int:
    return gold if gold < 0 else max(gold * (100 + journey.perk(run, "bounty")) // 100, 0)


def summary(journey: JourneyState, run: Run, outcome: Outcome) -> Outcome:
    """Scores the journey, and adds the party's build to the outcome for the ending to tell."""
    adventure, leader, text = journey.adventure(run), journey.leader(run), run.text
    points, won = adventure.score, outcome.result == "won"
    earned = {
        "gates": journey.gates * points.gate,
        "relics": len(leader.relics) * points.relic,
        "gold": leader.stats.get("gold", 0),
        "speed": won and max(points.victory - journey.night // HUNDREDTHS, 0),
    }
    bonus = points.rung * (journey.rung - 1)
    run.score = sum(earned.values()) * (100 + bonus) // 100
    if won and not journey.practice and adventure.ladder:
        run.stats[f"won rung {journey.rung}"] = 1
    run.stats |= {
        "night": journey.night // HUNDREDTHS,
        "life_left": leader.hp * 100 // leader.max_hp,
    }

    def listed(names: Iterable[str]) -> str:
        return ", ".join(names) or text("stake.nothing")

    telling, counted = journey.telling(run), earned | {"rung": bonus}
    afterwords = (
        telling.words(it.text)
        for index, it in enumerate(adventure.epilogue)
        if won and not journey.practice and telling.holds(f"epilogue.{index}.when")
    )
    build: dict[str, Value] = {
        "epilogue": " ".join(afterwords),
        "reckoning": listed(text(f"score.{key}", amount=it) for key, it in counted.items() if it),
        "prize": int(isinstance(outcome, Fought) and outcome.prize),
        "name": leader.name,
        "level": leader.level,
        "gates": journey.gates,
        "party": listed(each.name for each in journey.members(run)),
        "cast": " ".join(each.look for each in journey.members(run)) if won else "",
        "gear": listed(adventure.items.by_id[key].name for key in gear.worn(leader.gear)),
        "relics": listed(adventure.relics[key].name for key in leader.relics),
    }
    return Outcome(outcome.result, outcome.values | build)
