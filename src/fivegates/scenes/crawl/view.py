from collections.abc import Iterator
from typing import get_args

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    LIT,
    UNKNOWN,
    WAYS,
    Choice,
    Clock,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Question,
    Slot,
    Slots,
    View,
)
from fivegates.rules.effects import aiming, panels, skills, turns
from fivegates.rules.effects import wording as effects
from fivegates.rules.effects.rulebook import rulebook
from fivegates.scenes.crawl import casting, fighting, loot, walking, wording
from fivegates.scenes.crawl.content import Hand
from fivegates.scenes.crawl.state import CrawlState, Foe, Visit
from fivegates.scenes.crawl.wilds import view as wild_view

_ACTIONS = (
    "attack", "explore", "travel", "rest", "use", "next", "previous", "drop",
    "exit", "weapon", "shield", "look", "chart",
)  # fmt: skip
_GUESTS = ("attack", "rest", "use", "travel", "exit", "look")


def view(scene: CrawlState, run: Run) -> View:
    here = scene.here(run)
    menu = _MENUS[scene.doing](here) if scene.doing in _MENUS else None
    onward = walking.onward_command(here) if scene.doing and not menu else ""
    words = {"travel X Y": run.text("crawl.travel_words")}
    if scene.wild:
        words["throw X Y"] = run.text("wilds.throw_words")
    if loot.remedy(here):
        words["drink POTION"] = run.text("crawl.drink_words")
    if casting.known(here):
        words["cast SKILL TARGET"] = run.text("skill.word")
    advice = scene.wild and tuple(wild_view.advice(here))
    return View(
        scene="crawl",
        title=wording.room_name(here, scene.room),
        stage=_map(here),
        figures=(*_things(here), *_creatures(here)),
        hud=tuple(_hud(here)),
        text=(*_warnings(here), *(advice or _underfoot(here))),
        menu=menu,
        controls=() if menu else _controls(here),
        words=words,
        clock=Clock(here.rules.steps_per_second, command=onward) if onward else None,
        questions=_questions(here),
    )


def _questions(here: Visit) -> dict[str, Question]:
    """Before a potion is destroyed, or drunk to no effect."""
    hero, text = here.hero, here.run.text
    carried = here.carried()
    if not carried:
        return {}
    potion = here.rules.potions[carried[here.scene.cursor]]
    questions = {"drop": Question(text("crawl.ask_drop", potion=potion.name))}
    if not skills.is_wanted(here.run, hero, rulebook(here.run).of(potion)):
        questions["use"] = Question(text("crawl.ask_waste", potion=potion.name))
    return questions


def _map(here: Visit) -> Map:
    cave, room = here.cave, here.rules.rooms[here.scene.room]
    stage = Map(
        id=here.scene.room,
        rows=cave.seen.drawn(cave.seen & cave.floor, f"{UNKNOWN}#."),
        legend={"#": room.wall_look, ".": room.floor_look},
        solid="#",
        focus=here.hero.id,
        lit=here.lit.drawn(here.lit, f"{UNKNOWN}{LIT}{LIT}"),
        click="travel {x} {y}",
        minimap=not room.layouts,
    )
    return wild_view.overgrown(here, stage) if here.scene.wild else stage


def _things(here: Visit) -> Iterator[Figure]:
    scene, rules = here.scene, here.rules

    def thing(tile: int, look: str, name: str, about: str) -> Figure:
        x, y = here.lit.spot(tile)
        return Figure(f"thing{tile}", look, name, x=x, y=y, about=about)

    if scene.wild:
        yield from wild_view.things(here)
    for tile, to in here.known_exits():
        yield thing(tile, "cave_exit", wording.exit_name(here, to), here.run.text("crawl.one_way"))
    for tile, key in scene.potions.items():
        if tile in scene.glimpsed:
            potion = rules.potions[key]
            yield thing(tile, potion.look, potion.name, effects.about(here.run, potion, here.hero))
    for tile, gear in here.known_gear():
        about = here.run.text("crawl.would", change=wording.gear_change(here, gear))
        yield thing(tile, rules.gear[gear.kind].look, wording.gear_name(here, gear), about)


def _creatures(here: Visit) -> Iterator[Figure]:
    run, hero, wild = here.run, here.hero, here.scene.wild
    for foe in (wild_view.shown_foes(here) if wild else here.foes_in_sight()) + here.scene.friends:
        friend, intent = foe in here.scene.friends, effects.intent(run, foe)
        yield Figure(
            foe.id, foe.look, foe.name, "ally" if friend else "foe", *here.lit.spot(foe.tile),
            meters=(Meter(run.text("crawl.hp"), foe.hp, foe.max_hp),),
            about="" if friend else wording.threat(here, foe), badges=effects.badges(run, foe),
            notes=(*(wild_view.notes(here, foe) if wild else ()), *filter(None, [intent])),
        )  # fmt: skip
    yield Figure(
        hero.id, hero.look, hero.name, "ally", *here.lit.spot(here.scene.tile),
        facing=here.scene.facing, about=effects.about(run, here.hero_class),
        badges=effects.badges(run, hero),
    )  # fmt: skip


