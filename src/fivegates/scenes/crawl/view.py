from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    LIT,
    UNKNOWN,
    Choice,
    Clock,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Slot,
    Slots,
    View,
)
from fivegates.rules.ways import WAYS
from fivegates.scenes.crawl import fighting, loot, walking, wording
from fivegates.scenes.crawl.hero import SLOTS, gear_of, held, max_mp, potions_of
from fivegates.scenes.crawl.state import Delve, Here
from fivegates.scenes.crawl.wilds import view as wild_view

_ACTIONS = (
    "attack", "explore", "travel", "rest", "use", "next", "previous", "drop",
    "exit", "weapon", "shield", "look", "chart",
)  # fmt: skip
_OUTFITTED = ("attack", "rest", "use", "travel", "exit", "look")
_MARKS = str.maketrans("0123", f"{UNKNOWN}{UNKNOWN}#.")
_LIGHT = str.maketrans("01", f"{UNKNOWN}{LIT}")


def view(scene: Delve, run: Run) -> View:
    here = scene.here(run)
    menu = _MENUS[scene.doing](here) if scene.doing in _MENUS else None
    on_the_way = scene.doing and not menu
    words = {"travel X Y": run.text("crawl.travel_words")}
    if scene.wild:
        words["throw X Y"] = run.text("wilds.throw_words")
    return View(
        scene="crawl",
        title=wording.room_name(here, scene.room),
        stage=_map(here),
        figures=(*_things(here), *_creatures(here)),
        hud=tuple(_hud(here)),
        text=(scene.wild and tuple(wild_view.advice(here))) or tuple(_underfoot(here)),
        menu=menu,
        controls=() if menu else _controls(here),
        words=words,
        clock=Clock(here.rules.steps_per_second, command="onward") if on_the_way else None,
    )


def _map(here: Here) -> Map:
    cave, room = here.cave, here.rules.rooms[here.scene.room]
    # Read as decimal numbers, two rows add up digit by digit: 2 for seen, and 1 more for floor.
    rows = (
        f"{2 * int(seen) + int(floor):0{len(seen)}}".translate(_MARKS)
        for seen, floor in zip(cave.seen.rows(), cave.floor.rows(), strict=True)
    )
    stage = Map(
        id=here.scene.room,
        rows=tuple(rows),
        legend={"#": room.wall_look, ".": room.floor_look},
        solid="#",
        focus=here.hero.id,
        lit=tuple(row.translate(_LIGHT) for row in here.lit.rows()),
        click="travel {x} {y}",
        minimap=not room.layouts,
    )
    return wild_view.overgrown(here, stage) if here.scene.wild else stage


def _things(here: Here) -> Iterator[Figure]:
    scene, rules = here.scene, here.rules

    def thing(tile: int, look: str, name: str, about: str) -> Figure:
        x, y = here.lit.spot(tile)
        return Figure(f"thing{tile}", look, name, x=x, y=y, about=about)

    if scene.wild:
        yield from wild_view.things(here)
    for tile, to in here.known_exits():
        yield thing(tile, "cave_exit", wording.exit_name(here, to), here.run.text("crawl.one_way"))
    for tile, key in here.known(scene.potions):
        potion = rules.potions[key]
        yield thing(tile, potion.look, potion.name, wording.potion_effect(here, potion))
    for tile, code in here.known(scene.gear):
        gear = gear_of(code)
        about = here.run.text("crawl.would", change=wording.gear_change(here, gear))
        yield thing(tile, rules.gear[gear.kind].look, wording.gear_name(here, gear), about)


def _creatures(here: Here) -> Iterator[Figure]:
    hero, life = here.hero, here.run.text("crawl.hp")
    wild = here.scene.wild
    for foe in wild_view.shown_foes(here) if wild else here.foes_in_sight():
        yield Figure(
            foe.id, foe.look, foe.name, "foe", *here.lit.spot(foe.tile),
            meters=(Meter(life, foe.hp, foe.max_hp),), about=wording.threat(here, foe),
            notes=wild_view.notes(here, foe) if wild else (),
        )  # fmt: skip
    yield Figure(
        hero.id, hero.look, hero.name, "ally", *here.lit.spot(here.scene.tile),
        facing=here.scene.facing, about=here.calling.about,
    )  # fmt: skip


def _hud(here: Here) -> Iterator[Part]:
    yield Meter(here.run.text("crawl.hp"), here.hero.hp, here.hero.max_hp)
    if here.scene.outfit:
        yield Counter(here.calling.power_name, here.power())
    else:
        yield from _gains(here)
    if here.scene.wild:
        yield from wild_view.hud(here)


def _gains(here: Here) -> Iterator[Part]:
    hero, calling, rules, text = here.hero, here.calling, here.rules, here.run.text
    if most := max_mp(hero, calling):
        yield Meter(text("crawl.mp"), hero.stats["mp"], most, "magic")
    if hero.level < len(calling.levels):
        label = text("crawl.lv", level=hero.level)
        yield Meter(label, hero.stats["xp"], calling.levels[hero.level].xp, "progress")
    else:
        yield Counter(text("crawl.top_level"), hero.level)
    yield Counter(calling.power_name, here.power())
    if "defence" in calling.secondaries:
        yield Counter(text("crawl.defence"), here.defence())
    found = text("crawl.of", found=len(here.known_exits()), exits=len(here.cave.exits))
    yield Counter(text("crawl.exits"), found, "cave_exit")
    if blowing := wording.draught_names(here):
        yield Counter(text("crawl.draughts"), blowing)
    worn = filter(None, (held(hero, hand) for hand in SLOTS))
    slots = (Slot(wording.gear_name(here, gear), rules.gear[gear.kind].look) for gear in worn)
    yield Slots(text("crawl.held"), tuple(slots), len(SLOTS))
    potions = [rules.potions[key] for key in potions_of(hero, rules)]
    yield Slots(
        text("crawl.potions"),
        tuple(Slot(potion.name, potion.look) for potion in potions),
        rules.loot.carried,
        here.scene.cursor if potions else None,
    )


def _underfoot(here: Here) -> Iterator[str]:
    for tile, to in here.known_exits():
        if tile == here.scene.tile:
            yield here.run.text("crawl.on_exit", exit=wording.exit_name(here, to))


def _controls(here: Here) -> tuple[Control, ...]:
    """Every key answers at all times, if only to say why not. Those that matter now come first."""
    scene, text = here.scene, here.run.text
    urgent = (
        "stop" if scene.doing else None,
        "exit" if scene.tile in here.cave.exits else loot.hand_underfoot(here),
        "attack" if fighting.target(here) else None,
    )
    rest = ("throw" if scene.wild else None, *(_OUTFITTED if scene.outfit else _ACTIONS))
    names = dict.fromkeys(filter(None, (*urgent, *WAYS, *rest)))
    return tuple(
        Control(name, name, text("crawl.key_move" if name in WAYS else f"crawl.key_{name}"))
        for name in names
    )


def _travel_menu(here: Here) -> Menu:
    things = {here.lit.tile(it.x, it.y): it for it in _things(here)}
    choices = []
    for tile in walking.places(here):
        it, where = things[tile], wording.bearing(here, tile)
        choices.append(Choice(f"travel {it.x} {it.y}", it.name, (where,), it.about, it.look, it.id))
    stay = Choice("stop", here.run.text("crawl.stay"))
    return Menu(here.run.text("crawl.where"), (*choices, stay), back="stop")


_MENUS = {"choosing": _travel_menu, "aiming": wild_view.aiming_menu}
