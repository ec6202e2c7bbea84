from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    LIT,
    UNKNOWN,
    Card,
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Slot,
    Slots,
    Spot,
    View,
    Zone,
)
from fivegates.rules.gear import attack_with, defence_with
from fivegates.rules.ways import WAYS
from fivegates.scenes.journey import walking
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.party import rest_percent
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.journey.stakes import minutes
from fivegates.scenes.journey.state import FINE

_DUSK = 18 * 60
_REACH = 4
SEEN = 8 + (2 * _REACH + 1) ** 2


def view(scene: Journey, run: Run) -> View:
    text, world = run.text, scene.adventure(run).world
    if scene.overloaded(run):
        full = text("journey.full", count=scene.adventure(run).relics_carried)
        menu = Menu(text("journey.drop"), _relics(scene, run, scene.relics, "drop {}"))
        return View("journey", text("journey.relics"), Card("relic"), text=(full,), menu=menu)
    if scene.offers:
        return _offer(scene, run)
    if scene.page == "relics":
        back = Choice("back", text("journey.back"))
        menu = Menu(
            text("journey.relics"), (*_relics(scene, run, scene.relics, "back"), back), back="back"
        )
        return View("journey", text("journey.relics"), hud=_hud(scene, run), menu=menu)
    travelling = scene.page == "travel"
    return View(
        "journey",
        world.name,
        _map(scene, run),
        _figures(scene, run),
        _hud(scene, run),
        menu=_destinations(scene, run) if travelling else None,
        controls=() if travelling else _controls(scene, run),
        words={text("journey.go_word"): text("journey.go_does")},
    )


def _offer(scene: Journey, run: Run) -> View:
    """Every relic's text is on show at once, to be compared."""
    text, choices = run.text, _relics(scene, run, scene.offers[0], "take {}")
    told = (text("journey.relic", relic=it.label, about=it.detail) for it in choices)
    return View(
        "journey",
        text("journey.offer_title"),
        Card("relic"),
        hud=(_gold(scene, run),),
        text=(text("journey.offer_text"), *told),
        menu=Menu(text("journey.offer"), tuple(replace(it, detail="") for it in choices)),
    )


def _gold(scene: Journey, run: Run) -> Counter:
    return Counter(run.text("journey.gold_held"), scene.leader(run).stats["gold"], "gold")


def _controls(scene: Journey, run: Run) -> tuple[Control, ...]:
    text = run.text
    night = minutes(scene, run, scene.adventure(run).rest.night * FINE)
    return (
        *(Control(way, way, text("journey.walk")) for way in WAYS),
        Control("travel", "travel", text("journey.travel")),
        Control(
            "rest", "rest", text("journey.rest_for", life=rest_percent(scene, run), minutes=night)
        ),
        Control("pack", "pack", text("journey.pack")),
        Control("relics", "relics", text("journey.relics").lower()),
    )


def _map(scene: Journey, run: Run) -> Map:
    tiles, near = scene.adventure(run).world.tiles.values(), set(walking.in_sight(scene, run))
    width, danger = len(scene.seen[0]), [it for it in scene.danger_spots(run) if scene.mark_at(it)]
    return Map(
        "world",
        tuple(scene.seen),
        {tile.mark: tile.look for tile in tiles},
        "".join(tile.mark for tile in tiles if tile.solid),
        scene.party[0],
        lit=tuple(
            "".join(LIT if (x, y) in near else UNKNOWN for x in range(width))
            for y in range(len(scene.seen))
        ),
        zones=(Zone("ambush_ground", tuple(danger)),) if danger else (),
        click="go {x} {y}",
    )


def _figures(scene: Journey, run: Run) -> tuple[Figure, ...]:
    adventure, leader, figures = scene.adventure(run), scene.leader(run), []
    for index, site in enumerate(scene.sites):
        place = adventure.places[site.place]
        if site.known and (place.done_look or not site.done):
            figures.append(
                Figure(
                    f"site {index}",
                    place.done_look if site.done else place.look,
                    run.text("journey.used", place=place.name) if site.done else place.name,
                    "thing",
                    *site.at,
                    pose="open" if site.done else "idle",
                    about=adventure.story.nodes[place.node].text.strip().partition("\n")[0],
                )
            )
    about = adventure.heroes[leader.id].about
    hero = Figure(
        leader.id, leader.look, leader.name, "ally", *scene.at, facing=scene.facing, about=about
    )
    return (*figures, hero)


