"""Strategy across a journey. The bots read the story as a player does: only at places visited."""

from collections.abc import Sequence
from functools import partial

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.wording import is_spent
from fivegates.rules.effects.worth import fit, kit_worth, lasting_worth
from fivegates.rules.items import CATEGORIES, items_of
from fivegates.scenes.belongings.chores import chore_for
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.journey import offers, trading, verbs, walking
from fivegates.scenes.journey.content import Relic
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.pages import DONE, Choice, path_of
from fivegates.scenes.journey.prospects import as_it_stands, deeds
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.journey.stakes import barred
from fivegates.scenes.journey.state import HUNDREDTHS
from fivegates.scenes.market import bots as market_bots
from fivegates.scenes.market.scene import outgrown
from fivegates.story.compiled import CompiledStep
from fivegates.story.verbs import Set

# Worths are in gold pieces.
_NIGHT = 3.0
_LIFE = 0.8
_EACH = {"gold": 1, "grow": 5, "strength": 30, "experience": 0.5, "night": -_NIGHT, "relics": 10}
_FLAT = {"relics": 60, "techniques": 110, "join": 200, "reveal": 25}
_RESTED = 75
_DETOUR = 9 * HUNDREDTHS
_WORTH_A_RETURN = 70


def careless(scene: Journey, run: Run, bot: Bot) -> str:
    """Heads for the nearest landmark, and rests when it is hurt."""
    if scene.shopping(run):
        return _wares_wanted(scene, run, ("weapons",))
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

    def worth(key: str) -> float:
        return _relic_worth(scene, run, relics[key])

    if scene.overloaded(run):
        leader, book = scene.leader(run), rulebook(run)
        spent = [key for key in leader.relics if is_spent(book.of(relics[key]), leader)]
        return f"drop {min(spent or leader.relics, key=worth)}"
    if scene.shopping(run):
        return _purchase(scene, run)
    if scene.lessons:
        return f"learn {max(scene.lessons[0], key=partial(technique_worth, scene, run))}"
    if scene.offers:
        return f"take {max(scene.offers[0], key=worth)}"
    if _chore(scene, run):
        return "pack"
    if _health(scene, run) < rested and scene.weary(run):
        return "rest"
    return _head_for(scene, run, bot, detour)


def _purchase(scene: Journey, run: Run) -> str:
    """The leader's gear and potions first, then lessons and relics, then the companions' gear."""
    if not scene.shopper and (wish := _wares_wanted(scene, run, CATEGORIES)).startswith(
        ("buy", "tidy")
    ):
        return wish
    adventure, leader = scene.adventure(run), scene.leader(run)
    held = [_relic_worth(scene, run, adventure.relics[key]) for key in leader.relics]
    given_up = min(held) if len(held) >= adventure.relics_carried else 0

    def worth(command: str) -> float:
        verb, _, key = command.partition(" ")
        if verb == "learn":
            return technique_worth(scene, run, key)
        return _relic_worth(scene, run, adventure.relics[key]) - given_up

    specials = [it for it in run.commands() if it.startswith(("take", "learn")) and worth(it) > 0]
    return max(specials, key=worth) if specials else _wares_wanted(scene, run, CATEGORIES)


def _wares_wanted(scene: Journey, run: Run, interests: Sequence[str]) -> str:
    stall = trading.stall(scene)
    for index, hero in enumerate(scene.members(run)):
        wish = market_bots.wanted(stall, run, hero)
        deal = f"buy {wish[1]}" if wish and wish[0] in interests else ""
        if deal := "tidy" if outgrown(items_of(run), hero) else deal:
            return deal if index == scene.shopper else "next"
    return "leave"


def _journey(run: Run) -> Journey:
    return next(scene for scene in run.stack if isinstance(scene, Journey))


def _health(scene: Journey, run: Run) -> int:
    leader = scene.leader(run)
    return leader.hp * 100 // leader.max_hp


def _head_for(scene: Journey, run: Run, bot: Bot, detour: int) -> str:
    places, routes = scene.adventure(run).places, scene.routes(run)

    def rank(site: Site) -> tuple[int, int]:
        """A site near the way, else a landmark, else anything; the nearest of each."""
        kind, night = places[site.place].kind, routes[site.at][0]
        return 0 if kind == "site" and night <= detour else 1 if kind == "landmark" else 2, night

    for site in sorted((it for it in scene.open_sites() if it.at in routes), key=rank):
        if _worth_a_call(scene, run, bot, site):
            return "go {} {}".format(*site.at)
    if walking.nearest_fog(scene, run):
        return "explore"
    # All is seen and nothing seems of use, so something turned down must be the way on.
    bot.memory["desperate"] = True
    left = [site for site in scene.open_sites() if site.at in routes]
    return "go {} {}".format(*bot.dice.pick(left).at) if left else bot.dice.pick(run.commands())


def _worth_a_call(scene: Journey, run: Run, bot: Bot, site: Site) -> bool:
    adventure = scene.adventure(run)
    place = adventure.places[site.place]
    if place.kind != "landmark" and not site.visited:
        return place.kind in ("site", "barrier")
    page = adventure.story.nodes[place.node].choices
    choices = ((path_of(place.node, word), it) for word, it in page.items())
    usable = ((path, it) for path, it in choices if not barred(scene, run, path, it))
    if place.kind == "barrier":
        return any(it.outcome == DONE for _, it in usable)
    # A landmark's first page can be read from afar, by inspecting it.
    gained = scene.leader(run).stats["gold"] - int(bot.memory.get(f"shopped {site.at}", 0))
    for path, choice in usable:
        hoped = _hoped(scene, run, path)
        if _advances(choice, hoped):
            return True
        if gained >= _WORTH_A_RETURN and any(isinstance(it.step, verbs.Shop) for it in hoped):
            return True
    return False


