"""Sets a tale going: at its start, or wherever its designer wants to try it."""

from collections.abc import Iterator
from typing import cast, get_args

from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.text import Text
from fivegates.kernel.view import Spot
from fivegates.rules.space.grid import beside
from fivegates.scenes.gates.gate import Tempo
from fivegates.story import party
from fivegates.story.verbs import MOST_HELD
from fivegates.tale.content import TaleRules
from fivegates.tale.layout import typed_spot
from fivegates.tale.scene import Tale

_LONGEST_OPTION = 2000


def options(tale: TaleRules, text: Text) -> list[Option]:
    def unasked(name: str) -> Option:
        label = text(f"option.{name}")
        return Option(name, label, "text", "", (), 0, _LONGEST_OPTION, False, False, True)

    tempos = tuple(
        Pick(it, text(f"option.{it}"), text(f"option.{it}_is")) for it in get_args(Tempo)
    )
    highest = tale.levels.highest
    return [
        Option("tempo", text("option.tempo"), "choice", "real", tempos, asked=bool(tale.vaults)),
        *map(unasked, ("at", "vars", "give")),
        Option("level", text("option.level"), "number", 0, (), 0, highest, False, False, True),
    ]


def begin(run: Run) -> Tale:
    tale: TaleRules = run.game.content
    if not tale.maps:
        raise BadUsage("This tale has no maps yet. Start one with: fivegates new DIR --from tale")
    start, chosen = tale.start, run.options
    level = int(chosen["level"]) or start.level
    leader, *companions = (party.recruit(run, tale, key, level) for key in start.party)
    for each in companions:
        party.follow(run, tale, each, leader)
    leader.stats["gold"] += start.gold
    place, spot = _place(tale, str(chosen["at"]))
    scene = Tale(
        party=list(start.party), map=place, at=spot, facing=start.facing,
        tempo=cast(Tempo, chosen["tempo"]),
    )  # fmt: skip
    for key, count in [*((key, 1) for key in start.items), *_gifts(tale, str(chosen["give"]))]:
        if key in tale.relics:
            leader.relics += [key] * (key not in leader.relics)
        elif key in tale.all_items:
            for _ in range(count):
                party.take_item(tale, leader, key)
        else:
            leader.stats["gold"] += count
    for name, value in _pairs(str(chosen["vars"])):
        _assign(scene, run, name, value)
    return scene


def _place(tale: TaleRules, typed: str) -> tuple[str, Spot]:
    """`MAP`, `MAP:THING` or `MAP:X,Y`. The party stands beside a solid thing."""
    key, _, where = (part.strip() for part in (typed or tale.first_map).partition(":"))
    if (key := key.lower()) not in tale.maps:
        raise BadUsage(f"There is no map {key!r}. {suggestion(key, tale.maps)}")
    layout = tale.layouts[key]
    if spot := typed_spot(where):
        spots = [spot]
    elif not typed or (key == tale.first_map and not where):
        return key, cast(Spot, layout.spot_of(tale.start.at))
    elif spot := layout.spot_of(where):
        spots = [spot, *beside(spot)]
    elif where:
        raise BadUsage(f"There is no {where!r} on {key!r}. {suggestion(where, layout.places)}")
    else:
        everywhere = [(x, y) for y, row in enumerate(layout.rows) for x in range(len(row))]
        spots = [*(it.home for it in layout.things.values()), *everywhere]
    for spot in filter(layout.is_open, spots):
        if not any(it.thing.solid for it in layout.at_home.get(spot, ())):
            return key, spot
    raise BadUsage(f"There is no room to stand at {typed!r}.")


def _pairs(typed: str) -> Iterator[tuple[str, str]]:
    for pair in filter(str.strip, typed.split(",")):
        name, _, value = pair.partition("=")
        yield name.strip(), value.strip().lower()


def _gifts(tale: TaleRules, typed: str) -> Iterator[tuple[str, int]]:
    known = [*tale.all_items, *tale.relics, "gold"]
    for name, count in _pairs(typed):
        if (key := name.lower()) not in known:
            raise BadUsage(f"There is no item {name!r}. {suggestion(key, known)}")
        most = 1_000_000 if key == "gold" else MOST_HELD
        yield key, int(Option(key, "", "number", 1, (), 1, most).parse(count or 1, f"--give {key}"))


def _assign(scene: Tale, run: Run, name: str, value: str) -> None:
    tale = scene.tale(run)
    if (key := name.removeprefix("quest.")) != name and key in tale.quests:
        stages = tuple(Pick(it, it) for it in tale.quests[key].all_stages)
        scene.quests[key] = str(Option("stage", "", "choice", "", stages).parse(value))
    elif (key := name.removeprefix("party.")) != name and key in tale.companions:
        if key not in scene.party and Option(name, "", "flag", False).parse(value or "true"):
            scene.party.append(key)
            leader = scene.leader(run)
            party.follow(run, tale, party.recruit(run, tale, key, leader.level), leader)
    elif name in tale.vars:
        is_flag = isinstance(tale.vars[name], bool)
        option = Option(name, "", "flag" if is_flag else "number", 0, (), -(10**6), 10**6)
        scene.assign(tale, name, int(option.parse(value or is_flag or "", f"--var {name}")))
    else:
        names = [*tale.vars, *(f"quest.{it}" for it in tale.quests)]
        names += (f"party.{it}" for it in tale.companions)
        raise BadUsage(f"There is no variable {name!r}. {suggestion(name, names)}")
