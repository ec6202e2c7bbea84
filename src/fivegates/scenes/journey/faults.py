"""What an adventure's types cannot say: its ids resolve, and each of its worlds can be finished."""

from collections.abc import Iterable, Iterator

from fivegates.kernel.content import Fault, dangling
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.space.grid import Grid, spots_of
from fivegates.rules.space.terrain import drawing_faults, rows_of, shared_marks
from fivegates.scenes.journey.barriers import places_within_reach
from fivegates.scenes.journey.content import START, Adventure
from fivegates.scenes.journey.pages import DONE, LEAVE, Choice, path_of
from fivegates.scenes.journey.prospects import in_any_case
from fivegates.scenes.journey.verbs import End, Gate, Page
from fivegates.story.compiled import CompiledStep, CompiledStory
from fivegates.story.verbs import Set

# Places keep this much room each, so that the generator always finds spots for them.
_TILES_A_PLACE = 9
_IDLE = ("set", "tell", "stop", "shop", "page", "end", "take", "leave", "deed")


def _each(path: str, names: Iterable[str], table: Iterable[str], what: str) -> Iterator[Fault]:
    for index, name in enumerate(names):
        yield from dangling(f"{path}.{index}", name, table, what)


def of_references(adventure: Adventure, skills: Iterable[str]) -> Iterator[Fault]:
    items, nodes = adventure.items.by_id, adventure.story.nodes
    for key, place in adventure.places.items():
        yield from dangling(f"places.{key}.node", place.node, nodes, "node")
        yield from _each(f"places.{key}.always", place.always, items, "item")
        for name in ("relics", "teaches"):
            if getattr(place, name) and not adventure.trading:
                yield Fault(f"places.{key}.{name}", "needs the prices of a table `trading`")
    for key, twist in adventure.twists.items():
        yield from _each(f"twists.{key}.at", twist.at, adventure.encounters(), "encounter")
        if twist.fight:
            yield from dangling(
                f"twists.{key}.fight", twist.fight, adventure.encounters(), "encounter"
            )
    yield from _each("ladder", adventure.ladder, adventure.twists, "twist")
    for key, hero in adventure.heroes.items():
        yield from _each(f"heroes.{key}.techniques", hero.techniques, skills, "skill")
        if hero.needs:
            yield from dangling(f"heroes.{key}.needs", hero.needs, adventure.deeds, "deed")
    for index, draw in enumerate(() if adventure.world.map else adventure.world.draws):
        yield from _each(f"world.draws.{index}.of", draw.of, adventure.places, "place")


def of_farming(adventure: Adventure, book: CompiledStory) -> Iterator[Fault]:
    for path, choice in adventure.choices():
        if choice.outcome == LEAVE and not choice.cost.gold:
            lines = [it for it in in_any_case(book, path).hoped if not it.step.once]
            pays = any(it.step.verb() not in _IDLE and not _is_loss(it) for it in lines)
            if pays and _set_by(lines).isdisjoint(choice.unless):
                mend = "use `done`, a gold cost, or `unless` with a variable that it sets"
                yield Fault(f"{path}.outcome", f"`leave` would let this be farmed: {mend}")


def _is_loss(line: CompiledStep) -> bool:
    verb = line.effect_step.verb.name if line.effect_step else line.step.verb()
    written = line.effect_step.value if line.effect_step else line.values.get(verb)
    number = written.constant if isinstance(written, Expression) else getattr(line.step, verb, None)
    return type(number) is int and (number > 0 if verb in ("night", "damage") else number < 0)


def _set_by(lines: Iterable[CompiledStep]) -> set[str]:
    """The variables that these make true."""
    steps = (it.step for it in lines if isinstance(it.step, Set))
    return {name for step in steps for name, value in step.set.items() if value is True}