def _hoped(journey: Journey, run: Run, path: str) -> list[CompiledStep]:
    """With all that the next page may bring, where a fight comes before it."""
    lines, nodes = as_it_stands(journey, run, path).hoped, journey.adventure(run).story.nodes
    if not any(isinstance(it.step, verbs.Fight) for it in lines):
        return lines
    pages = (it.step.page for it in lines if isinstance(it.step, verbs.Page))
    paths = (path_of(page, word) for page in pages for word in nodes[page].choices)
    return [*lines, *(it for each in paths for it in as_it_stands(journey, run, each).hoped)]


def _advances(choice: Choice, lines: list[CompiledStep]) -> bool:
    wins = any(isinstance(it.step, verbs.Gate) or _ending(it) == "won" for it in lines)
    return wins or bool(choice.gates or choice.needs)


def _ending(line: CompiledStep) -> str:
    return line.step.end if isinstance(line.step, verbs.End) else ""


def talk_carelessly(scene: Dialogue, run: Run, bot: Bot) -> str:
    """Takes the first choice that it can."""
    words = _unread(scene, run, bot)
    return _noted(
        scene, run, bot, bot.dice.pick(words) if bot.memory.get("desperate") else words[0]
    )


def _unread(scene: Dialogue, run: Run, bot: Bot) -> list[str]:
    """The choices, less those that turn to a page already turned to, so that talk cannot circle."""
    choices, words = _journey(run).adventure(run).story.nodes[scene.node].choices, run.commands()
    fresh = [it for it in words if not (_turns(choices[it]) and (scene.node, it) in _turned(bot))]
    return fresh or [bot.dice.pick(words)]


def _turns(choice: Choice) -> bool:
    return bool(choice.to) or any("page" in step for step in choice.do)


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
    best = max(
        _unread(scene, run, bot),
        key=lambda word: _worth(journey, run, path_of(scene.node, word), choices[word]),
    )
    return _noted(scene, run, bot, best)


def _worth(journey: Journey, run: Run, path: str, choice: Choice) -> float:
    prospect, cost = as_it_stands(journey, run, path), choice.cost
    if any(_ending(it) == "lost" for it in prospect.sure):
        return -1_000_000
    worth = _gain(journey, run, prospect.sure)
    for chance, gain, loss in prospect.gambles:
        luck = chance / 100
        worth += luck * _gain(journey, run, gain) + (1 - luck) * _gain(journey, run, loss)
    worth -= cost.gold + cost.life * _LIFE + cost.full_life * _EACH["grow"] + cost.night * _NIGHT
    goes_on = choice.to or any(isinstance(it.step, verbs.Shop | verbs.Page) for it in prospect.sure)
    ahead = 1000 * _advances(choice, _hoped(journey, run, path)) + 5 * bool(goes_on)
    # Shopping that leads back to a page costs nothing, so it comes before the rest of that page.
    ahead += 5 * (_turns(choice) and any(isinstance(it.step, verbs.Shop) for it in prospect.sure))
    in_the_way = any(site.at == journey.at for site in journey.barriers(run))
    return worth + ahead + (choice.outcome == DONE) * (1000 if in_the_way else 1)


def _gain(journey: Journey, run: Run, lines: list[CompiledStep]) -> float:
    adventure, health, worth = journey.adventure(run), _health(journey, run), 0.0
    for verb, number, line in deeds(journey, run, lines):
        match line.step:
            case verbs.Life():
                worth += min(number, 100 - health) * _LIFE
            case verbs.Fight():
                worth -= 40 if health >= 60 else 150
            case verbs.Give(give=key):
                worth += (
                    adventure.carried(key).price * 0.7 * journey.telling(run, line).number("count")
                )
            case verbs.Relic(relic=key):
                worth += _relic_worth(journey, run, adventure.relics[key])
            case Set(set=values):
                worth += 40 * len(values)
            case _:
                worth += number * _EACH.get(verb, 0) + _FLAT.get(verb, 0)
    return worth


def technique_worth(journey: Journey, run: Run, key: str) -> float:
    leader, book = journey.leader(run), rulebook(run)
    before, after = (
        kit_worth(run, (book.effect(f"skills.{it}") for it in hero.learned), hero)
        for hero in (leader, offers.improved(leader, key))
    )
    is_new = key not in leader.learned
    return after - before + is_new * _fit(journey, run, book.effect(f"skills.{key}"))


def _fit(journey: Journey, run: Run, new: Effect) -> float:
    """With the rest of the leader's build. Without techniques, there is no build to speak of."""
    leader, book = journey.leader(run), rulebook(run)
    paths = [f"skills.{it}" for it in leader.learned] + [f"relics.{it}" for it in leader.relics]
    held = (it for it in map(book.effect, paths) if it is not new)
    return fit(new, held) if leader.learned else 0


def _relic_worth(journey: Journey, run: Run, relic: Relic) -> float:
    worth = relic.perks.get("mend", 0) * 2.0 - relic.perks.get("threat", 0) * 6
    worth += relic.perks.get("rest", 0) - relic.perks.get("stride", 0) + 10 * len(relic.perks)
    effect = rulebook(run).of(relic)
    return worth + lasting_worth(run, effect, journey.leader(run)) + _fit(journey, run, effect)


def _chore(journey: Journey, run: Run) -> tuple[int, str] | None:
    return chore_for(run, journey.members(run))


def unpack(scene: Belongings, run: Run, bot: Bot) -> str:
    journey = _journey(run)
    # Within a gate there is no resting, so a cure is due.
    chore = chore_for(run, journey.members(run), mending=run.stack[-2] is not journey)
    if chore is None:
        return "leave"
    return chore[1] if scene.shown == chore[0] else f"hero {chore[0] + 1}"
