"""The arena and the Vault in format 1: their content, and their scenes in a save."""

from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import LARGEST, Count, Name, Record
from fivegates.packs.tree import Tree, at


class Pace(Record, frozen=True):
    free_paws: bool = False


class Boss(Record, frozen=True):
    """Nothing ever read these."""

    weight: Count = 1
    mark: Annotated[str, Meta(pattern=r"^\S\Z")] | None = None
    hearing: Annotated[int, Meta(ge=0, le=200)] = 0


class Cat(Record, frozen=True):
    name: Name
    look: str


class Vault(Record, frozen=True):
    cat: Cat


def as_released(rules: Tree) -> None:
    """A turn was a blow, and threat rounded down."""
    rules["rounds_down"] = True
    if isinstance(pace := rules.setdefault("pace", {}), dict):
        pace["turn"] = 0


def vault(scene: Tree, content: Tree, state: Tree) -> None:
    leader = state["shared"]["actors"][scene["party"][0]]
    state["stack"][-1]["look"] = leader["look"]
    leader["name"], leader["look"] = scene.pop("name"), scene.pop("look")


def arena(scene: Tree, content: Tree, state: Tree) -> None:
    rules = at(content, scene["table"].split(".")) if scene["table"] else content
    hero, boss = state["shared"]["actors"][scene["hero"]], scene["boss"]
    scene["threat"] = scene.pop("menace")
    del scene["armour"], scene["last_foe"]
    held = (hero["gear"][hand] for hand in ("primary", "secondary") if hand in hero["gear"])
    weapons = sum(content["items"]["weapons"][key]["damage"] for key in held)
    scene["power"] = max(scene["power"] - weapons - hero["stats"].get("strength", 0), 0)
    if scene.pop("braced_until") > scene["now"]:
        hero["statuses"].append({"id": "braced"})
    for monster in filter(None, (*scene["monsters"], boss)):
        kind = rules["boss"] if monster is boss else rules["kinds"][monster["actor"]["kind"]]
        own = kind.get("damage", 1)
        damage = own and min(max(own * scene["threat"] // 100, 1), LARGEST)
        monster["actor"]["stats"]["damage"] = damage
    if boss:
        scene["monsters"], scene["waiting"] = [], scene["monsters"]