def of_world(adventure: Adventure) -> Iterator[Fault]:
    world = adventure.world
    if world.ground.solid:
        yield Fault("world.tiles", "the first tile is the open ground, so it cannot be solid")
    marks = {f"world.tiles.{key}": tile.mark for key, tile in world.tiles.items()}
    marks |= {f"places.{key}": place.mark for key, place in adventure.places.items() if place.mark}
    yield from shared_marks(marks, START)
    if not world.map:
        for key, place in adventure.places.items():
            if place.kind == "barrier":
                yield Fault(f"places.{key}.kind", "a barrier needs a drawn `world.map` to stand on")
        count = sum(len(draw.of[: draw.count]) for draw in world.draws)
        if count * _TILES_A_PLACE > (world.width - 2) * (world.height - 2):
            yield Fault("world.draws", f"{count} places need a larger world")
        return
    if faults := list(
        drawing_faults("world.map", world.map, dict.fromkeys([START, *marks.values()]))
    ):
        yield from faults
        return
    rows = rows_of(world.map)
    starts = spots_of(rows, START)
    if len(starts) != 1:
        yield Fault("world.map", f"needs one start {START!r}, not {len(starts)}")
    reached = set(Grid(rows, world.solid).reachable(*starts))
    for x, y in spots_of(rows, adventure.marked()):
        if (x, y) not in reached:
            yield Fault(
                "world.map", f"row {y + 1}: {rows[y][x]!r} cannot be reached from the start"
            )


def _certain_places(adventure: Adventure, barriers: set[str]) -> list[str]:
    """Those that stand in every world, and not behind the barriers."""
    world = adventure.world
    if world.map:
        return places_within_reach(adventure, barriers)
    return [key for draw in world.draws if draw.of[: draw.count] == draw.of for key in draw.of]


def _met(
    adventure: Adventure, book: CompiledStory, start: str, flags: set[str], gates: int
) -> dict[str, Choice]:
    """By path, the choices on all pages that a visit can reach with these flags and gates."""
    reached, met = [start], {}
    for node in reached:
        for word, choice in adventure.story.nodes[node].choices.items():
            met[path := path_of(node, word)] = choice
            pages = (it.step for it in in_any_case(book, path).sure)
            following = choice.to or next((it.page for it in pages if isinstance(it, Page)), "")
            if following and following not in reached and _opens(choice, flags, gates):
                reached.append(following)
    return met


def _opens(choice: Choice, flags: set[str], gates: int) -> bool:
    return flags.issuperset(choice.needs) and gates >= choice.gates


def of_finishing(adventure: Adventure, book: CompiledStory) -> Iterator[Fault]:
    """Opens every choice whose flags and gates can be had from the choices opened before it."""
    barriers = {key for key, place in adventure.places.items() if place.kind == "barrier"}
    flags = first = {name for name, value in adventure.vars.items() if value is True}
    gates = 0
    while True:
        keys = _certain_places(adventure, barriers)
        starts = [adventure.story.start, *(adventure.places[key].node for key in keys)]
        visits = [_met(adventure, book, start, flags, gates) for start in starts]
        # Luck may fail, and then a gain is only sure if the choice can be made again.
        sure = [
            [
                line
                for path, choice in visit.items()
                if _opens(choice, flags, gates)
                for prospect in [in_any_case(book, path)]
                for line in (prospect.hoped if choice.outcome == LEAVE else prospect.sure)
            ]
            for visit in visits
        ]
        if any(isinstance(it.step, End) and it.step.end == "won" for each in sure for it in each):
            return
        gained = _set_by(it for each in sure for it in each) | first
        cleared = sum(any(isinstance(it.step, Gate) for it in each) for each in sure)
        passed = {
            key
            for key, visit in zip(keys, visits[1:], strict=True)
            if any(it.outcome == DONE and _opens(it, flags, gates) for it in visit.values())
        }
        if (gained, cleared) == (flags, gates) and barriers.isdisjoint(passed):
            break
        flags, gates, barriers = gained, cleared, barriers - passed
    for key in adventure.left_out():
        yield Fault(f"places.{key}.mark", "it is not on the map, and the story cannot be won")
    shut = {
        path: it for visit in visits for path, it in visit.items() if not _opens(it, flags, gates)
    }
    for path, choice in shut.items():
        if missing := sorted(set(choice.needs) - flags):
            yield Fault(f"{path}.needs", f"{missing[0]!r} cannot always be had before it is needed")
        else:
            yield Fault(f"{path}.gates", f"only {gates} can be cleared before it")
    if not (shut or adventure.left_out()):
        for key in sorted(barriers.intersection(keys)):
            yield Fault(
                f"places.{key}.kind", 'no choice with `outcome = "done"` opens this barrier'
            )
        yield Fault("story", 'no step `end = "won"` can be reached in every world')
