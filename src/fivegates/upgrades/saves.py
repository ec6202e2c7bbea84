"""Brings saves and recordings from format 1 to format 2.

Format 1 held each fighter's abilities by value. Today it holds where they come from, which only
the content that the run was played with can tell.
"""

from collections.abc import Iterable, Iterator

import msgspec

from fivegates.kernel.documents import states
from fivegates.kernel.errors import BadUsage
from fivegates.packs.tree import Tree, at
from fivegates.packs.tweaks import tweaked
from fivegates.upgrades import editions, steps
from fivegates.upgrades.content import ENEMIES, HEROES, POTIONS, tables
from fivegates.upgrades.old_records import Ability, Potion
from fivegates.upgrades.scenes import upgrade_scenes


def from_format_1(document: Tree) -> None:
    if "changes" not in document:
        return
    game, changes = document["game"], document["changes"]
    packs, tweaks = changes.get("packs", ()), changes.get("tweaks", {})
    for pack in packs:
        pack["format"] = editions.FIRST
    if not editions.has_first_edition(game):
        return
    if packs or tweaks or game == "campaign":
        changes["edition"] = editions.FIRST
    try:
        content = tweaked(editions.laid(game, (pack["tree"] for pack in packs), []), tweaks)
    except BadUsage as error:
        raise ValueError(error) from None
    for state in states(document):
        _Run(game, content, state).upgrade()
        upgrade_scenes(content, state)


class _Run:
    def __init__(self, game: str, content: Tree, state: Tree) -> None:
        self.game, self.content = game, content
        self.stack: list[Tree] = state["stack"]
        self.actors: dict[str, Tree] = state["shared"]["actors"]

    def upgrade(self) -> None:
        journey = self.stack[0] if self.stack[0]["scene"] == "journey" else {}
        leader, *companions = journey.get("party", [""])
        for actor in self._everyone():
            held = _abilities(actor.pop("abilities", ()))
            self.order, self.places = held.copy(), dict[str, int]()
            actor |= {"abilities": [], "statuses": [], "spent": []}
            self._take_record(actor, held)
            self.places.clear()
            for key in actor.get("gear", {}).values():
                for shelf in ("weapons", "armors"):
                    self._take(actor, held, f"items.{shelf}.{key}")
            if actor["id"] == leader:
                actor["relics"] = journey.pop("relics", [])
                for key in actor["relics"]:
                    self._take(actor, held, f"relics.{key}")
                for path in (f"companions.{key}.lends" for key in companions):
                    actor["abilities"] += [path] * self._take(actor, held, path)
            elif actor["id"] in companions:
                actor["purse"] = leader
            self._take_boons(actor, held)
            actor["gained"] = sorted(self.places, key=self.places.__getitem__)
            for status in ("ward", "charge"):
                if amount := actor.get("stats", {}).pop(status, 0):
                    actor["statuses"].append({"id": status, "amount": amount})

    def _everyone(self) -> Iterator[Tree]:
        yield from self.actors.values()
        for scene in self.stack:
            if scene["scene"] == "crawl":
                yield from scene["foes"]
            elif scene["scene"] == "arena":
                yield from (it["actor"] for it in (*scene["monsters"], scene["boss"]) if it)

    def _take_record(self, actor: Tree, held: list[Ability]) -> None:
        for path, record in self._records(actor):
            habit = at(self.content, ("battle", "habits", record.get("kind", "")))
            moves = record.get("moves") or (habit and path.startswith("monsters."))
            actor["abilities"] += [path] * bool(self._take(actor, held, path) or moves)
            return

    def _records(self, actor: Tree) -> Iterable[tuple[str, Tree]]:
        """Those that the actor may have been made from, the likeliest first."""
        key, kind = actor["id"].removeprefix("double."), actor["kind"]
        if key == kind:
            return (it for it in self._tables(HEROES.get(self.game, ())) if _id_of(it[0]) == kind)
        records = self._tables(ENEMIES[self.game])
        if self.game == "party":
            names = self.content["lists"]["names"]
            alike = [
                it for it in records if (it[1]["kind"], it[1]["look"]) == (kind, actor["look"])
            ]
            named = (actor["name"], *(at for at, it in enumerate(names, 1) if it == actor["name"]))
            return sorted(alike, key=lambda it: it[1]["name"] not in named)
        gate = f"{self.stack[1]['table']}." if self.game == "campaign" and self.stack[1:] else ""
        here = (it for it in records if it[0].startswith(gate))
        return (it for it in here if _id_of(it[0]) == kind or it[0].endswith(".duel.foe"))

    def _tables(self, patterns: Iterable[str]) -> Iterator[tuple[str, Tree]]:
        return (it for pattern in patterns for it in tables(self.content, pattern))

    def _take(self, actor: Tree, held: list[Ability], path: str) -> bool:
        """Strikes what that source gave off `held`. False if it has nothing that can act."""
        found = at(self.content, path.split("."))
        given = _abilities(found.get("abilities", ()) if isinstance(found, dict) else found or ())
        acting = [it for it in given if steps.can_act(it)]
        falls = [it for it in acting if steps.trigger_of(it) == "fall"]
        spent = [it for it in falls if it.effect == "revive"]
        for ability in reversed(given):
            if ability in held:
                held.remove(ability)
                self.places[_id_of(path.removesuffix(".lends"))] = self.order.index(ability)
                spent = [it for it in spent if it is not ability]
        marks = (
            f"{path}.on.fall.{at}" for at, it in enumerate(falls) if any(it is s for s in spent)
        )
        actor["spent"] = sorted([*actor["spent"], *marks])
        return bool(acting)

    def _take_boons(self, actor: Tree, held: list[Ability]) -> None:
        """Whatever is left came from potions."""
        statuses: dict[Ability, str] = {}
        for path, table in tables(self.content, POTIONS.get(self.game, "-")) if held else ():
            potion = Potion(stat="life", abilities=tuple(_abilities(table["abilities"])))
            statuses |= {it: key for key, it in steps.boons(_id_of(path), potion).items()}
        actor["statuses"] += ({"id": statuses[it]} for it in held if it in statuses)
        self.places |= {statuses[it]: self.order.index(it) for it in held if it in statuses}


def _abilities(written: object) -> list[Ability]:
    return msgspec.convert(written, list[Ability])


def _id_of(path: str) -> str:
    return path.rpartition(".")[2]
