"""What befalls the party: joining, resting, paying, and being rewarded."""

from collections.abc import Iterable

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.rules import gear
from fivegates.rules.abilities import CHARGE, WARD
from fivegates.rules.actor import Actor, enlist
from fivegates.rules.blows import heal
from fivegates.rules.levels import gain_experience
from fivegates.scenes.journey.content import Adventure
from fivegates.scenes.journey.state import FINE, JourneyState
from fivegates.scenes.journey.story import Price, Reward


def recruit(run: Run, adventure: Adventure, key: str, level: int = 1) -> Actor:
    member = adventure.heroes.get(key) or adventure.companions[key]
    actor = enlist(run, member.actor(key, member.name, adventure.classes[member.kind], level))
    for item in member.items:
        take_item(adventure, actor, item)
    return actor


def take_item(adventure: Adventure, actor: Actor, key: str) -> None:
    """Puts gear on where that gives up nothing; any other change is the player's to make."""
    items = adventure.items
    if key in items.spells and key in actor.items:
        return
    actor.items.append(key)
    if key in items.weapons or key in items.armors:
        after = gear.wearing(items, actor.gear, key)
        if not gear.displaced(actor.gear, after) and after != actor.gear:
            gear.refit(items, actor, after)


def take_relic(journey: JourneyState, run: Run, key: str) -> None:
    if key not in journey.relics:
        relic, leader = journey.adventure(run).relics[key], journey.leader(run)
        journey.relics.append(key)
        leader.abilities += relic.abilities
        run.count(f"relic {key}")
        run.tell("gained", "journey.relic", leader.id, relic=relic.name, about=relic.about)


def drop_relic(journey: JourneyState, run: Run, key: str) -> None:
    relic, leader = journey.adventure(run).relics[key], journey.leader(run)
    journey.relics.remove(key)
    gear.withdraw(leader, relic.abilities)
    run.tell("said", "journey.dropped", leader.id, relic=relic.name)


def restore(journey: JourneyState, run: Run, percent: int) -> None:
    for each in journey.members(run):
        most = each.stats.get("max_mana", 0)
        each.stats["mana"] = min(each.stats.get("mana", 0) + max(most * percent // 100, 1), most)
        if each.hp < each.max_hp:
            heal(run, each, max(each.max_hp * percent // 100, 1), "journey.healed")


def rest_percent(journey: JourneyState, run: Run) -> int:
    return min(max(journey.adventure(run).rest.life + journey.perk(run, "rest"), 1), 100)


def after_victory(journey: JourneyState, run: Run) -> None:
    for each in journey.members(run):
        each.stats.pop(WARD, 0)
        each.stats.pop(CHARGE, 0)
        if not each.hp:
            share = max(each.max_hp * journey.adventure(run).rest.revival // 100, 1)
            heal(run, each, share, "journey.revived")
    if (mend := journey.perk(run, "mend")) > 0:
        restore(journey, run, mend)


def pass_night(journey: JourneyState, hundredths: int) -> None:
    journey.night = min(max(journey.night + hundredths, 0), LARGEST)


def life_price(leader: Actor, price: Price) -> int:
    return leader.max_hp * price.life // 100


def pay(journey: JourneyState, run: Run, price: Price) -> None:
    leader = journey.leader(run)
    if gold := min(price.gold, leader.stats.get("gold", 0)):
        leader.stats["gold"] -= gold
        run.tell("said", "journey.paid", leader.id, amount=gold)
    if life := min(life_price(leader, price), leader.hp - 1):
        leader.hp -= life
        run.tell("struck", "journey.hurt", target=leader.id, amount=life, name=leader.name)
    if full := min(price.full_life, leader.max_hp - 1):
        leader.max_hp -= full
        leader.hp = min(leader.hp, leader.max_hp)
        run.tell("said", "journey.withered", leader.id, amount=full, name=leader.name)
    pass_night(journey, price.night * FINE)


def gold_gained(journey: JourneyState, run: Run, reward: Reward) -> int:
    return max(reward.gold * (100 + journey.perk(run, "bounty")) // 100, 0)


def give(journey: JourneyState, run: Run, reward: Reward) -> None:
    adventure, leader = journey.adventure(run), journey.leader(run)

    def gained(line: str, amount: int = 0, **values: str) -> None:
        run.tell(
            "gained", f"journey.{line}", leader.id, "", amount, None, name=leader.name, **values
        )

    if reward.gate:
        journey.gates += 1
        run.count("gates")
        run.tell("said", "journey.gate", count=journey.gates, threat=journey.threat(run))
    if gold := gold_gained(journey, run, reward):
        leader.stats["gold"] = leader.stats.get("gold", 0) + gold
        gained("gold", gold)
    if full := min(reward.full_life, LARGEST - leader.max_hp):
        leader.max_hp += full
        leader.hp += full
        gained("grown", full)
    if reward.strength:
        leader.stats["strength"] += reward.strength
        gained("stronger", reward.strength)
    for key in reward.items:
        take_item(adventure, leader, key)
        gained("item", item=adventure.items.by_id[key].name)
    if reward.companion and reward.companion not in journey.party:
        journey.party.append(reward.companion)
        joined = recruit(run, adventure, reward.companion, leader.level)
        leader.abilities += adventure.companions[joined.id].lends
        gained("joined", companion=joined.name, about=adventure.companions[joined.id].about)
    teach(journey, run, reward.experience)
    if reward.life:
        restore(journey, run, reward.life)
    pass_night(journey, -reward.night * FINE)
    journey.flags += (flag for flag in reward.flags if flag not in journey.flags)
    if reward.map:
        journey.seen = journey.rows.copy()
        for site in journey.sites:
            site.known = True
        run.tell("said", "journey.mapped")
    if reward.relic:
        take_relic(journey, run, reward.relic)
    if reward.relics:
        _offer_relics(journey, run, reward.relics + max(journey.perk(run, "choices"), 0))


def teach(journey: JourneyState, run: Run, experience: int) -> None:
    adventure = journey.adventure(run)
    for each in journey.members(run) if experience else ():
        member = adventure.heroes.get(each.id) or adventure.companions[each.id]
        gain_experience(run, each, experience, adventure.classes[member.kind], adventure.levels)


def summary(journey: JourneyState, run: Run, outcome: Outcome) -> Outcome:
    """Scores the journey, and adds the party's build to the outcome for the ending to tell."""
    adventure, leader, text = journey.adventure(run), journey.leader(run), run.text
    points, gold = adventure.score, leader.stats.get("gold", 0)
    run.score = journey.gates * points.gate + len(journey.relics) * points.relic + gold
    if outcome.result == "won":
        run.score += max(points.victory - journey.night // FINE, 0)
    run.stats |= {"night": journey.night // FINE, "life_left": leader.hp * 100 // leader.max_hp}

    def listed(names: Iterable[str]) -> str:
        return ", ".join(names) or text("stake.nothing")

    build: dict[str, Value] = {
        "name": leader.name,
        "level": leader.level,
        "gates": journey.gates,
        "party": listed(each.name for each in journey.members(run)),
        "gear": listed(adventure.items.by_id[key].name for key in gear.worn(leader.gear)),
        "relics": listed(adventure.relics[key].name for key in journey.relics),
    }
    return Outcome(outcome.result, outcome.values | build)


def _offer_relics(journey: JourneyState, run: Run, count: int) -> None:
    spoken_for = journey.relics + [key for offer in journey.offers for key in offer]
    relics = journey.adventure(run).relics
    left = [key for key, relic in relics.items() if relic.drawn and key not in spoken_for]
    if left:
        journey.offers.append(run.dice.shuffled(left)[:count])
