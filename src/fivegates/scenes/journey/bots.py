"""Strategy across a journey. The bots read the story as a player does: only at places visited."""

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules import gear
from fivegates.rules.items import carried, drinkable
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.journey import walking
from fivegates.scenes.journey.content import Relic
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.journey.stakes import barred
from fivegates.scenes.journey.state import FINE
from fivegates.scenes.journey.story import DONE, Choice, Price, Reward

# Worths are in gold pieces.
_NIGHT = 3.0
_RESTED = 75
_DETOUR = 9 * FINE
_WORTH_A_RETURN = 70
_EFFECT_WORTH = {
    "revive": 1.6, "ward": 3.0, "heal": 7.0, "leech": 2.5, "wound": 8.0, "add": 9.0, "charge": 4.0,
    "finish": 1.2, "grow": 20.0, "plunder": 2.0, "focus": 2.0,
}  # fmt: skip


def careless(scene: Journey, run: Run, bot: Bot) -> str:
    """Heads for the nearest landmark, and rests when it is hurt."""
    if scene.picking(run):
        return run.commands()[0]
    if _health(scene, run) < _RESTED and scene.weary(run):
        return "rest"
    return _head_for(scene, run, bot, detour=0)


def skilled(scene: Journey, run: Run, bot: Bot) -> str:
    """Calls at what lies near its way, and rests before a gate."""
    return _plan(scene, run, bot, _RESTED, _DETOUR)


def farmer(scene: Journey, run: Run, bot: Bot) -> str:
    """Rests at every scratch, and leaves no place unvisited or tile unseen."""
    if not scene.picking(run) and scene.weary(run):
        return "rest"
    places = scene.adventure(run).places
    calls = [
        it for it in scene.open_sites() if places[it.place].kind != "landmark" and not it.visited
    ]
    if not (scene.picking(run) or calls) and walking.nearest_fog(scene, run):
        return "explore"
    return _plan(scene, run, bot, 100, 1_000_000)


def _plan(scene: Journey, run: Run, bot: Bot, rested: int, detour: int) -> str:
    relics = scene.adventure(run).relics
    if scene.overloaded(run):
        held = scene.leader(run).abilities
        spent = [key for key in scene.relics if any(it not in held for it in relics[key].abilities)]
        return f"drop {min(spent or scene.relics, key=lambda key: _relic_worth(relics[key]))}"
    if scene.offers:
        return f"take {max(scene.offers[0], key=lambda key: _relic_worth(relics[key]))}"
    if _chore(scene, run):
        return "pack"
    if _health(scene, run) < rested and scene.weary(run):
        return "rest"
    return _head_for(scene, run, bot, detour)


def _journey(run: Run) -> Journey:
    return next(scene for scene in run.stack if isinstance(scene, Journey))


def _health(scene: Journey, run: Run) -> int:
    leader = scene.leader(run)
    return leader.hp * 100 // leader.max_hp


def _head_for(scene: Journey, run: Run, bot: Bot, detour: int) -> str:
    places, routes = scene.adventure(run).places, scene.routes(run)
    sites = [
        it for it in scene.open_sites() if it.at in routes and _worth_a_call(scene, run, bot, it)
    ]
    sites.sort(key=lambda site: routes[site.at][0])
    near = [it for it in sites if places[it.place].kind == "site" and routes[it.at][0] <= detour]
    landmarks = [it for it in sites if places[it.place].kind == "landmark"]
    if goals := near or landmarks or sites:
        return "go {} {}".format(*goals[0].at)
    if walking.nearest_fog(scene, run):
        return "explore"
    # All is seen and nothing seems of use, so something turned down must be the way on.
    bot.memory["desperate"] = True
    left = [site for site in scene.open_sites() if site.at in routes]
    return "go {} {}".format(*bot.dice.pick(left).at) if left else bot.dice.pick(run.commands())


def _worth_a_call(scene: Journey, run: Run, bot: Bot, site: Site) -> bool:
    adventure = scene.adventure(run)
    place = adventure.places[site.place]
    choices = adventure.story.nodes[place.node].choices.values()
    if place.kind == "landmark" or site.visited:
        # A landmark's first page can be read from afar, by inspecting it.
        usable = [choice for choice in choices if not barred(scene, run, choice)]
        if any(choice.shop for choice in usable):
            gold = scene.leader(run).stats["gold"]
            return gold >= int(bot.memory.get(f"shopped {site.at}", 0)) + _WORTH_A_RETURN
        return any(_advances(choice) for choice in usable)
    return place.kind == "site"


def _advances(choice: Choice) -> bool:
    return bool(choice.gain.gate or choice.ending == "won" or choice.gates or choice.needs)