def _hud(scene: Journey, run: Run) -> tuple[Part, ...]:
    text, adventure, leader = run.text, scene.adventure(run), scene.leader(run)
    hours, past = divmod((_DUSK + minutes(scene, run, scene.night)) % (24 * 60), 60)
    attack = attack_with(adventure.items, leader, leader.gear)
    defence = defence_with(adventure.items, leader, leader.gear)
    relics = (adventure.relics[key] for key in scene.relics)
    gated = any(choice.gain.gate for _, choice in adventure.choices())
    return (
        *(Meter(each.name, each.hp, each.max_hp) for each in scene.members(run)),
        Meter(
            text("journey.magic"),
            leader.stats.get("mana", 0),
            leader.stats.get("max_mana", 0),
            "magic",
        ),
        Counter(text("journey.level"), leader.level),
        Counter(text("journey.attack"), attack),
        Counter(text("journey.defence"), defence),
        _gold(scene, run),
        *([Counter(text("journey.gates"), scene.gates)] if gated else []),
        Counter(text("journey.night"), f"{hours:02}:{past:02}"),
        Counter(text("journey.threat"), f"{scene.threat(run)}%"),
        Slots(
            text("journey.relics"),
            tuple(Slot(relic.name, relic.look) for relic in relics),
            adventure.relics_carried,
        ),
    )


def _relics(scene: Journey, run: Run, keys: list[str], command: str) -> tuple[Choice, ...]:
    relics = scene.adventure(run).relics
    return tuple(
        Choice(
            command.format(key), relics[key].name, detail=relics[key].about, look=relics[key].look
        )
        for key in keys
    )


def _destinations(scene: Journey, run: Run) -> Menu:
    text, places, routes = run.text, scene.adventure(run).places, scene.routes(run)

    def away(spot: Spot) -> tuple[str]:
        return (text("journey.away", minutes=minutes(scene, run, routes[spot][0])),)

    def rank(site: Site) -> tuple[bool, int]:
        """Nearest first, but not ambushes or what has been turned down."""
        kind = places[site.place].kind
        passed = site.at == scene.at or (site.visited and kind != "landmark")
        return passed or kind == "ambush", routes[site.at][0]

    sites = [(index, site) for index, site in enumerate(scene.sites) if site in scene.open_sites()]
    reachable = [each for each in sites if each[1].at in routes]
    choices = [
        Choice(
            "go {} {}".format(*site.at),
            places[site.place].name,
            away(site.at),
            text("journey.threat_then", threat=scene.threat(run, routes[site.at][0])),
            places[site.place].look,
            f"site {index}",
        )
        for index, site in sorted(reachable, key=lambda it: rank(it[1]))
    ]
    if fog := walking.nearest_fog(scene, run):
        choices.append(Choice("explore", text("journey.explore"), away(fog)))
    return Menu(
        text("journey.where"), (*choices, Choice("back", text("journey.back"))), back="back"
    )


def observe(scene: Journey, run: Run) -> bytes:
    """Eight figures, then the tiles around: 0 fog, 1 solid, 2 open, 3 a site not used up."""
    leader, costs = scene.leader(run), scene.step_costs(run)
    sites = {site.at for site in scene.open_sites()}
    page = 3 if scene.picking(run) else ("map", "travel", "relics").index(scene.page)
    seen = [
        page, leader.hp, leader.max_hp, leader.stats["gold"] // 4, scene.gates,
        scene.threat(run) // 2, len(scene.party), len(scene.relics),
    ]  # fmt: skip
    for y in range(scene.at[1] - _REACH, scene.at[1] + _REACH + 1):
        for x in range(scene.at[0] - _REACH, scene.at[0] + _REACH + 1):
            mark = scene.mark_at((x, y))
            seen.append(3 if (x, y) in sites else 0 if mark == UNKNOWN else 1 + (mark in costs))
    return bytes(min(number, 255) for number in seen)
