"""Swings and duels in a format 1 state, where a fighter's stats held copies of the content."""

from fivegates.kernel.content import LARGEST
from fivegates.packs.tree import Tree, at, join

_KNACKS = ("chance", "reach", "cleave", "riposte", "flurry", "windup", "heavy")
_GUARDS = {"room": "monsters", "boss": "bosses", "danger": "dangers"}


def rooms(scene: Tree, content: Tree, state: Tree) -> None:
    for key, actor in state["shared"]["actors"].items():
        table = "weapons" if key == scene["hero"] else "monster_weapons"
        held = [
            actor["gear"]["weapon"],
            *(actor["stats"].get(it, 0) for it in ("damage", *_KNACKS)),
        ]
        alike = [
            f"{table}.{name}"
            for name, weapon in content[table].items()
            if held == [weapon.get(it, 0) for it in ("name", "damage", *_KNACKS)]
        ]
        if not alike:
            raise ValueError(f"the castle has no such weapon as {key!r} holds")
        _arm(actor, alike[0])


def swings(scene: Tree, content: Tree, state: Tree) -> None:
    actors, keep = state["shared"]["actors"], state["stack"][-2]
    scene["foes"] = [scene.pop("foe"), *scene.pop("others")]
    counts = {key: actors[key]["stats"].pop("wound_up", None) for key in actors}
    scene["wound_up"] = {key: count for key, count in counts.items() if count is not None}
    if keep["scene"] != "keep":
        return
    table, hall, hero = keep["table"], keep["halls"][keep["at"]], actors[scene["hero"]]
    for key in scene["foes"]:
        _arm(actors[key], f"{table}.{_GUARDS[hall['role']]}.{hall['monster']}.weapon")
    del hero["gear"]["weapon"]
    for stat in ("damage", "armour", *_KNACKS):
        hero["stats"].pop(stat, 0)
    rules = at(content, table.split("."))
    loot = [
        (rules["rooms"][it["room"]] if it["room"] else rules[f"{it['role']}_room"]).get("loot", {})
        for it in keep["halls"]
        if it["cleared"] and it["role"] != "entrance"
    ]
    edge = sum(it.get("edge", 0) for it in loot)
    scene |= {
        "table": table,
        "style": f"{table}.styles.{keep['used']}",
        "power": rules["styles"][keep["used"]]["damage"] * (100 + edge),
        "armour": sum(it.get("armour", 0) for it in loot),
        "threat": _scaled(_threat(keep, content), 100 + rules.get("alarm", 10) * keep["alarms"]),
    }


def road(gate: Tree, content: Tree, state: Tree) -> None:
    stats = state["shared"]["actors"][gate["party"][0]]["stats"]
    share = at(content, gate["table"].split(".")).get("magic_edge", 0)
    kit = {"heal": stats.pop("heal"), "heals": stats.pop("heals")}
    del stats["damage"]
    for scene in state["stack"]:
        if scene["scene"] in ("walk", "duel"):
            scene["kit"] = kit | {"edge": stats.get("max_mana", 0) * share // 100}


def walk(scene: Tree, content: Tree, state: Tree) -> None:
    scene["threat"] = scene.pop("menace")
    del scene["live"], scene["armour"]
    if "kit" not in scene:
        scene["kit"] = {"heal": state["shared"]["actors"][scene["hero"]]["stats"].pop("heal")}


def duel(scene: Tree, content: Tree, state: Tree) -> None:
    """The foe's damage had the hero's armour taken off it."""
    parent, actors = state["stack"][-2], state["shared"]["actors"]
    hero, foe = actors[scene["hero"]], actors[scene.pop("foe")]
    if parent["scene"] == "walk":
        record, threat = join(parent["table"], "enemies", foe["kind"]), parent["threat"]
        scene["kit"] = scene.get("kit", parent["kit"])
    else:
        record, threat = f"{parent['table']}.duel.foe", _threat(parent, content)
    del scene["script"]
    scene |= {"foes": [foe["id"]], "record": record}
    foe["stats"] = {key: it for key, it in foe["stats"].items() if not key.startswith("habit_")}
    foe["stats"]["damage"] = _scaled(at(content, record.split("."))["damage"], threat)
    for one, other in ((hero, foe), (foe, hero)):
        one["felled_by"] = "" if one["hp"] else other["name"]


def _threat(gate: Tree, content: Tree) -> int:
    might: int = at(content, gate["table"].split("."))["might"]
    return min(max(int(gate["threat"]) * might // 100, 1), LARGEST)


def _arm(actor: Tree, weapon: str) -> None:
    actor["gear"]["weapon"], stats = weapon, actor["stats"]
    stats["defence"] = stats.pop("armour", 0)
    for knack in _KNACKS:
        stats.pop(knack, 0)


def _scaled(figure: int, threat: int) -> int:
    return min(max((figure * threat + 50) // 100, 1), LARGEST)
