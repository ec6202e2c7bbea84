"""A story's state as named facts, which a proof can read from a run and put into one."""

from collections.abc import Hashable
from typing import Any, cast

from fivegates.kernel.run import Run
from fivegates.rules.actor import actors
from fivegates.story import party
from fivegates.story.step import FIGURES, GOLD
from fivegates.tale.layout import Placed
from fivegates.tale.scene import Tale
from fivegates.tale.verbs import CHECKPOINT, FACING

OUTSIDE = (FIGURES, FACING)
"""What a state of the search leaves out."""


def scene_of(run: Run) -> Tale:
    return cast(Tale, run.stack[0])


def once(path: str) -> str:
    return f"once.{path}"


def value_of(run: Run, fact: str) -> Hashable:
    scene = scene_of(run)
    kind, _, key = fact.partition(".")
    if not key:
        return scene.vars.get(fact, scene.tale(run).vars[fact])
    if kind == "thing":
        state = scene.state_of(placed := _placed(run, key))
        return None if placed.thing.wander or placed.thing.patrol else state.at, state.done
    if kind == "has":
        return party.held(scene.members(run), key)
    if fact in (GOLD, CHECKPOINT):
        return scene.leader(run).stats["gold"] if fact == GOLD else scene.checkpoint
    if kind == "quest":
        return scene.quests.get(key)
    return key in (scene.spent if kind == "once" else scene.party)


def put(run: Run, fact: str, value: Any) -> None:
    if value_of(run, fact) == value:
        return
    scene = scene_of(run)
    tale, leader = scene.tale(run), scene.leader(run)
    kind, _, key = fact.partition(".")
    if not key:
        scene.assign(tale, fact, value)
    elif kind == "thing":
        scene.change(_placed(run, key), at=value[0], done=value[1])
    elif kind == "has":
        while party.give_up(scene.members(run), key):
            pass
        (leader.relics if key in tale.relics else leader.items).extend([key] * value)
    elif fact == GOLD:
        leader.stats["gold"] = value
    elif fact == CHECKPOINT:
        scene.checkpoint = value
    elif kind == "quest":
        scene.quests = {k: it for k, it in (scene.quests | {key: value}).items() if it}
    elif kind == "once":
        scene.spent = sorted({*scene.spent} ^ {key})
    elif value:
        scene.party.append(key)
        party.follow(run, tale, actors(run).get(key) or party.recruit(run, tale, key), leader)
    else:
        scene.party.remove(key)


def in_order(facts: set[str]) -> list[str]:
    """Who is in the party comes before what it holds, since they bring things along."""
    return sorted(facts.difference(OUTSIDE), key=lambda it: (not it.startswith("party."), it))


def _placed(run: Run, key: str) -> Placed:
    place, _, name = key.partition(".")
    return scene_of(run).tale(run).layouts[place].things[name]
