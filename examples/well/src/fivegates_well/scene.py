"""The new scene: its rules, its view and its bots. Nothing here draws or reads a key."""

from collections.abc import Sequence

from fivegates import Bot, Run, View
from fivegates.kit import (
    Choice,
    Count,
    Counter,
    Figure,
    Lineup,
    Menu,
    Meter,
    Next,
    Outcome,
    Scene,
    SceneType,
    require,
)
from fivegates_well.rules import Well

DIVER = "diver"


class Descent(Scene):
    ropes: Count
    depth: Count = 0
    sack: Count = 0

    def well(self, run: Run) -> Well:
        return run.rules(self.table, Well)

    def commands(self, run: Run) -> Sequence[str]:
        return ("down", "up") if self.depth else ("down",)

    def apply(self, run: Run, command: str) -> Next:
        if command == "down":
            return self._descend(run)
        if command != "up":
            raise run.unknown(command)
        if not self.depth:
            raise run.refusal("descent.at_top")
        run.shared.gold += self.sack
        run.score = run.shared.gold
        run.tell("gained", "descent.banked", DIVER, amount=self.sack)
        return self._end_trip(run)

    def check(self, run: Run) -> None:
        require(0 < self.ropes <= self.well(run).ropes, "the ropes do not add up")

    def _descend(self, run: Run) -> Next:
        well = self.well(run)
        if run.dice.chance(well.risk(self.depth), 100):
            run.count("falls")
            run.tell("struck", "descent.snapped", target=DIVER, amount=self.sack)
            return self._end_trip(run)
        find = run.dice.pick(list(well.finds.values()))
        self.depth += 1
        self.sack += find.gold
        run.tell("gained", "descent.found", DIVER, amount=find.gold, find=find.name)
        return None

    def _end_trip(self, run: Run) -> Next:
        self.ropes, self.depth, self.sack = self.ropes - 1, 0, 0
        if run.shared.gold >= self.well(run).goal:
            return Outcome("won")
        return None if self.ropes else Outcome("lost", {"cause": run.text("descent.no_rope")})


def view(scene: Descent, run: Run) -> View:
    well, text = scene.well(run), run.text
    risk = text("descent.risk", risk=well.risk(scene.depth))
    return View(
        scene="descent",
        title=text("descent.ledge", depth=scene.depth) if scene.depth else text("descent.top"),
        stage=Lineup("shaft" if scene.depth else "yard"),
        figures=(Figure(DIVER, DIVER, text("descent.diver"), "ally"),),
        hud=(
            Meter(text("descent.gold"), min(run.shared.gold, well.goal), well.goal, "progress"),
            Counter(text("descent.sack"), scene.sack, "gold"),
            Counter(text("descent.ropes"), scene.ropes),
        ),
        menu=Menu(
            text("descent.ask"),
            (
                Choice("down", text("descent.down"), (risk,)),
                Choice("up", text("descent.up"), enabled=scene.depth > 0),
            ),
        ),
    )


def careless(scene: Descent, run: Run, bot: Bot) -> str:
    """Turns back at the second ledge."""
    return "down" if scene.depth < 2 else "up"


def skilled(scene: Descent, run: Run, bot: Bot) -> str:
    """Goes on until the sack holds this rope's share of what is still needed."""
    needed = scene.well(run).goal - run.shared.gold
    return "up" if scene.depth and scene.sack * scene.ropes >= needed else "down"


def observe(scene: Descent, run: Run) -> bytes:
    return bytes(min(255, n) for n in (scene.ropes, scene.depth, scene.sack, run.shared.gold))


DESCENT = SceneType(
    state=Descent,
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=("down", "up"),
    shape=(4,),
    observe=observe,
)
