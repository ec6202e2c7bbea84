"""The one record of a fighter in content. A scene extends it with what only that scene needs."""

from collections.abc import Iterator

from fivegates.kernel.content import LARGEST, Count, Fault, Id, Positive
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects.records import Skill, Source


class Fighter(Source, frozen=True, kw_only=True):
    look: str

    def abilities(self, run: Run) -> list[str]:
        """For an `Actor` made from this record."""
        return [run.game.rulebook.path_of(self)] if self.has_effects else []

    def actor(self, run: Run, actor_id: str, kind: str, life: int, **stats: int) -> Actor:
        return Actor(
            actor_id, self.name, self.look, life, life, kind,
            stats=stats, abilities=self.abilities(run),
        )  # fmt: skip


class Influence(Source, frozen=True, kw_only=True):
    """What acts for the enemies of a place, besides their own records."""

    only: tuple[Id, ...] = ()
    """It acts only for enemies with one of these tags; by default for all."""


class Enemy(Fighter, frozen=True, kw_only=True):
    """A fighter that chooses for itself, and shows what it has chosen."""

    plain_weight: Count = 1
    """How often it takes its next move, or else its plain attack, against its skills' weights."""
    moves: tuple[Skill, ...] = ()
    """Played in order, over and over. One with no steps passes the turn."""
    desperate: tuple[Skill, ...] = ()
    """Played in place of `moves`, once it has fallen to half its life."""
    openings: Positive = 1
    """It begins with one of this many first moves."""

    @property
    def has_effects(self) -> bool:
        return bool(self.moves or self.desperate) or super().has_effects

    def abilities(self, run: Run) -> list[str]:
        own, paths = super().abilities(run), getattr(run.shared, "influences", ())
        records = run.game.rulebook.records if paths else {}
        laid = [it for it in paths if not records[it].only or {*records[it].only} & {*self.tags}]
        # Only a record of its own makes it choose among skills.
        return [run.game.rulebook.path_of(self), *laid] if laid else own

    def faults(self) -> Iterator[Fault]:
        if self.openings > max(len(self.moves), 1):
            yield Fault("openings", f"cannot be more than its {len(self.moves)} moves")
        for cycle in ("moves", "desperate"):
            for index, move in enumerate(getattr(self, cycle)):
                if move.weight != 1:
                    yield Fault(f"{cycle}.{index}.weight", "is never read: moves come in order")


def scaled(figure: int, threat: int, down: bool = False) -> int:
    """An enemy's life or damage at `threat` percent: to the nearest, but never rounded away."""
    return figure and min(max((figure * threat + (0 if down else 50)) // 100, 1), LARGEST)
