"""Format 1's crawl: its potions, its gear as packed strings, and its own names for figures."""

from fivegates.kernel.content import Count, Record
from fivegates.packs.tree import Tree, at


class Potion(Record, frozen=True):
    hp: Count = 0
    mp: Count = 0

    def steps(self) -> list[Tree]:
        return [{verb: size} for verb, size in (("heal", self.hp), ("mana", self.mp)) if size]


def upgrade_state(crawl: Tree, content: Tree, state: Tree) -> None:
    hero, table = state["shared"]["actors"][crawl["hero"]], crawl["table"]
    rules = at(content, table.split(".")) if table else content
    levels = rules["classes"][crawl["hero_class"]]["levels"]
    level, stats = levels[min(hero["level"], len(levels)) - 1], hero["stats"]
    crawl["gear"] = {tile: _piece(code) for tile, code in crawl["gear"].items()}
    crawl["held"] = {}
    for hand in ("weapon", "shield"):
        if code := hero["gear"].pop(f"crawl_{hand}", None):
            crawl["held"][hand] = _piece(code)
            hero["gear"][hand] = f"gear.{crawl['held'][hand]['kind']}"
    held = crawl["held"].values()
    defence, mana = (
        sum(it["amount"] for it in held if it["secondary"] == stat) for stat in ("defence", "mp")
    )
    pool = {"mana": stats.pop("mp"), "max_mana": level["mp"] + mana}
    if outfit := crawl.pop("outfit"):
        crawl |= {"guest": True, "threat": max(outfit["might"], 1), "pool": pool}
        del stats["xp"]
    else:
        strength = level["power"] + sum(it["power"] for it in held)
        stats |= pool | {"strength": strength, "defence": defence}
    del crawl["slain_by"]
    for actor, timed in ((hero, crawl), *((it, it) for it in crawl["foes"])):
        if turns := timed.pop("alight"):
            actor["statuses"].append({"id": "alight", "turns": turns})


def _piece(code: str) -> Tree:
    kind, power, secondary, amount = code.split()
    return {"kind": kind, "power": int(power), "secondary": secondary, "amount": int(amount)}
