"""What each thing's script may come to: its steps, and the facts that they read and write."""

from collections.abc import Iterator
from functools import cached_property

from fivegates.kernel.search import reachable
from fivegates.rules.effects.steps import flattened
from fivegates.story.compiled import CompiledStep, CompiledStory
from fivegates.story.step import GOLD
from fivegates.story.verbs import LARGEST_PARTY, Ask, Give, Join, Leave
from fivegates.tale import verbs
from fivegates.tale.content import TaleRules
from fivegates.tale.layout import Placed
from fivegates.tale.maps import PARTY, THIS
from fivegates.tale.proof.facts import once


class Entry:
    """A way into the scripts: a thing, or with no thing the opening."""

    def __init__(self, scripts: "Scripts", placed: Placed | None, roots: list[str]) -> None:
        self.placed, self.roots, self._scripts = placed, roots, scripts
        self.blocks = list(reachable(roots, scripts.onward.__getitem__))
        self.lines = [line for block in self.blocks for line in scripts.book.blocks[block]]
        self.writes = {line: set(self._writes(line)) for line in self.lines}

    @cached_property
    def written(self) -> set[str]:
        return set().union(*self.writes.values())

    def things(self, key: str) -> list[Placed]:
        """Those that a step may mean by an id."""
        if key == THIS:
            return [self.placed] if self.placed else []
        tale = self._scripts.tale
        return [tale.layouts[it].things[key] for it in tale.maps_of_things.get(key, ())]

    def _writes(self, line: CompiledStep) -> Iterator[str]:
        step, tale = line.step, self._scripts.tale
        yield from step.writes()
        yield from [once(line.path)] * step.once
        match step:
            case Ask(choices=choices):
                spent = (at for at, choice in enumerate(choices) if choice.once)
                yield from (once(f"{line.path}.choices.{at}") for at in spent)
            case verbs.Done(of=key) | verbs.Move(move=key):
                yield from (it.fact for it in self.things(key))
            case Join(join=key) | Leave(leave=key):
                yield from (f"has.{it}" for it in tale.companions[key].items)
            case verbs.Shop():
                sold = self._scripts.sellable if step.buys else ()
                yield from (GOLD, *(f"has.{key}" for key in (*step.shop, *sold)))
            case verbs.Fight():
                yield from (
                    f"has.{key}" for key, it in tale.all_items.items() if it.shelf == "potions"
                )
        if line.effect_step and any(it.verb.name == "gold" for it in flattened([line.effect_step])):
            yield GOLD


class Scripts:
    def __init__(self, tale: TaleRules, book: CompiledStory) -> None:
        self.tale, self.book = tale, book
        self.sellable = self._sellable()
        self._on_arrival = {
            key: [block] if (block := book.top.blocks.get(f"maps.{key}.script")) else []
            for key in tale.maps
        }
        self._wakes = any(isinstance(line.step, verbs.Checkpoint) for line in book.lines())
        self.onward = {
            path: [to for line in lines for to in self.links(line)]
            for path, lines in book.blocks.items()
        }
        opening = [*filter(None, [book.top.blocks.get("start.script")])]
        self.opening = Entry(self, None, opening + self._on_arrival[tale.first_map])
        self.entries = {
            placed: Entry(self, placed, [book.top.blocks[f"{placed.path}.script"]])
            for layout in tale.layouts.values()
            for placed in layout.things.values()
            if placed.thing.script
        }
        self.writers: dict[str, list[Entry]] = {}
        for entry in self.all:
            for fact in entry.written:
                self.writers.setdefault(fact, []).append(entry)
        self._loops: dict[CompiledStep, bool] = {}

    def _sellable(self) -> list[str]:
        """What a shop would buy, of all that the party can come by."""
        tale = self.tale
        had = {*tale.start.items, *tale.member(tale.start.party[0]).items}
        had.update(key for it in tale.companions.values() for key in it.items)
        for line in self.book.lines():
            match line.step:
                case Give(give=key):
                    had.add(key)
                case verbs.Shop(shop=keys):
                    had.update(keys)
                case verbs.Fight(fight=str(key)) if key.startswith("deeps."):
                    had.update(tale.items.potions)
        items = tale.all_items.items()
        return [key for key, it in items if key in had and it.price and it.shelf != "goods"]

    @property
    def all(self) -> list[Entry]:
        return [self.opening, *self.entries.values()]

    def links(self, line: CompiledStep) -> list[str]:
        """The lists of steps that a step may lead straight into."""
        step, links = line.step, list(line.blocks.values())
        if isinstance(step, verbs.Warp):
            links += self._on_arrival[step.warp]
        elif isinstance(step, verbs.Fight) and step.lost is None and self._wakes:
            links += (block for blocks in self._on_arrival.values() for block in blocks)
        return links

    def loops(self, line: CompiledStep) -> bool:
        """Whether it is a `go`, a `run`, a warp or a defeat that can come round to itself."""
        if line not in self._loops:
            own = line.path.rpartition(".")[0]
            targets = self.book.scripts.intersection(self.links(line))
            self._loops[line] = own in reachable(targets, self.onward.__getitem__, until=own)
        return self._loops[line]

    def maps_of(self, entry: Entry) -> set[str]:
        """Those on which its steps may act."""
        warps = (it.step.warp for it in entry.lines if isinstance(it.step, verbs.Warp))
        woken = (key for key, roots in self._on_arrival.items() if {*roots} & {*entry.blocks})
        return {entry.placed.map if entry.placed else self.tale.first_map, *warps, *woken}

    def presence(self, placed: Placed) -> set[str]:
        """The facts that say whether and where a thing is."""
        condition = self.book.top.values.get(f"{placed.path}.if")
        own = {placed.fact} if placed.fact in self.writers else set()
        return own | (self.book.facts(condition) if condition else set())

    def also_read(self, line: CompiledStep) -> Iterator[str]:
        """Besides what the step declares and its expressions name."""
        yield from line.step.reads()
        match line.step:
            case Join(join=key) | Leave(leave=key) if self.tale.companions[key].items:
                yield f"party.{key}"
        if isinstance(line.step, Join) and len(self.tale.companions) >= LARGEST_PARTY:
            yield from (f"party.{key}" for key in self.tale.companions)


def is_relative(line: CompiledStep) -> bool:
    """Whether where a move ends depends on where things stand."""
    return isinstance(line.step, verbs.Move) and (bool(line.step.by) or line.step.to == PARTY)
