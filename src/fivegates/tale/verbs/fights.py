"""The verb for fights, and what follows a win or a defeat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from fivegates.kernel.content import Name
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome, Scene
from fivegates.rules.actor import add_gold
from fivegates.rules.effects import turns
from fivegates.rules.levels import restore
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.gates.kinds import gate_for
from fivegates.scenes.outcomes import Fought, fought
from fivegates.story import party
from fivegates.story.runner import Telling
from fivegates.story.step import FIGURES, GOLD, Acted, Part, Script, Step
from fivegates.tale import endings
from fivegates.tale.skirmish import Skirmish
from fivegates.tale.state import TaleState, tale_of
from fivegates.tale.verbs.places import CHECKPOINT

_REVIVAL = 4
"""After a fight, the fainted rise with this fraction of their life."""


class Fight(Step, frozen=True, kw_only=True):
    """Fights listed monsters in a party battle, or an encounter of any kind, such as `roads.ID`."""

    decides: ClassVar = True
    opens: ClassVar = (Gate,)
    kinds: ClassVar = {"won": "steps", "lost": "steps"}
    fight: Name | Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]
    won: Script = ()
    """The steps after a win."""
    lost: Script | None = None
    """The steps after a loss, with everyone just alive. Left out, a loss is a defeat: the party
    wakes at the last checkpoint, or the tale is lost."""
    threat: Annotated[int, Meta(ge=1, le=1000)] = 100
    """Scales the enemies' life and damage, in percent."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        if isinstance(self.fight, str):
            yield Part("fight", "encounter", self.fight)
        else:
            yield from (Part(f"fight.{at}", "monster", key) for at, key in enumerate(self.fight))

    @property
    def monsters(self) -> list[str]:
        if isinstance(self.fight, str):
            return [] if "." in self.fight else [self.fight]
        return list(self.fight)

    def act(self, telling: Telling) -> Acted:
        telling.run.count("fights")
        return self.scene(tale_of(telling), telling.run)

    def scene(self, scene: TaleState, run: Run) -> Scene:
        if not self.monsters:
            return gate_for(str(self.fight), scene.party, self.threat, scene.tempo)
        card = scene.layout(run).drawn.battle_card or scene.tale(run).battles.card
        return Skirmish(
            scene.party.copy(), self.threat, table="battles", monsters=self.monsters, card=card
        )

    def resume(self, telling: Telling, outcome: Outcome) -> Acted:
        scene, run, ended = tale_of(telling), telling.run, fought(outcome)
        turns.end_encounter(run, telling.members)
        if ended.result == "lost" and self.lost is None:
            return _defeat(scene, telling, ended)
        for each in telling.members:
            each.hp = each.hp or max(each.max_hp // _REVIVAL, 1)
        if ended.result == "won":
            run.count("fights won")
            beaten = [scene.tale(run).monsters[key] for key in self.monsters]
            if gold := add_gold(run, telling.owner, sum(it.gold for it in beaten)):
                telling.tell("gained", "gold", gold)
            party.teach(run, telling.story, telling.members, sum(it.experience for it in beaten))
        telling.enter(ended.result)
        return None

    def reads(self) -> Iterable[str]:
        return (CHECKPOINT,) * (self.lost is None)

    def writes(self) -> Iterable[str]:
        return (FIGURES, GOLD)


def _defeat(scene: TaleState, telling: Telling, ended: Fought) -> Acted:
    if scene.checkpoint is None:
        return endings.fallen(telling, ended)
    scene.frames.clear()
    for each in telling.members:
        restore(each)
    telling.run.count("defeats")
    scene.arrive(telling.run, scene.checkpoint[0], scene.checkpoint[1:])
    telling.run.tell("noticed", "tale.defeated", cause=ended.cause)
    return None