def _hud(here: Visit) -> Iterator[Part]:
    run, hero = here.run, here.hero
    yield Meter(run.text("crawl.hp"), hero.hp, hero.max_hp, badges=effects.badges(run, hero))
    if here.scene.guest:
        yield from panels.mana(run, hero)
        yield Counter(here.hero_class.power_name, here.power())
    else:
        yield from _gains(here)
    if here.scene.wild:
        yield from wild_view.hud(here)


def _gains(here: Visit) -> Iterator[Part]:
    hero, hero_class, rules, text = here.hero, here.hero_class, here.rules, here.run.text
    if most := hero.stats["max_mana"]:
        yield Meter(text("crawl.mp"), hero.stats["mana"], most, "magic")
    if hero.level < len(hero_class.levels):
        label = text("crawl.lv", level=hero.level)
        yield Meter(label, hero.stats["xp"], hero_class.levels[hero.level].xp, "progress")
    else:
        yield Counter(text("crawl.top_level"), hero.level)
    yield Counter(hero_class.power_name, here.power())
    if "defence" in hero_class.secondaries:
        yield Counter(text("crawl.defence"), here.stat_of(hero, "defence"))
    found = text("crawl.of", found=len(here.known_exits()), exits=len(here.cave.exits))
    yield Counter(text("crawl.exits"), found, "cave_exit")
    if blowing := wording.draught_names(here):
        yield Counter(text("crawl.draughts"), blowing)
    worn = filter(None, map(here.scene.held.get, get_args(Hand)))
    slots = (Slot(wording.gear_name(here, gear), rules.gear[gear.kind].look) for gear in worn)
    yield Slots(text("crawl.held"), tuple(slots), len(get_args(Hand)))
    potions = [rules.potions[key] for key in here.carried()]
    yield Slots(
        text("crawl.potions"),
        tuple(Slot(potion.name, potion.look) for potion in potions),
        rules.loot.carried,
        here.scene.cursor if potions else None,
    )


def _warnings(here: Visit) -> Iterator[str]:
    if turns.is_held(here.run, here.hero):
        yield here.run.text("crawl.held_fast")
    for foe in here.foes_in_sight():
        if not foe.asleep and (intent := effects.intent(here.run, foe)):
            yield here.run.text("wilds.about", name=foe.name, about=intent)


def _underfoot(here: Visit) -> Iterator[str]:
    for tile, to in here.known_exits():
        if tile == here.scene.tile:
            yield here.run.text("crawl.on_exit", exit=wording.exit_name(here, to))


def _controls(here: Visit) -> tuple[Control, ...]:
    """Every key answers at all times, if only to say why not. Those that matter now come first."""
    scene, text = here.scene, here.run.text
    urgent = (
        "stop" if scene.doing else None,
        "exit" if scene.tile in here.cave.exits else loot.hand_underfoot(here),
        "attack" if fighting.target(here) else None,
        "cast" if casting.known(here) else None,
    )
    rest = ("throw" if scene.wild else None, *(_GUESTS if scene.guest else _ACTIONS))
    names = dict.fromkeys(filter(None, (*urgent, *WAYS, *rest)))
    return tuple(
        Control(name, name, text("crawl.key_move" if name in WAYS else f"crawl.key_{name}"))
        for name in names
    )


def _travel_menu(here: Visit) -> Menu:
    things = {here.lit.tile(it.x, it.y): it for it in _things(here)}
    choices = []
    for tile in walking.places(here):
        it, where = things[tile], wording.bearing(here, tile)
        choices.append(Choice(f"travel {it.x} {it.y}", it.name, (where,), it.about, it.look, it.id))
    stay = Choice("stop", here.run.text("crawl.stay"))
    return Menu(here.run.text("crawl.where"), (*choices, stay), back="stop")


def _skill_menu(here: Visit) -> Menu:
    run, hero, choices = here.run, here.hero, []
    for skill in casting.known(here).values():
        told, uses = effects.about(run, skill.record, hero), aiming.uses(run, hero, skill)
        for aimed in uses or [None]:
            now = skills.why_not(run, hero, skill) or effects.forecast_text(run, hero, skill, aimed)
            detail = f"{told} {now}"
            name, figure = (aimed.name, aimed.id) if aimed else ("", "")
            where = wording.bearing(here, aimed.tile) if isinstance(aimed, Foe) else ""
            columns = name, where, effects.price(run, skill)
            command = aiming.command(skill, aimed)
            choices.append(Choice(command, skill.name, columns, detail, "", figure, bool(uses)))
    back = Choice("stop", run.text("crawl.no_skill"))
    return Menu(run.text("crawl.which_skill"), (*choices, back), back="stop")


_MENUS = {"choosing": _travel_menu, "aiming": wild_view.aiming_menu, "casting": _skill_menu}
