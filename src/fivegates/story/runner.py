"""The interpreter: a scene that runs scripts until one waits, and can be saved wherever it does."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence

from msgspec import Struct, field

from fivegates.kernel.content import LARGEST, Count
from fivegates.kernel.errors import Refused, Runaway
from fivegates.kernel.events import Kind, Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors, gold_of
from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.records import Source
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.triggers import StepContext
from fivegates.rules.gear import check_fighters
from fivegates.story.compiled import CompiledStep, CompiledStory
from fivegates.story.content import Story
from fivegates.story.step import LEADER, WAIT, Acted
from fivegates.story.verbs import Ask, EffectStep

MOST_STEPS = 10_000
"""Between one command and the next."""
DEEPEST = 100

_NO_EFFECT = Effect("", Source(name="?"), {}, {}, [], [], None)


class Frame(Struct, forbid_unknown_fields=True):
    """A list of steps under way."""

    block: str
    """Its content path."""
    taken: Count = 0
    """How many of its steps have been begun. The last of them is the one that waits."""
    thing: str = ""
    """What set the script going."""
    again: bool = False
    """Whether the last is to be taken again, as a question is."""


class Telling(StepContext, kw_only=True):
    """What a step of a script and its expressions can see."""

    scene: ScriptRunner
    book: CompiledStory
    line: CompiledStep
    thing: str = ""

    @property
    def story(self) -> Story:
        return self.book.story

    @property
    def members(self) -> list[Actor]:
        return self.scene.members(self.run)

    def holds(self, key: str) -> bool:
        """True if the step has nothing under that key."""
        return key not in self.line.values or bool(self.line.values[key].read(self))

    def number(self, key: str) -> int:
        value = self.line.values[key].read(self)
        return value if -LARGEST <= value <= LARGEST else LARGEST if value > 0 else -LARGEST

    def enter(self, key: str) -> None:
        """Takes the steps under that key next, if there are any."""
        if key in self.line.blocks:
            self.scene.frames.append(Frame(self.line.blocks[key], thing=self.thing))

    def words(self, written: str) -> str:
        written = self.run.text.phrase(written)
        if "{" not in written:
            return written
        values: dict[str, Value] = {LEADER: self.owner.name, "gold": gold_of(self.run, self.owner)}
        for name, value in (self.story.vars | self.scene.vars).items():
            yes_or_no = isinstance(value, bool) and self.run.text(f"story.{str(value).lower()}")
            values[name] = yes_or_no or value
        return self.run.text.fill(written, values)

    def tell(self, kind: Kind, line: str, amount: int = 0, **values: str) -> None:
        if key := values.get("item"):
            values["item"] = self.story.carried(key).name
        self.run.tell(
            kind, f"story.{line}", self.owner.id, "", amount, None, name=self.owner.name, **values
        )


class ScriptRunner(Fight, kw_only=True):
    """While `frames` is empty, the player is free and the scene that extends this is in charge."""

    party: list[str]
    """The leader, who holds the gold and the relics, and then the companions."""
    vars: dict[str, bool | int] = field(default_factory=dict)
    """Those that differ from their values at the start."""
    quests: dict[str, str] = field(default_factory=dict)
    """The stage of each that has begun."""
    spent: list[str] = field(default_factory=list)
    """The content paths of the steps and choices that act once, and have."""
    frames: list[Frame] = field(default_factory=list)

    def book(self, run: Run) -> CompiledStory:
        return run.rules(self.table, Story).book(run.game)

    def leader(self, run: Run) -> Actor:
        return actors(run)[self.party[0]]

    def members(self, run: Run) -> list[Actor]:
        return [actors(run)[key] for key in self.party]

    def sides(self, run: Run) -> tuple[list[Actor], list[Actor]]:
        return self.members(run), []

    def telling(self, run: Run, line: CompiledStep | None = None) -> Telling:
        """With no line, for what lies outside scripts."""
        book, leader = self.book(run), self.leader(run)
        return Telling(
            run, leader, _NO_EFFECT, leader, "script",
            scene=self, book=book, line=line or book.top,
        )  # fmt: skip

    def waiting(self, run: Run) -> Telling:
        """For the step that waits."""
        frame = self.frames[-1]
        telling = self.telling(run, self.book(run).blocks[frame.block][frame.taken - 1])
        telling.thing = frame.thing
        return telling

    def assign(self, story: Story, name: str, value: int) -> None:
        self.vars[name] = type(story.vars[name])(value)
        if value == story.vars[name]:
            del self.vars[name]

    def spend(self, path: str) -> None:
        if path not in self.spent:
            insort(self.spent, path)

    def leave_script(self, book: CompiledStory) -> None:
        while self.frames and self.frames.pop().block not in book.scripts:
            pass

    def cause(self, telling: Telling) -> str:
        """What a step that heals or hurts is put down to, unless it has a `name`."""
        return telling.run.text("story.cause")

    def finished(self, run: Run) -> Next:
        """Called when the last script has ended."""
        return None

    def play(self, run: Run, acted: Acted = None) -> Next:
        """Takes steps until one waits or opens a scene, unless the one before has."""
        telling, frames = self.telling(run), self.frames
        blocks = telling.book.blocks
        for _ in range(MOST_STEPS):
            if acted is not None:
                return None if acted is WAIT else acted
            if not frames:
                return self.finished(run)
            if len(frames) > DEEPEST:
                break
            frame = frames[-1]
            again, frame.again = frame.again, False
            if not again and frame.taken == len(blocks[frame.block]):
                frames.pop()
                continue
            frame.taken += not again
            telling.line, telling.thing = blocks[frame.block][frame.taken - 1], frame.thing
            acted = self._take(telling, again)
        limits = {"steps": MOST_STEPS, "depth": DEEPEST}
        raise Runaway(run.text("story.runaway", path=telling.line.path, **limits))

    def holds_back(self, telling: Telling) -> bool:
        """Whether a step that is due must wait for the scene, which then calls `play` again."""
        return False

    def _take(self, telling: Telling, again: bool) -> Acted:
        line, step, listener = telling.line, telling.line.step, telling.book.listener
        if listener and not (again or listener.admits(line)):
            return None
        if not (again or self._is_due(telling)):
            step.passed_over(telling)
            return None
        if self.holds_back(telling):
            self.frames[-1].again = True
            return WAIT
        if step.once:
            self.spend(line.path)
        if isinstance(step, EffectStep):
            telling.effect = Effect("", Source(name=self.cause(telling)), {}, {}, [], [], None)
        if listener:
            listener.taken.append(line.path)
        return step.act(telling)

    def _is_due(self, telling: Telling) -> bool:
        line = telling.line
        if (line.step.once and line.path in self.spent) or not telling.holds("if"):
            return False
        chance = telling.number("chance") if "chance" in line.values else 100
        return chance >= 100 or telling.run.dice.chance(chance)

    def answers(self, run: Run) -> Sequence[str]:
        telling = self.waiting(run)
        return telling.line.step.answers(telling)

    def answer(self, run: Run, command: str) -> Next:
        telling = self.waiting(run)
        step = telling.line.step
        if command not in (answers := step.answers(telling)):
            for listed, choice, _ in step.shown(telling) if isinstance(step, Ask) else ():
                if listed == command:
                    raise Refused(telling.words(choice.barred))
            raise run.refusal("story.next_first" if answers == ["next"] else "story.answer_first")
        return self.play(run, step.answer(telling, command))

    def resume(self, run: Run, outcome: Outcome) -> Next:
        if not self.frames:
            return None
        telling = self.waiting(run)
        return self.play(run, telling.line.step.resume(telling, outcome))

    def check(self, run: Run) -> None:
        book = self.book(run)
        story = book.story
        check_fighters(run, self.party)
        require(self.party[0] in story.heroes, "the leader is no hero")
        require(set(self.party[1:]) <= set(book.ids["member"]), "a companion is unknown")
        require(set(actors(run)[self.party[0]].stats) >= {"gold"}, "the leader has no purse")
        for name, value in self.vars.items():
            require(type(story.vars.get(name)) is type(value), f"there is no variable {name!r}")
        for key, stage in self.quests.items():
            require(key in story.quests and stage in story.quests[key].all_stages, "no such quest")
        for frame in self.frames:
            length = len(book.blocks.get(frame.block, ()))
            # One beneath another may not have begun, as a map's script under the opening has not.
            least = int(frame is self.frames[-1] or frame.again)
            fits = length and least <= frame.taken <= length
            require(fits, f"there is no step {frame.taken} in {frame.block!r}")
        if self.frames:
            step, above = self.waiting(run).line.step, run.stack[run.stack.index(self) + 1 :]
            opened = isinstance(above[0], step.opens) if above else step.waits
            is_held = not above and self.holds_back(self.waiting(run))
            require(is_held if self.frames[-1].again else opened, "the script cannot wait there")
