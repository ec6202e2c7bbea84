"""A tile-by-tile search of a tale, with its own model of the rules as the manual states them.

It is the prover's judge, so it shares nothing with the engine.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
BACK = {"north": "south", "south": "north", "east": "west", "west": "east"}
DEFEAT = "(defeat)"
LONGEST = 400


class TooLarge(Exception):
    pass


class Runaway(Exception):
    """A script goes on without waiting."""


class Thing(NamedTuple):
    key: tuple
    home: tuple
    path: str
    fields: dict


class Frame(NamedTuple):
    block: str
    taken: int
    this: tuple | None
    whole: bool  # A script, where `stop` and `go` end, and not a list inside one.


@dataclass(slots=True)
class State:
    map: str
    at: tuple
    facing: str
    gold: int = 0
    checkpoint: tuple | None = None
    frames: tuple = ()
    ending: str | None = None
    spent: frozenset = frozenset()
    done: frozenset = frozenset()
    party: frozenset = frozenset()
    vars: dict = field(default_factory=dict)
    items: dict = field(default_factory=dict)
    quests: dict = field(default_factory=dict)
    moved: dict = field(default_factory=dict)

    def copy(self):
        """The tables are shared, so they are replaced and never changed."""
        return State(*(getattr(self, it) for it in self.__slots__))

    def key(self):
        if self.ending:
            return self.ending
        tables = (self.vars, self.items, self.quests, self.moved)
        return (
            *(self.map, self.at, self.facing, self.gold, self.checkpoint, self.frames),
            *(self.spent, self.done, self.party, *(frozenset(it.items()) for it in tables)),
        )


class Asked:
    """Stands for a name with a dot, such as `has`."""

    def __init__(self, answer):
        self._answer = answer

    def __getattr__(self, name):
        return self._answer(name)


class Stage(SimpleNamespace):
    def __bool__(self):
        return self._stage is not None

    def __getattr__(self, name):
        return self._stage == name


@cache
def compiled(text):
    return compile(text, "<tale>", "eval")


def step_from(at, way):
    return at[0] + WAYS[way][0], at[1] + WAYS[way][1]


class Rules:
    def __init__(self, tale):
        self.tale, self.blocks, self.things, self.floor, self.marks = tale, {}, {}, {}, {}
        self.reached = set()
        for name, script in tale.get("scripts", {}).items():
            self._file(f"scripts.{name}", script)
        self._file("start.script", tale["start"].get("script"))
        for name, drawn in tale["maps"].items():
            self._lay(name, drawn)

    def _lay(self, name, drawn):
        self._file(f"maps.{name}.script", drawn.get("script"))
        marks = self.marks[name] = defaultdict(list)
        for y, row in enumerate(drawn["tiles"].split()):
            for x, mark in enumerate(row):
                marks[mark].append((x, y))
        self.floor[name] = {it for mark, each in marks.items() if mark != "#" for it in each}
        self.things[name] = []
        for key, fields in drawn.get("things", {}).items():
            path = f"maps.{name}.things.{key}"
            self._file(f"{path}.script", fields.get("script"))
            homes = marks[fields["mark"]] if "mark" in fields else [tuple(fields["at"])]
            self.things[name] += [
                Thing((name, key, number), home, path, fields) for number, home in enumerate(homes)
            ]

    def _file(self, path, steps):
        if not isinstance(steps, list):
            return
        self.blocks[path] = steps
        for at, step in enumerate(steps):
            for part in ("do", "else", "won", "lost"):
                self._file(f"{path}.{at}.{part}", step.get(part))
            for number, choice in enumerate(step.get("choices", ())):
                self._file(f"{path}.{at}.choices.{number}.do", choice.get("do"))

    def value(self, state, text):
        if not isinstance(text, str):
            return text
        code = compiled(text)
        value = eval(code, self._names(state, code.co_names), state.vars)
        return bool(value) if isinstance(value, Stage) else value

    def _names(self, state, wanted):
        def places(name):
            return {self.place(state, it) for it in self.named(state.map, name)}

        answers = {
            "has": lambda it: state.items.get(it, 0),
            "self": lambda _: state.gold,
            "quest": lambda it: Stage(_stage=state.quests.get(it)),
            "party": lambda it: it in state.party,
            "map": lambda it: it == state.map,
            "facing": lambda it: it == state.facing,
            "on": lambda one: Asked(lambda other: bool(places(one) & places(other))),
        }
        return {"true": True, "false": False} | {
            it: Asked(answers[it]) for it in wanted if it in answers
        }

    def named(self, where, name):
        return [it for it in self.things[where] if it.key[1] == name]

    def place(self, state, thing):
        return state.moved.get(thing.key, thing.home)

    def is_there(self, state, thing):
        gone = thing.key in state.done and "done_look" not in thing.fields
        return not gone and self.value(state, thing.fields.get("if", True))

    def standing(self, state, at):
        here = (it for it in self.things[state.map] if self.place(state, it) == at)
        return [it for it in here if self.is_there(state, it)]

    def is_barred(self, state, at):
        return at not in self.floor[state.map] or any(
            it.fields.get("solid", True) for it in self.standing(state, at)
        )

    def spot(self, where, at):
        if isinstance(at, list):
            return tuple(at)
        things = self.named(where, at)
        return things[0].home if things else self.marks[where][at][0]

    def begin(self):
        start = self.tale["start"]
        where = start["map"]
        state = State(where, self.spot(where, start.get("at", "@")), start.get("facing", "south"))
        state.gold, state.vars = start.get("gold", 0), dict(self.tale.get("vars", {}))
        for item in start.get("items", ()):
            self._count(state, item, 1)
        self._arrive(state)
        self._call(state, "start.script", start.get("script"), None)
        return self.settle(state)

    def moves(self, state):
        """By command, the states that it may lead to. What is refused is left out."""
        found = {}
        for command, begun in self._answers(state) if state.frames else self._steps(state):
            try:
                found[command] = self.settle(begun)
            except Runaway:
                continue
        return found

    def _steps(self, state):
        for way in WAYS:
            to = step_from(state.at, way)
            if to not in self.floor[state.map]:
                continue
            after, met = state.copy(), self.standing(state, to)
            after.facing = way
            solid = [it for it in met if it.fields.get("solid", True)]
            live = [it for it in solid or met if "script" in it.fields and it.key not in state.done]
            if not solid:
                after.at = to
            for thing in live[:1]:
                self.reached.add(thing.path)
                self._call(after, f"{thing.path}.script", thing.fields["script"], thing.key)
            if live or not solid:
                yield way, after

    def waits_on(self, state):
        frame = state.frames[-1]
        return f"{frame.block}.{frame.taken - 1}", self.blocks[frame.block][frame.taken - 1]

    def _answers(self, state):
        path, step = self.waits_on(state)
        if "say" in step:
            yield "next", state.copy()
        elif "ask" in step:
            for number, choice in self._open_choices(state, path, step):
                yield (
                    f"answer {number + 1}",
                    self._picked(state, f"{path}.choices.{number}", choice),
                )
        elif "inn" in step:
            if state.gold >= step["inn"]:
                slept = state.copy()
                slept.gold -= step["inn"]
                yield "answer 1", slept
            yield "answer 2", state.copy()
        elif "shop" in step:
            yield "leave", state.copy()
        else:
            yield "win", self._entered(state.copy(), f"{path}.won")
            yield "lose", self._beaten(state.copy(), path, step)

    def purchases(self, state):
        step = self.waits_on(state)[1] if state.frames else {}
        for item in step.get("shop", ()):
            after = state.copy()
            after.gold -= self.tale["items"][item]["price"]
            self._count(after, item, 1)
            if after.gold >= 0:
                yield f"buy {item}", [after]

    def _open_choices(self, state, path, step):
        return [
            (number, it)
            for number, it in enumerate(step["choices"])
            if f"{path}.choices.{number}" not in state.spent
            and self.value(state, it.get("if", True))
        ]

    def _picked(self, state, path, choice):
        after = state.copy()
        self.reached.add(path)
        if choice.get("once"):
            after.spent |= {path}
        if choice.get("again"):
            asking = after.frames[-1]
            after.frames = (*after.frames[:-1], asking._replace(taken=-asking.taken))
        return self._entered(after, f"{path}.do")

    def _beaten(self, state, path, step):
        if "lost" in step:
            return self._entered(state, f"{path}.lost")
        state.frames = ()
        if state.checkpoint:
            state.map, state.at = state.checkpoint
            self._arrive(state)
        else:
            state.ending = DEFEAT
        return state

    def _entered(self, state, block):
        if block in self.blocks:
            state.frames += (Frame(block, 0, state.frames[-1].this, False),)
        return state

    def _call(self, state, path, script, this):
        if script:
            block = f"scripts.{script}" if isinstance(script, str) else path
            state.frames += (Frame(block, 0, this, True),)

    def _arrive(self, state):
        path = f"maps.{state.map}"
        self.reached.add(path)
        self._call(state, f"{path}.script", self.tale["maps"][state.map].get("script"), None)

    def _count(self, state, item, more):
        counts = state.items | {item: max(0, state.items.get(item, 0) + more)}
        state.items = {key: count for key, count in counts.items() if count}

    def settle(self, state, length=0):
        """Takes steps until one waits, down every branch of chance."""
        others = []
        while state.frames and not state.ending:
            length += 1
            if length > LONGEST:
                raise Runaway
            *below, frame = state.frames
            steps = self.blocks[frame.block]
            if frame.taken == len(steps):
                state.frames = tuple(below)
                continue
            # Below 0, it counts the steps up to a question that comes again.
            again, at = frame.taken < 0, frame.taken if frame.taken >= 0 else -frame.taken - 1
            path, step = f"{frame.block}.{at}", steps[at]
            state.frames = (*below, frame._replace(taken=at + 1))
            if not again:
                if path in state.spent or not self.value(state, step.get("if", True)):
                    self._entered(state, f"{path}.else")
                    continue
                if "chance" in step:
                    others += self.settle(self._entered(state.copy(), f"{path}.else"), length)
                if step.get("once"):
                    state.spent |= {path}
            self.reached.add(path)
            if self._take(state, path, step):
                break
        if not state.frames:
            state.facing = None  # The next step turns the party, and only scripts read it.
        return [state, *others]

    def _take(self, state, path, step):
        """Whether the step waits."""
        this = state.frames[-1].this
        match step:
            case {"say": _} | {"fight": _} | {"shop": _} | {"inn": _}:
                return True
            case {"ask": _}:
                return bool(self._open_choices(state, path, step))
            case {"do": _}:
                self._entered(state, f"{path}.do")
            case {"stop": _} | {"go": _}:
                last = max(at for at, it in enumerate(state.frames) if it.whole)
                state.frames = state.frames[:last]
                self._call(state, "", step.get("go"), this)
            case {"run": script}:
                self._call(state, "", script, this)
            case {"set": values}:
                state.vars = state.vars | {key: self.value(state, it) for key, it in values.items()}
            case {"give": item}:
                self._count(state, item, self.value(state, step.get("count", 1)))
            case {"take": item}:
                self._count(state, item, -self.value(state, step.get("count", 1)))
            case {"gold": more}:
                state.gold = max(0, state.gold + self.value(state, more))
            case {"quest": name}:
                first = next(iter(self.tale["quests"][name]["stages"]))
                stage = step.get("stage", state.quests.get(name, first))
                state.quests = state.quests | {name: stage}
                self.reached.add(f"quests.{name}")
            case {"join": name}:
                state.party |= {name}
            case {"leave": name}:
                state.party -= {name}
            case {"end": name}:
                state.ending = name
                self.reached.add(f"endings.{name}")
            case {"warp": where}:
                state.map, state.at = where, self.spot(where, step.get("at", "@"))
                state.facing = step.get("facing", state.facing)
                self._arrive(state)
            case {"checkpoint": at}:
                at = state.at if at is True else at and self.spot(state.map, at)
                state.checkpoint = (state.map, at) if at else None
            case {"done": done}:
                keys = {it.key for it in self._meant(state, step.get("of", "this"), this)}
                state.done = state.done | keys if done else state.done - keys
            case {"move": "party"}:
                for way in [self._way(state, it) for it in step["by"]]:
                    if self.is_barred(state, step_from(state.at, way)):
                        break
                    state.at = step_from(state.at, way)
                    state.facing = state.facing if "back" in step["by"] else way
            case {"move": name}:
                for thing in self._meant(state, name, this):
                    self._push(state, thing, step["by"])
            case {"turn": "party", "facing": way}:
                state.facing = way
            case {"rest": _}:
                pass
            case _:
                raise NotImplementedError(step)
        return False

    def _meant(self, state, name, this):
        if name == "this":
            return [it for it in self.things[state.map] if it.key == this]
        return self.named(state.map, name)

    def _way(self, state, way):
        return {"ahead": state.facing, "back": BACK[state.facing]}.get(way, way)

    def _push(self, state, thing, ways):
        for way in ways:
            to = step_from(self.place(state, thing), self._way(state, way))
            if to == state.at or self.is_barred(state, to):
                break
            state.moved = state.moved | {thing.key: to}
            if to == thing.home:
                del state.moved[thing.key]


class Search:
    def __init__(self, tale, most=20_000):
        self.rules = rules = Rules(tale)
        self.first = rules.begin()
        self.states = {it.key(): it for it in self.first}
        self.moves, self._sources = {}, defaultdict(list)
        waiting = list(self.states)
        for key in waiting:
            if len(waiting) > most:
                raise TooLarge
            state, self.moves[key] = self.states[key], {}
            moves = {} if state.ending else rules.moves(state) | dict(rules.purchases(state))
            for command, afters in moves.items():
                self.moves[key][command] = keys = [it.key() for it in afters]
                for after, reached in zip(afters, keys, strict=True):
                    self._sources[reached].append(key)
                    if reached not in self.states:
                        self.states[reached] = after
                        waiting.append(reached)
        ended = {it.ending for it in self.states.values() if it.ending}
        free = {key for key, it in self.states.items() if not it.frames and not it.ending}
        self.endings = ended - {DEFEAT}
        self.hopeful = self._leading_to(
            {it for it in self.endings if tale["endings"][it]["outcome"] == "won"}
        )
        meant = tale.get("dead_ends", {}).values()
        excused = {
            key
            for key in free - self.hopeful
            if any(rules.value(self.states[key], it) for it in meant)
        }
        hopeless = (free - self.hopeful) | (self.states.keys() - self._leading_to(free | ended))
        self.stuck = hopeless & self._met_without(excused)
        if not self.can_be_won():
            self.stuck = self.states.keys() - self.hopeful
        self.verdict = "stuck" if self.stuck else "sound"

    def _met_without(self, shunned):
        found = {it.key() for it in self.first} - shunned
        waiting = list(found)
        while waiting:
            new = set().union(*self.moves[waiting.pop()].values()) - found - shunned
            found |= new
            waiting += new
        return found

    def _leading_to(self, goals):
        found, waiting = set(goals), list(goals)
        while waiting:
            new = set(self._sources[waiting.pop()]) - found
            found |= new
            waiting += new
        return found

    def can_be_won(self):
        return any(it.key() in self.hopeful for it in self.first)
