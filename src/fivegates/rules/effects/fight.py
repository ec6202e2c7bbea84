"""What effects ask of the scene that they act in: who is there, and what a blow means."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import asdict, replace

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.gear import attack_with, defence_with
from fivegates.rules.items import Casting, items_of

_MEASURES = {"attack": attack_with, "defence": defence_with}


class Fight(Scene):
    """The base of scenes in which fighters act. By default: no sides, summoning or pushing."""

    def sides(self, run: Run) -> tuple[Sequence[Actor], Sequence[Actor]]:
        """The heroes and their enemies, with any fallen who could still be brought back."""
        return (), ()

    def allies(self, run: Run, actor: Actor) -> list[Actor]:
        """The actor's side, the actor included."""
        return list(next((side for side in self.sides(run) if _holds(side, actor)), [actor]))

    def opponents(self, run: Run, actor: Actor) -> list[Actor]:
        heroes, enemies = self.sides(run)
        return list(enemies if _holds(heroes, actor) else heroes)

    def base_figure(self, run: Run, actor: Actor, figure: str) -> int:
        """The actor's attack, defence or dodge before statuses and other changes."""
        measure = _MEASURES.get(figure)
        return measure(items_of(run), actor, actor.gear) if measure else 0

    def spell_growth(self, run: Run) -> int:
        """The percent that each of a caster's levels after the first adds to a spell's force."""
        return next(filter(None, (it.spell_growth for it in rulebook(run).all_of(Casting))), 0)

    def reaches(self, run: Run, user: Actor, means: Effect, target: Actor) -> bool:
        """Whether a step of this skill, or of this trigger's source, can be aimed there."""
        return True

    def caught(self, run: Run, user: Actor, means: Effect, aimed: Actor) -> list[Actor]:
        """Those of the target's side who stand in the skill's shape."""
        return [aimed]

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        """Strikes by the scene's own formula. False if the blow was dodged."""
        return False

    def summon(self, run: Run, summoner: Actor, kind: str) -> Actor | None:
        """Brings an enemy of that id in on the summoner's side, if there is one and it fits."""
        return None

    def push(self, run: Run, pusher: Actor, target: Actor, tiles: int) -> bool:
        """Moves the target away, or nearer if `tiles` is below 0. False if it stays put."""
        return False

    def interrupt(self, run: Run, target: Actor) -> bool:
        """Cancels what the target has announced by the scene's own rules, if anything."""
        return False

    def withdraw(self, run: Run, actor: Actor) -> bool:
        """Takes a fighter out of the fight unbeaten, if it may go."""
        return False

    def can_rise(self, run: Run, actor: Actor) -> bool:
        return True

    def risen(self, run: Run, actor: Actor) -> None:
        """Takes back into the fight someone whom a step has revived."""

    def copy_in(self, twin: Run) -> Self:
        """This fight as it stands in a twin of its run."""
        scene = twin.stack[-1]
        assert isinstance(scene, type(self))
        return scene

    def twin(self, run: Run) -> Run:
        """A run in which this fight can go on, with nothing that it changes shared."""
        twin = with_fresh_events(run)
        twin.shared = replace(
            run.shared, actors={key: it.twin() for key, it in actors(run).items()}
        )
        held = {key: it.copy() for key, it in asdict(self).items() if type(it) in (list, dict)}
        twin.stack = [*run.stack[:-1], replace(self, **held)]
        return twin


def with_fresh_events(run: Run) -> Run:
    """A run that shares all state with this one, but keeps its own events and counts."""
    # `copy.copy` would go by way of a snapshot, at several times the cost.
    other = object.__new__(Run)
    other.__dict__ = vars(run).copy()
    other.events, other.stats, other.chain, other.source, other.uses = [], {}, None, "", None
    return other


def _holds(side: Sequence[Actor], actor: Actor) -> bool:
    return any(each is actor for each in side)


_NO_FIGHT = Fight()


def fight_of(run: Run) -> Fight:
    scene = run.stack[-1] if run.stack else None
    return scene if isinstance(scene, Fight) else _NO_FIGHT
