"""What the wilds add to the view of a crawl."""

from collections.abc import Iterator

from msgspec.structs import replace

from fivegates.kernel.view import UNKNOWN, Choice, Counter, Figure, Map, Menu, Meter, Part, Zone
from fivegates.rules.effects.wording import badges
from fivegates.rules.items import items_of
from fivegates.rules.space.board import Board
from fivegates.scenes.crawl import loot, turn, wording
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds import blasts, burning, embers
from fivegates.scenes.crawl.wilds.content import GRASS, WATER

FLAME = "^"
LEGEND = {GRASS: "cave_grass", WATER: "cave_water", FLAME: "cave_fire"}


def overgrown(here: Visit, stage: Map) -> Map:
    grid, wild = [list(row) for row in stage.rows], here.wild
    for mark, tiles in ((GRASS, wild.grass), (WATER, wild.water), (FLAME, burning.flames(here))):
        for x, y in map(here.lit.spot, tiles):
            if grid[y][x] != UNKNOWN:
                grid[y][x] = mark
    return replace(
        stage,
        rows=tuple("".join(row) for row in grid),
        legend=stage.legend | LEGEND,
        zones=_zones(here),
        click="throw {x} {y}" if here.scene.doing == "aiming" else stage.click,
    )


def shown_foes(here: Visit) -> list[Foe]:
    """Once seen, an enemy is kept track of. A guard or a prize is known from the start."""
    return [
        foe
        for foe in here.scene.foes
        if foe.noticed or here.habits(foe).guards or here.habits(foe).prize or not foe.asleep
    ]


def lairs(here: Visit) -> Board:
    """Where a step may wake an optional danger."""
    tiles = here.lit.holding(0)
    for foe in here.scene.foes:
        if foe.asleep and here.habits(foe).prize:
            tiles |= (
                here.cave.floor
                & here.sight_from(foe.tile)
                & (blasts.around(here, foe.tile, here.habits(foe).wakes))
            )
    return tiles


def _zones(here: Visit) -> tuple[Zone, ...]:
    marked = {
        "cave_lair": lairs(here),
        "cave_catching": burning.catching(here),
        "cave_blast": blasts.zones(here),
    }
    return tuple(Zone(look, tuple(map(it.spot, it))) for look, it in marked.items() if it)


def things(here: Visit) -> Iterator[Figure]:
    text = here.run.text
    for name, look, tiles in (
        ("pile", "gold", here.wild.gold),
        ("spare", "cave_ember", here.wild.embers),
    ):
        for tile in tiles:
            label = text(f"wilds.{name}", amount=here.wilds.pile)
            yield Figure(f"{name}{tile}", look, label, "thing", *here.lit.spot(tile))


def notes(here: Visit, foe: Foe) -> tuple[str, ...]:
    states = {
        "asleep": foe.asleep and here.habits(foe).wakes,
        "fuse": foe.fuse,
        "laden": foe.loot,
        "stalled": foe.stalled and not foe.loot,
        "prize": here.habits(foe).prize,
    }
    return tuple(here.run.text(f"wilds.is_{name}", amount=it) for name, it in states.items() if it)


def hud(here: Visit) -> Iterator[Part]:
    hero, text = here.hero, here.run.text
    yield Counter(text("wilds.at_stake"), turn.at_stake(here))
    spare = embers.from_mana(here)
    count = text("wilds.with_mana" if spare else "wilds.count", count=here.scene.embers, more=spare)
    yield Counter(text("wilds.embers"), count, "cave_ember")
    yield Counter(text("wilds.gold"), hero.stats.get("gold", 0), "gold")
    if key := loot.remedy(here):
        yield Counter(items_of(here.run).potions[key].name, hero.items.count(key))
    if foe := _foremost(here):
        yield Meter(foe.name, foe.hp, foe.max_hp, "danger", badges(here.run, foe))
        harm = wording.harm(here, foe, "wilds.blast_for", "wilds.hits_for")
        yield Counter(", ".join(notes(here, foe)) or text("wilds.is_awake"), harm)


def _foremost(here: Visit) -> Foe | None:
    """The enemy in sight that matters most: one that is awake, and of those the nearest."""
    return min(here.foes_in_sight(), key=lambda it: (it.asleep, here.gap(it.tile)), default=None)


def advice(here: Visit) -> Iterator[str]:
    """The one thing that most needs saying."""
    scene, text = here.scene, here.run.text
    fuses = [foe.fuse for foe in scene.foes if scene.tile in blasts.zone(here, foe)]
    if fuses:
        yield text("wilds.get_out", turns=min(fuses))
    elif turns := burning.alight(here.hero):
        yield text("wilds.you_are_alight", turns=turns)
    elif scene.tile in burning.catching(here):
        yield text("wilds.grass_catches")
    elif scene.tile in here.cave.exits and (foe := turn.keeper(here)):
        yield text("wilds.shut", name=foe.name)
    elif here.hidden():
        yield text("wilds.hidden")
    elif scene.tile in here.wild.water:
        yield text("wilds.wading")
    elif (foe := _foremost(here)) and here.gap(foe.tile) <= here.wilds.throw:
        about = here.kind(foe).about
        yield text("wilds.about", name=foe.name, about=about) if about else foe.name


def aiming_menu(here: Visit) -> Menu:
    text, grass, choices = here.run.text, here.wild.grass, []
    for tile in embers.targets(here):
        foe, patch = here.foe_on(tile), embers.patch(here, tile)
        caught = sum(it.tile in patch for it in shown_foes(here) if not here.habits(it).fireproof)
        line = "wilds.reaches_you" if here.scene.tile in patch else "wilds.reaches"
        choices.append(
            Choice(
                "throw {} {}".format(*grass.spot(tile)),
                foe.name if foe else text("wilds.grass"),
                (wording.bearing(here, tile), text(line, count=caught)),
                figure=foe.id if foe else "",
            )
        )
    rules, line = here.wilds, "wilds.aim" if here.scene.embers else "wilds.aim_mana"
    burn = here.scaled(rules.burn)
    title = text(line, amount=burn, turns=rules.alight_turns, cost=rules.ember_mana)
    return Menu(title, (*choices, Choice("stop", text("wilds.keep"))), back="stop")
