"""What a tale's things and speakers are called and shown as, where content leaves it open."""

from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.view import Speaker
from fivegates.rules.actor import actors
from fivegates.story.runner import Telling
from fivegates.story.step import LEADER
from fivegates.tale.layout import Placed
from fivegates.tale.maps import THIS
from fivegates.tale.state import TaleState, tale_of

MARKERS = ("thing", "spot", "unseen")
"""The looks that depict nothing, so an id such as `spot` does not ask for one."""


def _namesake(game: Game, placed: Placed) -> str:
    """The look of its own id, if there is one."""
    return placed.key if placed.key in game.theme.looks and placed.key not in MARKERS else ""


def is_seen(game: Game, placed: Placed) -> bool:
    thing = placed.thing
    return not thing.hidden and bool(
        thing.look or thing.script or thing.solid or placed.picture or _namesake(game, placed)
    )


def _given_look(scene: TaleState, placed: Placed) -> str:
    thing, state = placed.thing, scene.state_of(placed)
    return (state.done and thing.done_look) or state.look or thing.look


def is_pictured(scene: TaleState, placed: Placed) -> bool:
    """Whether the window shows its Tiled object's picture, and not its look."""
    return bool(placed.picture) and _given_look(scene, placed) in ("", "unseen")


def look_of(scene: TaleState, run: Run, placed: Placed) -> str:
    marker = "thing" if placed.thing.solid else "spot"
    return _given_look(scene, placed) or _namesake(run.game, placed) or marker


def name_of(scene: TaleState, run: Run, placed: Placed) -> str:
    """An exit's id, such as `up`, is only for warps, so it goes by where it leads."""
    if placed.thing.name or placed.thing.solid or _namesake(run.game, placed):
        return placed.name
    book, maps = scene.book(run), scene.tale(run).maps
    for line in book.blocks.get(book.top.blocks.get(f"{placed.path}.script", ""), ()):
        if (place := getattr(line.step, "warp", placed.map)) != placed.map:
            return run.text("tale.way_to", place=maps[place].name)
    return placed.name


def speaker(telling: Telling, who: str) -> Speaker:
    run, scene = telling.run, tale_of(telling)
    tale = scene.tale(run)
    who = scene.party[0] if who == LEADER else who
    placed = scene.thing_named(telling, who)
    if who == THIS and placed and placed.key in tale.people:
        who = placed.key
    if person := tale.people.get(who):
        return Speaker(person.name, person.portrait or person.look)
    if who in tale.heroes or who in tale.companions:
        member = actors(run).get(who) or tale.member(who)
        return Speaker(member.name, member.look)
    if not placed and who in tale.maps_of_things:
        placed = tale.layouts[tale.maps_of_things[who][0]].things[who]
    if placed:
        look = "" if is_pictured(scene, placed) else look_of(scene, run, placed)
        return Speaker(placed.name, placed.thing.portrait or ("" if look in MARKERS else look))
    return Speaker("" if who == THIS else who)
