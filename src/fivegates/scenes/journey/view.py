from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    LIT,
    UNKNOWN,
    WAYS,
    Card,
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Sign,
    Slot,
    Slots,
    Spot,
    View,
    Zone,
    scenery_key,
)
from fivegates.rules.actor import Actor
from fivegates.rules.effects import wording
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.gear import attack_with, defence_with
from fivegates.scenes.journey import offers, trading, walking
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.party import rest_percent
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.journey.stakes import fights_behind, minutes, twists_behind, twists_told
from fivegates.scenes.journey.state import HUNDREDTHS
from fivegates.scenes.journey.twists import Twist
from fivegates.scenes.observing import as_bytes

_DUSK = 18 * 60
_REACH = 4
SEEN = 8 + (2 * _REACH + 1) ** 2


def view(scene: Journey, run: Run) -> View:
    text, world = run.text, scene.adventure(run).world
    if scene.overloaded(run):
        full = text("journey.full", count=scene.adventure(run).relics_carried)
        menu = Menu(text("journey.drop"), _relics(scene, run, scene.relics(run), "drop {}"))
        return View("journey", text("journey.relics"), Card("relic"), text=(full,), menu=menu)
    if scene.picking(run):
        return trading.view(scene, run) if scene.shopping(run) else _offer(scene, run)
    if scene.page == "relics":
        back = Choice("back", text("journey.back"))
        menu = Menu(
            text("journey.carried"),
            (*_relics(scene, run, scene.relics(run), "back"), *_known(scene, run), back),
            back="back",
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
    text, leader, kind = run.text, scene.leader(run), "lesson" if scene.lessons else "offer"
    if scene.lessons:
        taught = ((key, offers.improved(leader, key)) for key in scene.lessons[0])
        choices = tuple(_technique(run, after, key, f"learn {key}") for key, after in taught)
    else:
        choices = _relics(scene, run, scene.offers[0], "take {}")
    if (gold := scene.adventure(run).skipping) is not None:
        choices += (Choice("skip", text("journey.sell" if gold else "journey.skip", gold=gold)),)
    return View(
        "journey",
        text(f"journey.{kind}_title"),
        Card("relic"),
        hud=(_gold(scene, run),),
        text=(text(f"journey.{kind}_text"),),
        menu=Menu(text(f"journey.{kind}"), choices),
    )


def _technique(run: Run, user: Actor, key: str, command: str) -> Choice:
    skill = rulebook(run).tables.skills[key]
    rank = user.learned[key]
    name = run.text("journey.ranked", skill=skill.name, rank=rank) if rank > 1 else skill.name
    return Choice(command, name, detail=offers.technique_words(run, user, key), look=skill.look)


def _known(scene: Journey, run: Run) -> Iterator[Choice]:
    """The leader's techniques, and all twists of the night."""
    leader, encounters = scene.leader(run), scene.adventure(run).encounters()
    yield from (_technique(run, leader, key, "back") for key in leader.learned)
    for twist in scene.twists_at(run, None).values():
        where = ", ".join(dict.fromkeys(encounters[path].name for path in twist.at[:2]))
        [told] = twists_told(run, [twist])
        yield Choice(
            "back", twist.name, (where,), told if twist.threat else twist.about, twist.look
        )


def _gold(scene: Journey, run: Run) -> Counter:
    return Counter(run.text("journey.gold_held"), scene.leader(run).stats["gold"], "gold")


def _controls(scene: Journey, run: Run) -> tuple[Control, ...]:
    text = run.text
    night = minutes(scene, run, scene.adventure(run).rest.night * HUNDREDTHS)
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
    world, near = scene.adventure(run).world, walking.in_sight(scene, run)
    marks = ((it, scene.mark_at(it)) for it in scene.danger_spots(run))
    width, danger = len(scene.seen[0]), [it for it, on in marks if on and on not in world.solid]
    spans = (near.get(y, slice(0, 0)) for y in range(len(scene.seen)))
    return Map(
        "world",
        tuple(scene.seen),
        {tile.mark: tile.look for tile in world.tiles.values()},
        world.solid,
        scene.party[0],
        lit=tuple(
            (LIT * (it.stop - it.start)).rjust(it.stop, UNKNOWN).ljust(width, UNKNOWN)
            for it in spans
        ),
        zones=(Zone("ambush_ground", tuple(danger)),) if danger else (),
        click="go {x} {y}",
        scenery=scenery_key(f"{scene.table}.world.map", world.map),
    )


def _figures(scene: Journey, run: Run) -> tuple[Figure, ...]:
    adventure, leader, figures = scene.adventure(run), scene.leader(run), []
    for index, site in enumerate(scene.sites):
        place = adventure.places[site.place]
        if site.known and (place.done_look or not site.done):
            twists = _twists(scene, run, site)
            figures.append(
                Figure(
                    f"site {index}",
                    place.done_look if site.done else place.look,
                    run.text("journey.used", place=place.name) if site.done else place.name,
                    "thing",
                    *site.at,
                    pose="open" if site.done else "idle",
                    about=" ".join([_first_line(scene, run, site), *twists_told(run, twists)]),
                    signs=tuple(Sign(it.look) for it in twists),
                )
            )
    about = adventure.heroes[leader.id].about
    hero = Figure(
        leader.id, leader.look, leader.name, "ally", *scene.at, facing=scene.facing, about=about
    )
    return (*figures, hero)


def _first_line(scene: Journey, run: Run, site: Site) -> str:
    adventure = scene.adventure(run)
    return adventure.story.nodes[adventure.places[site.place].node].text.strip().partition("\n")[0]


def _twists(scene: Journey, run: Run, site: Site) -> list[Twist]:
    place = scene.adventure(run).places[site.place]
    return (
        twists_behind(scene, run, place.node) if place.kind == "landmark" and not site.done else []
    )


def _hud(scene: Journey, run: Run) -> tuple[Part, ...]:
    text, adventure, leader = run.text, scene.adventure(run), scene.leader(run)
    hours, past = divmod((_DUSK + minutes(scene, run, scene.night)) % (24 * 60), 60)
    attack = attack_with(adventure.items, leader, leader.gear)
    defence = defence_with(adventure.items, leader, leader.gear)
    relics = (adventure.relics[key] for key in scene.relics(run))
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
        *([Counter(text("journey.gates"), scene.gates)] if adventure.has_gates else []),
        Counter(text("journey.night"), f"{hours:02}:{past:02}"),
        Counter(text("journey.threat"), f"{scene.threat(run)}%"),
        Slots(
            text("journey.relics"),
            tuple(Slot(relic.name, relic.look) for relic in relics),
            adventure.relics_carried,
        ),
    )