def talk_carelessly(scene: Dialogue, run: Run, bot: Bot) -> str:
    """Takes the first choice that it can."""
    words = _unread(scene, run, bot)
    return _noted(
        scene, run, bot, bot.dice.pick(words) if bot.memory.get("desperate") else words[0]
    )


def _unread(scene: Dialogue, run: Run, bot: Bot) -> list[str]:
    """The choices, less those that turn to a page already turned to, so that talk cannot circle."""
    choices, words = scene.page(run).choices, run.commands()
    fresh = [it for it in words if not (choices[it].to and (scene.node, it) in _turned(bot))]
    return fresh or [bot.dice.pick(words)]


def _turned(bot: Bot) -> list[tuple[str, str]]:
    turned: list[tuple[str, str]] = bot.memory.setdefault("turned", [])
    return turned


def _noted(scene: Dialogue, run: Run, bot: Bot, word: str) -> str:
    """Remembers the page turned, and the gold that a shop was last seen with."""
    _turned(bot).append((scene.node, word))
    journey = _journey(run)
    if journey.site is not None:
        bot.memory[f"shopped {journey.sites[journey.site].at}"] = journey.leader(run).stats["gold"]
    return word


def talk_skilfully(scene: Dialogue, run: Run, bot: Bot) -> str:
    journey = _journey(run)
    if bot.memory.get("desperate"):
        return bot.dice.pick(run.commands())
    choices = journey.adventure(run).story.nodes[scene.node].choices
    best = max(_unread(scene, run, bot), key=lambda word: _worth(journey, run, choices[word]))
    return _noted(scene, run, bot, best)


def _worth(journey: Journey, run: Run, choice: Choice) -> float:
    luck = choice.luck / 100
    worth = luck * _gain(journey, run, choice.gain) - (1 - luck) * _price(choice.loss)
    worth -= _price(choice.cost)
    if choice.fight:
        worth -= 40 if _health(journey, run) >= 60 else 150
    if choice.ending == "lost":
        return -1_000_000
    ahead = 1000 * _advances(choice) + 5 * bool(choice.shop or choice.to or choice.then)
    return worth + ahead + (choice.outcome == DONE)


def _price(price: Price) -> float:
    return price.gold + price.life * 0.8 + price.full_life * 5 + price.night * _NIGHT


def _gain(journey: Journey, run: Run, reward: Reward) -> float:
    adventure = journey.adventure(run)
    relic = _relic_worth(adventure.relics[reward.relic]) if reward.relic else 0
    return (
        reward.gold
        + min(reward.life, 100 - _health(journey, run)) * 0.8
        + reward.full_life * 5
        + reward.strength * 30
        + reward.experience * 0.5
        + reward.night * _NIGHT
        + sum(adventure.items.by_id[key].price for key in reward.items) * 0.7
        + relic
        + (60 + 10 * reward.relics if reward.relics else 0)
        + 200 * bool(reward.companion)
        + 25 * reward.map
        + 40 * len(reward.flags)
    )


def _relic_worth(relic: Relic) -> float:
    """A rough reading of a relic's text: what it does for its owner, halved if only sometimes."""
    worth = relic.perks.get("mend", 0) * 2.0 - relic.perks.get("threat", 0) * 6
    worth += relic.perks.get("rest", 0) - relic.perks.get("stride", 0) + 10 * len(relic.perks)
    for each in relic.abilities:
        sign = 1 if each.role == "dealing" else -1
        if each.effect == "scale":
            value = (each.amount - 100) * sign * 2.0
        elif each.effect == "cap":
            value = (55 - each.amount) * -sign * 2.0
        else:
            value = each.amount * _EFFECT_WORTH[each.effect]
            value *= sign if each.effect == "add" else 1
            value *= -0.3 if (each.effect, each.trigger) == ("wound", "start") else 1
        worth += value * each.chance / 100 * (1 if each.when == "always" else 0.5)
    return worth


def _chore(journey: Journey, run: Run) -> tuple[int, str] | None:
    """Who has something to put on or to drink for good, and the command."""
    items = journey.adventure(run).items
    for index, hero in enumerate(journey.members(run)):
        for key, item in gear.spare_gear(items, hero).items():
            gain = gear.benefit(items, hero, gear.wearing(items, hero.gear, key))
            if gain > 0 and item.level <= hero.level:
                return index, f"equip {key}"
        for key, potion in carried(hero, items.potions).items():
            if (potion.abilities or potion.stat not in ("life", "mana")) and drinkable(
                hero, potion
            ):
                return index, f"drink {key}"
    return None


def unpack(scene: Belongings, run: Run, bot: Bot) -> str:
    chore = _chore(_journey(run), run)
    if chore is None:
        return "leave"
    return chore[1] if scene.shown == chore[0] else f"hero {chore[0] + 1}"
