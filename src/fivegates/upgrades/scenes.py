"""Brings the scenes of a format 1 state to format 2, once its fighters have been."""

from collections.abc import Callable

import msgspec

from fivegates.packs.tree import Tree
from fivegates.upgrades import arena, crawl, lone_fights, story
from fivegates.upgrades.steps import LOWERED


def upgrade_scenes(content: Tree, state: Tree) -> None:
    """`content` is in format 1."""
    for scene in state["stack"]:
        if upgrade := _UPGRADES.get(scene["scene"]):
            upgrade(scene, content, state)


def _battle(battle: Tree, content: Tree, state: Tree) -> None:
    actors, cause = state["shared"]["actors"], battle.pop("cause")
    battle["threat"] = battle.pop("might")
    del battle["bestiary"]
    for key in battle["heroes"]:
        actors[key]["felled_by"] = "" if actors[key]["hp"] else cause
    for key, intent in battle.pop("intents").items():
        cycle = "desperate" if intent["desperate"] else "moves"
        move = f"{actors[key]['abilities'][0]}.{cycle}.{intent['step']}"
        actors[key]["intent"] = intent | {"skill": move}
    for left in battle.pop("hexes"):
        spell = _spell(content, left["spell"])
        status = {"id": LOWERED[spell["lowers"]], "turns": left["rounds"]}
        status |= {"amount": spell["reduction"], "element": spell["element"]}
        actors[left["target"]]["statuses"].append(status)


def _spell(content: Tree, key: str) -> Tree:
    if "items" in content:
        return dict(content["items"]["spells"][key])
    schools, above = list(content["spells"]["schools"].items()), int(key.removeprefix("spell")) - 1
    element, school = schools[above % len(schools)]
    reduction = school["reduction"]["base"] + school["reduction"].get("per_level", 0) * above
    return {"element": element, "lowers": school["lowers"], "reduction": reduction}


def _journey(journey: Tree, content: Tree, state: Tree) -> None:
    """A choice under way was in its fight, at its relics, or in its shop."""
    journey["vars"] = dict.fromkeys(map(story.variable, journey.pop("flags")), True)
    if not (chosen := journey.pop("chosen")):
        return
    node, word = chosen
    table = content["story"]["nodes"][node]["choices"][word]
    old = {key: it for key, it in table.items() if key in story.Choice.__struct_fields__}
    choice = msgspec.convert(old, story.Choice)
    above = [scene["scene"] for scene in state["stack"][1:2]]
    taken = 1 if above not in ([], ["market"]) else len(choice.rewards()) + 1
    if taken <= len(choice.steps()):
        frame = {"block": f"story.nodes.{node}.choices.{word}.do", "thing": f"{node}.{word}"}
        journey["frames"] = [frame | {"taken": taken, "again": not above}]


def _market(market: Tree, content: Tree, state: Tree) -> None:
    del market["purse"]


_UPGRADES: dict[str, Callable[[Tree, Tree, Tree], None]] = {
    "battle": _battle,
    "market": _market,
    "journey": _journey,
    "rooms": lone_fights.rooms,
    "swings": lone_fights.swings,
    "road": lone_fights.road,
    "walk": lone_fights.walk,
    "duel": lone_fights.duel,
    "arena": arena.arena,
    "vault": arena.vault,
    "crawl": crawl.upgrade_state,
}
