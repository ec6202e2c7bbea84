"""Which facts, steps and things bear on where play can go. The search leaves out all others.

It starts from the steps that end the tale, fight or move the party, and follows what those depend
on. Whatever values the other facts have, the same ways are open.
"""

from collections.abc import Iterator

from fivegates.kernel.search import reachable
from fivegates.story.compiled import CompiledStep
from fivegates.story.step import FIGURES, GOLD
from fivegates.story.verbs import Ask, Go, Leave, Stop
from fivegates.tale import verbs
from fivegates.tale.layout import Placed
from fivegates.tale.maps import PARTY
from fivegates.tale.proof.clutter import Clutter
from fivegates.tale.proof.facts import once
from fivegates.tale.proof.scripts import Entry, Scripts, is_relative


class Relevance:
    def __init__(self, scripts: Scripts, everything: bool = False, sales: bool = False) -> None:
        """With `sales`, where gold matters so does all that could be sold."""
        self._sales = sales
        self.scripts, self._book, self._everything = scripts, scripts.book, everything
        self.facts: set[str] = set()
        self.things: set[Placed] = set()
        self.lines: dict[Entry, set[CompiledStep]] = {}
        """For each entry that matters, the steps that do."""
        self.reads: dict[Entry, set[str]] = {}
        self.positional: set[Entry] = set()
        """Those whose outcome may depend on the side from which they are set off."""
        self.doubts: dict[str, str] = {}
        """By content path, what the search cannot follow."""
        self._waiting = dict.fromkeys(scripts.all)
        for key in scripts.tale.dead_ends:
            self._need_outside(
                self._book.facts(self._book.top.values[f"dead_ends.{key}"]), f"dead_ends.{key}"
            )
        clutter = Clutter(scripts)
        while True:
            while self._waiting:
                self._look_into(self._waiting.popitem()[0])
            in_the_way = clutter.in_the_way(self.things, self.positional, everything)
            if not in_the_way:
                break
            for placed in in_the_way:
                self._keep(placed)
        self.doubts |= clutter.doubts(self.things, self.positional, self.lines)
        self.heeded = {
            line
            for entry, lines in self.lines.items()
            # In a loop even idle speech counts: it tells a wait from a runaway.
            for line in (entry.lines if any(map(scripts.loops, lines)) else lines)
        }
        self.losable = list(self._losable())
        """What the party may lose with no script: by drinking it, or with a companion."""

    def _losable(self) -> Iterator[str]:
        tale = self.scripts.tale
        partings = {it.step.leave: it for it in self._book.lines() if isinstance(it.step, Leave)}
        for key, item in tale.all_items.items():
            if (fact := f"has.{key}") in self.facts:
                if item.shelf == "potions" or (partings and item.shelf != "goods"):
                    yield fact
                for name, line in partings.items():
                    if key in tale.companions[name].items:
                        self.doubts[line.path] = f"who holds {item.name} is not followed"

    def _need_outside(self, facts: set[str], path: str) -> None:
        """For a condition that is no step's."""
        if verbs.FACING in facts:
            self.doubts[path] = "it reads `facing`, which is followed only in scripts"
        self._need(facts, path)

    def _need(self, facts: set[str], path: str) -> None:
        if FIGURES in facts:
            self.doubts[path] = "it reads life, levels or statuses, which fights change"
        for fact in facts - self.facts:
            self.facts.add(fact)
            self._waiting |= dict.fromkeys(
                self.scripts.writers.get(fact, ()) if fact != FIGURES else ()
            )

    def _keep(self, placed: Placed) -> None:
        if placed not in self.things:
            self.things.add(placed)
            self._need_outside(self.scripts.presence(placed), f"{placed.path}.if")
            # Of things on one tile, each may hide the next.
            for other in self.scripts.tale.layouts[placed.map].at_home[placed.home]:
                self._keep(other)

    def _look_into(self, entry: Entry) -> None:
        scripts, blocks = self.scripts, self._book.blocks
        acting = {line for line in entry.lines if self._acts(entry, line)}
        if not acting:
            return
        if any(map(self._minds_facing, entry.lines)):
            acting.update(filter(_turns_party, entry.lines))
        callers: dict[str, list[str]] = {}
        for block in entry.blocks:
            for to in scripts.onward[block]:
                callers.setdefault(to, []).append(block)
        holders = (block for block in entry.blocks if not acting.isdisjoint(blocks[block]))
        live = reachable(holders, lambda block: callers.get(block, ()))
        self.lines[entry], self.reads[entry] = set(), set()

        def mark(block: str, later: bool) -> bool:
            """`later` says that something which matters comes after the list, in its script."""
            marked = False
            for line in reversed(blocks[block]):
                follows = later or marked
                leads = any(it in live for it in scripts.links(line))
                within = {
                    key
                    for key, inner in line.blocks.items()
                    if inner not in self._book.scripts
                    and mark(inner, follows or (leads and isinstance(line.step, Ask)))
                }
                skips = follows and isinstance(line.step, Stop | Go)
                if line in acting or leads or within or skips:
                    marked = True
                    self._read(entry, line, within)
            return marked

        for block in entry.blocks:
            if block in self._book.scripts:
                mark(block, False)
        if entry.placed:
            self._keep(entry.placed)

    def _minds_facing(self, line: CompiledStep) -> bool:
        reads = any(verbs.FACING in self._book.facts(it) for it in line.values.values())
        return reads or is_relative(line)

    def _acts(self, entry: Entry, line: CompiledStep) -> bool:
        step = line.step
        if self._everything or step.decides or self.scripts.loops(line):
            return True
        return _walks_party(line) or not self.facts.isdisjoint(entry.writes[line] - {FIGURES})

    def _read(self, entry: Entry, line: CompiledStep, within: set[str]) -> None:
        step, facts = line.step, set(self.scripts.also_read(line))
        idle = {f"set.{name}" for name in step.writes() if name not in self.facts}
        facts |= {once(line.path)} if step.once else set()
        for index, choice in enumerate(step.choices if isinstance(step, Ask) else ()):
            if choice.again and f"choices.{index}.do" not in within:
                idle.add(f"choices.{index}.if")
            elif choice.once:
                facts.add(once(f"{line.path}.choices.{index}"))
        for key, expression in line.values.items():
            facts |= set() if key in idle else self._book.facts(expression)
        if isinstance(step, verbs.Shop):
            facts |= self._shopping(step)
        if is_relative(line) or (_walks_party(line) and any(map(self._minds_facing, entry.lines))):
            facts |= self._obstacles(entry, line)
        is_here = isinstance(step, verbs.Checkpoint) and step.checkpoint is True
        if is_relative(line) or verbs.FACING in facts or is_here:
            self.positional.add(entry)
        self.lines[entry].add(line)
        self.reads[entry] |= facts
        self._need(facts, line.path)

    def _shopping(self, shop: verbs.Shop) -> set[str]:
        items = self.scripts.tale.all_items
        wanted = [items[key] for key in shop.shop if f"has.{key}" in self.facts]
        facts = {GOLD} if any(it.price for it in wanted) else set()
        if self._sales and shop.buys and GOLD in self.facts | facts:
            facts.update(f"has.{key}" for key in self.scripts.sellable)
        is_barred = any(it.level > self.scripts.tale.start.level for it in wanted)
        return facts | ({FIGURES} if is_barred else set())

    def _obstacles(self, entry: Entry, line: CompiledStep) -> set[str]:
        """Any solid thing on the map may stop such a move short."""
        assert isinstance(line.step, verbs.Move)
        tale, moved = self.scripts.tale, entry.things(line.step.move)
        hides = any(it.thing.script and not it.thing.solid for it in moved)
        facts: set[str] = set()
        for key in {it.map for it in moved} or self.scripts.maps_of(entry):
            for placed in tale.layouts[key].things.values():
                if placed.thing.solid or (hides and placed.thing.script):
                    self._keep(placed)
                    facts |= self.scripts.presence(placed)
        return facts


def _walks_party(line: CompiledStep) -> bool:
    return isinstance(line.step, verbs.Move) and line.step.move == PARTY


def _turns_party(line: CompiledStep) -> bool:
    return isinstance(line.step, verbs.Turn) and line.step.turn == PARTY
