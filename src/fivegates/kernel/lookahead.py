"""The `search` bot, which knows no game: it reads only commands, views and events.

It has a habit, which is another bot's tactics. Where the habit seems to lead to harm, it tries each
command on fair copies, plays on by habit, and takes one that turns out clearly better. Where
nothing threatens it, `exploration` leads, and among rewards, `picks`.
"""

from functools import partial
from typing import Any, NamedTuple

from fivegates.kernel import exploration, menu_paths, picks
from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import Refused
from fivegates.kernel.fair import fair_copy, keeps_secrets
from fivegates.kernel.run import Run
from fivegates.kernel.trials import MARGIN, MOST_PLANS, Future, Plan, Trials, lives
from fivegates.kernel.view import Clock, View

_TURNS = 16
"""How far it looks where the game waits. Against a clock it looks a second and a half."""
_RIVALS = 12
_PROBES = 2
_WEARY = 0.7
_FOE_FELLED = 0.05


class _Stakes(NamedTuple):
    """What the player is shown of the two sides."""

    allies: frozenset[str]
    life: int
    full_life: int
    foes_life: int
    clock: Clock | None
    is_far: bool = False
    """Whether the look ahead goes on past this scene's end."""

    @staticmethod
    def of(view: View) -> "_Stakes":
        ours = lives(view, "ally")
        full = sum(it.most for it in ours) or 1
        return _Stakes(
            frozenset(it.id for it in view.figures if it.side == "ally"),
            sum(it.value for it in ours) if ours else full,
            full,
            max(sum(it.most for it in lives(view, "foe")), full),
            view.clock if view.clock and view.clock.live else None,
        )

    def kept_up(self, run: Run) -> str:
        """The last command, if it struck at a foe who still stands: scattered blows fell none."""
        if self.clock or not run.history or any(it.kind == "defeated" for it in run.events):
            return ""
        blows = (it for it in run.events if it.kind in ("struck", "missed"))
        if any(it.actor in self.allies and it.target not in self.allies for it in blows):
            return run.history[-1] if run.history[-1] in run.commands() else ""
        return ""

    @property
    def horizon(self) -> int:
        return self.clock.rate * 3 // 2 if self.clock else _TURNS * (1 + self.is_far)

    @property
    def held(self) -> int:
        """For how many steps a command is kept up."""
        return max(self.clock.rate // 4, 1) if self.clock else 1


class Search(Bot):
    def choose(self, run: Run) -> str:
        habit = super().choose(run)
        mind = self.memory.setdefault("search", _fresh(None))
        where = len(run.stack), run.scene_type.name, run.score
        kinds = {event.kind for event in run.events}
        if where != mind["where"] or "defeated" in kinds:
            mind.update(_fresh(where))
        commands = run.commands()
        if mind["errand"] and mind["errand"][0] in commands:
            command, *mind["errand"] = mind["errand"]
            return str(command)
        if run.steps < mind["until"] and "noticed" not in kinds:
            return str(mind["held"]) if mind["held"] in commands else habit
        if keeps_secrets(run, view := run.view()):
            return habit
        if exploration.is_calm(view):
            return exploration.choose(self, run, view, habit)
        stakes = _Stakes.of(view)
        if is_fight := any(it.side == "foe" for it in view.figures):
            mind["last fight"] = stakes
        if len(commands) == 1:
            return habit
        if view.menu and not is_fight and (others := picks.forgone(run, habit)):
            return picks.choose(self, run, habit, others)
        if view.menu and not is_fight and (errand := self._errand(run, habit)):
            command, *mind["errand"] = errand
            return str(command)
        habit = stakes.kept_up(run) or habit
        # Against a clock the habit is followed afresh at each tick.
        trials = Trials(self, run, () if stakes.clock else (habit,), partial(_play, stakes))
        weary = not stakes.clock and stakes.life < _WEARY * stakes.full_life
        if not (weary or any(it.harmful for it in trials.futures(trials.usual, _PROBES))):
            # In menus it stays awake, so as not to leave a shop unthinking.
            rest = stakes.horizon // 3 if is_fight or not view.menu else 0
            mind.update(held="", until=run.steps + rest)
            return habit
        rivals = [(it,) for it in self.dice.shuffled(commands) if (it,) != trials.usual]
        # Putting a danger off can look like avoiding it, so each detour needs a better reason.
        better = "".join(trials.best(rivals[:_RIVALS], MARGIN * (1 + mind["detours"] / 4)))
        mind.update(held=better, until=run.steps + stakes.held)
        mind["detours"] += bool(better)
        return better or habit

    def _errand(self, run: Run, habit: str) -> Plan:
        """What to do before the habit leaves a shop or the like, judged by the fights to come."""
        stakes, seed = self.memory["search"].get("last fight"), str(run.steps)
        if not stakes or stakes.clock or not menu_paths.leaves(fair_copy(run, seed), habit):
            return ()
        rivals = self.dice.shuffled(menu_paths.menu_paths(fair_copy(run, seed)))[:MOST_PLANS]
        return Trials(self, run, (habit,), partial(_play, stakes._replace(is_far=True))).best(
            rivals
        )


def _fresh(where: object) -> dict[str, Any]:
    return {"where": where, "held": "", "until": 0, "detours": 0, "errand": []}


def _play(stakes: _Stakes, run: Run, plan: Plan, habit: Bot) -> Future:
    scene, depth = run.scene, len(run.stack)
    score, turns, hurt, ours, theirs = run.score, 0, False, 0, 0
    fallen: set[str] = set()
    planned = plan * stakes.held
    for step in range(3 * stakes.horizon):
        is_planned = step < len(planned) and (step < len(plan) or planned[step] in run.commands())
        rolled = run.dice.state
        try:
            events = run.step(
                planned[step] if is_planned else stakes.kept_up(run) or habit.choose(run)
            )
        except Refused:
            # The guess at what is hidden has no room for this command.
            break
        for event in events:
            if event.kind in ("struck", "healed"):
                is_blow = event.kind == "struck"
                change = -event.amount if is_blow else event.amount
                if (event.target if is_blow else event.actor) in stakes.allies:
                    ours, hurt = ours + change, hurt or is_blow
                else:
                    theirs += change
            elif event.kind == "defeated":
                fallen.add(event.actor)
        # Turning a page takes no time, or it would push a danger out of sight.
        acted = rolled != run.dice.state or any(it.kind != "said" for it in events)
        turns += bool(acted or stakes.clock)
        is_over = not stakes.is_far and (
            len(run.stack) < depth or run.stack[depth - 1] is not scene
        )
        if run.outcome or turns >= stakes.horizon or (is_over and turns > _TURNS // 4):
            break
    gained = run.score - score
    worth = ours / stakes.full_life - theirs / stakes.foes_life / 2
    worth += gained / (abs(gained) + 100) / 2 + _FOE_FELLED * len(fallen - stakes.allies)
    # A fight can be lost, and the party raised again, in a run that goes on.
    if stakes.allies and not run.outcome:
        worth -= (len(fallen & stakes.allies) / len(stakes.allies)) ** 2
    if run.outcome == "lost":
        # All deaths cost the same life, and a later one leaves more room for luck.
        worth += turns / stakes.horizon / 4 - 2 - ours / stakes.full_life
    return Future(worth + 2 * (run.outcome == "won"), hurt or run.outcome == "lost")
