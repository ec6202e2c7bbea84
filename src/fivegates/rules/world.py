"""What the scenes of a run share."""

from msgspec import Struct, field

from fivegates.kernel.observer import RunObserver
from fivegates.kernel.run import Run
from fivegates.kernel.scene import require
from fivegates.rules.actor import Actor, actors
from fivegates.rules.fighters import Influence
from fivegates.rules.observer import PartyObserver


class World(Struct, forbid_unknown_fields=True):
    """A game's shared state. A game that shares more extends it."""

    actors: dict[str, Actor] = field(default_factory=dict)

    def onlooker(self, run: Run) -> RunObserver:
        return PartyObserver(run)

    def check(self, run: Run) -> None:
        for key, each in self.actors.items():
            require(key == each.id, f"the actor {key!r} has another id")
            require(each.hp <= each.max_hp, f"the actor {key!r} has more life than fits")
            require(each.look in run.game.theme.looks, f"there is no look {each.look!r}")
            require(not each.purse or each.purse in actors(run), f"{key!r} shares nobody's purse")
            if run.game.rulebook:
                run.game.rulebook.check(each)
            else:
                require(not (each.abilities or each.statuses or each.relics), "it has no effects")


class Influenced(World, forbid_unknown_fields=True):
    influences: list[str] = field(default_factory=list)
    """The content paths of those that act for each enemy who is made now."""

    def check(self, run: Run) -> None:
        super().check(run)
        for path in self.influences:
            require(isinstance(run.game.rulebook.records[path], Influence), "no such influence")
