"""Names for things and places, and the free commands that only tell: `look` and `chart`."""

from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.wording import about, nature
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.content import OUT
from fivegates.scenes.crawl.exit_hints import exit_hints
from fivegates.scenes.crawl.state import Foe, Piece, Visit


def room_name(here: Visit, room: str) -> str:
    if room == OUT:
        return here.run.text("crawl.outside")
    rules = here.rules
    # An edit under `--watch` can cut off a room that the hero has already been to.
    rooms = rules.rooms_in_play if room in rules.rooms_in_play else list(rules.rooms)
    name, number = rules.rooms[room].name, rooms.index(room) + 1
    return here.run.text("crawl.room", name=name, number=number, rooms=len(rooms))


def exit_name(here: Visit, room: str) -> str:
    visited = room != OUT and here.scene.caves[room].exits
    return here.run.text("crawl.exit_back" if visited else "crawl.exit", room=room_name(here, room))


def gear_name(here: Visit, gear: Piece) -> str:
    return here.run.text(
        "crawl.gear",
        name=here.rules.gear[gear.kind].name, power=gear.power, main=here.hero_class.power_name,
        amount=gear.amount, secondary=_stat(here, gear.secondary),
    )  # fmt: skip


def gains(here: Visit, gear: Piece) -> dict[str, int]:
    """What taking it would gain and lose."""
    old = here.scene.held.get(here.rules.gear[gear.kind].hand)
    stats = ("power", "defence", "hp", "mp")
    return {stat: gear.gives(stat) - (old.gives(stat) if old else 0) for stat in stats}


def _stat(here: Visit, stat: str) -> str:
    return here.hero_class.power_name if stat == "power" else here.run.text(f"crawl.{stat}")


def gear_change(here: Visit, gear: Piece) -> str:
    told = [f"{by:+} {_stat(here, stat)}" for stat, by in gains(here, gear).items() if by]
    told += filter(None, [about(here.run, here.rules.gear[gear.kind]).removesuffix(".")])
    return ", ".join(told) or here.run.text("crawl.no_change")


def harm(here: Visit, foe: Foe, blasts: str, strikes: str) -> str:
    """What its next blast or blow would deal the hero, in one of these two lines."""
    blast, kind = here.habits(foe).blast, here.kind(foe)
    if blast and (foe.fuse or not blast.every):
        amount = fighting.harm_to(here, here.hero, here.scaled(blast.damage))
        return here.run.text(blasts, hp=foe.hp, amount=amount)
    forces = (fighting.force_of(here, foe, kind.dice * roll) for roll in (1, kind.sides))
    least, most = (fighting.harm_to(here, here.hero, it) for it in forces)
    return here.run.text(strikes, hp=foe.hp, least=least, most=most)


def threat(here: Visit, foe: Foe) -> str:
    told = harm(here, foe, "crawl.blast_threat", "crawl.threat")
    does = nature(here.run, rulebook(here.run).of(here.kind(foe)), foe) if foe.abilities else ""
    own = here.kind(foe).about
    return f"{told}. {own[:1].upper()}{own[1:]} {does}".strip(". ").replace("  ", " ")


def bearing(here: Visit, tile: int) -> str:
    spot, text = here.cave.floor.spot, here.run.text
    (x, y), (to_x, to_y) = spot(here.scene.tile), spot(tile)
    legs = {"north": y - to_y, "south": to_y - y, "east": to_x - x, "west": x - to_x}
    told = " ".join(f"{steps} {text(f'way.{way}')}" for way, steps in legs.items() if steps > 0)
    return told or text("crawl.underfoot")


def draught_names(here: Visit) -> str:
    return ", ".join(here.run.text(f"crawl.ninth_{ninth}") for ninth in exit_hints(here))


def look(here: Visit) -> None:
    scene, potions = here.scene, here.rules.potions
    things = [
        *((foe.tile, f"{foe.name} ({threat(here, foe)})") for foe in scene.foes),
        *((tile, exit_name(here, to)) for tile, to in here.known_exits()),
        *((tile, gear_name(here, piece)) for tile, piece in scene.gear.items()),
        *((tile, potions[key].name) for tile, key in scene.potions.items()),
    ]
    shown = [thing for thing in things if thing[0] in here.lit]
    # The log shows its last lines, so the nearest thing is told last.
    for tile, name in sorted(shown, key=lambda thing: -here.gap(thing[0])):
        here.run.tell("said", "crawl.looked", name=name, where=bearing(here, tile))
    if not shown:
        here.run.tell("said", "crawl.bare")


def chart(here: Visit) -> None:
    """Tells where the exits found so far lead, ending with this cave's."""
    for key in sorted(here.rules.rooms, key=lambda key: key == here.scene.room):
        cave = here.scene.caves[key]
        if cave.exits:
            exits = zip(cave.exits, here.rules.rooms[key].exits, strict=True)
            found = [room_name(here, to) for tile, to in exits if tile in cave.seen]
            here.run.tell(
                "said", "crawl.charted" if found else "crawl.uncharted",
                room=room_name(here, key), found=len(found), exits=len(cave.exits),
                beyond=", ".join(found),
            )  # fmt: skip