def _relics(scene: Journey, run: Run, keys: list[str], command: str) -> tuple[Choice, ...]:
    relics, leader = scene.adventure(run).relics, scene.leader(run)
    return tuple(
        Choice(command.format(key), it.name, detail=wording.about(run, it, leader), look=it.look)
        for key, it in ((key, relics[key]) for key in keys)
    )


def _destinations(scene: Journey, run: Run) -> Menu:
    text, places, routes = run.text, scene.adventure(run).places, scene.routes(run)

    def away(spot: Spot) -> tuple[str]:
        return (text("journey.away", minutes=minutes(scene, run, routes[spot][0])),)

    def then(site: Site) -> str:
        walk = routes[site.at][0]
        threat = scene.threat(run, walk)
        if _twists(scene, run, site):
            first = next(fights_behind(scene, run, places[site.place].node))
            threat = scene.threat_at(run, first, walk)
        return text("journey.threat_then", threat=threat)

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
            " ".join([then(site), *twists_told(run, _twists(scene, run, site))]),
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
        scene.threat(run) // 2, len(scene.party), len(scene.relics(run)),
    ]  # fmt: skip
    for y in range(scene.at[1] - _REACH, scene.at[1] + _REACH + 1):
        for x in range(scene.at[0] - _REACH, scene.at[0] + _REACH + 1):
            mark = scene.mark_at((x, y))
            seen.append(3 if (x, y) in sites else 0 if mark == UNKNOWN else 1 + (mark in costs))
    return as_bytes(seen)
