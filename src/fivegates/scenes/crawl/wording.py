"""Names for things and places, and the free commands that only tell: `look` and `chart`."""

from fivegates.rules.paths import apart
from fivegates.scenes.crawl.content import OUT, Potion
from fivegates.scenes.crawl.draughts import draughts
from fivegates.scenes.crawl.hero import Gear, gear_of, held
from fivegates.scenes.crawl.state import Foe, Here


def room_name(here: Here, room: str) -> str:
    if room == OUT:
        return here.run.text("crawl.outside")
    number = list(here.rules.rooms).index(room) + 1
    return here.run.text("crawl.room", name=here.rules.rooms[room].name, number=number)


def exit_name(here: Here, room: str) -> str:
    visited = room != OUT and here.scene.caves[room].exits
    return here.run.text("crawl.exit_back" if visited else "crawl.exit", room=room_name(here, room))


def gear_name(here: Here, gear: Gear) -> str:
    return here.run.text(
        "crawl.gear",
        name=here.rules.gear[gear.kind].name, power=gear.power, main=here.calling.power_name,
        amount=gear.amount, secondary=here.run.text(f"crawl.{gear.secondary}"),
    )  # fmt: skip


def gear_change(here: Here, gear: Gear) -> str:
    """What taking it would gain and lose."""
    old, text = held(here.hero, here.rules.gear[gear.kind].hand), here.run.text
    names = {"power": here.calling.power_name}
    names |= {stat: text(f"crawl.{stat}") for stat in ("defence", "hp", "mp")}
    changes = {stat: gear.gives(stat) - (old.gives(stat) if old else 0) for stat in names}
    told = ", ".join(f"{change:+} {names[stat]}" for stat, change in changes.items() if change)
    return told or text("crawl.no_change")


def potion_effect(here: Here, potion: Potion) -> str:
    gains = (("hp", potion.hp), ("mp", potion.mp))
    return ", ".join(f"+{gain} {here.run.text(f'crawl.{stat}')}" for stat, gain in gains if gain)


def threat(here: Here, foe: Foe) -> str:
    (least, most), about = here.blows_of(foe), here.rules.enemies[foe.kind].about
    told = here.run.text("crawl.threat", hp=foe.hp, least=least, most=most)
    return f"{told}. {about}" if about else told


def bearing(here: Here, tile: int) -> str:
    spot, text = here.cave.floor.spot, here.run.text
    (x, y), (to_x, to_y) = spot(here.scene.tile), spot(tile)
    legs = {"north": y - to_y, "south": to_y - y, "east": to_x - x, "west": x - to_x}
    told = " ".join(f"{steps} {text(f'way.{way}')}" for way, steps in legs.items() if steps > 0)
    return told or text("crawl.underfoot")


def draught_names(here: Here) -> str:
    return ", ".join(here.run.text(f"crawl.ninth_{ninth}") for ninth in draughts(here))


def look(here: Here) -> None:
    scene, potions = here.scene, here.rules.potions
    things = [
        *((foe.tile, f"{foe.name} ({threat(here, foe)})") for foe in scene.foes),
        *((tile, exit_name(here, to)) for tile, to in here.known_exits()),
        *((tile, gear_name(here, gear_of(code))) for tile, code in scene.gear.items()),
        *((tile, potions[key].name) for tile, key in scene.potions.items()),
    ]
    shown = [thing for thing in things if thing[0] in here.lit]
    # The log shows its last lines, so the nearest thing is told last.
    for tile, name in sorted(shown, key=lambda thing: -apart(here.lit, scene.tile, thing[0])):
        here.run.tell("said", "crawl.looked", name=name, where=bearing(here, tile))
    if not shown:
        here.run.tell("said", "crawl.bare")


def chart(here: Here) -> None:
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
