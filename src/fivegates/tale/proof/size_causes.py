"""What made a search too large, for the author to cut down."""

from collections.abc import Iterator

from fivegates.story.step import GOLD
from fivegates.tale import verbs
from fivegates.tale.proof.graph import Graph

_NAMED = 4
_ADVICE = {
    GOLD: ". Round prices make fewer, and a key in place of a sum makes none",
    "has": ". It counts if an ending needs it or its price; a shop with `buys = false` pays none",
    "thing": ". Fence it in, or put it back when the puzzle is solved or the party leaves",
}


def size_causes(graph: Graph) -> Iterator[tuple[str, str]]:
    """The facts with most values: the path of a step that changes each, and what to say of it."""
    columns = zip(*(it.values for it in graph.states if it.region), strict=True)
    counts = {it: len(set(seen)) for it, seen in zip(graph.search.facts, columns, strict=False)}
    many = sorted((it for it in counts if counts[it] > 2), key=counts.__getitem__, reverse=True)
    for fact in many[:_NAMED]:
        kind, dot, key = fact.partition(".")
        what = f"`{fact}` takes {counts[fact]:,} values"
        if dot and kind == "thing":
            what = f"`{key}` stands in {counts[fact]:,} places"
        advice = _ADVICE.get(fact if fact == GOLD else kind, "") if dot else ""
        yield _changed_at(graph, fact), f"{what}, which multiply the states{advice}"
    if len(flags := [it for it in counts if counts[it] == 2]) > _NAMED:
        listed = ", ".join(f"`{it}`" for it in flags[:_NAMED])
        why = "Each that can change in any order doubles the states"
        yield "", f"{len(flags)} facts have two values, such as {listed}. {why}"


def _changed_at(graph: Graph, fact: str) -> str:
    """Of all that change gold, a shop makes most sums."""
    entries = graph.search.relevance.lines
    lines = [it for entry in entries for it in entry.lines if fact in entry.writes[it]]
    lines.sort(key=lambda it: (not isinstance(it.step, verbs.Shop), it.path))
    return lines[0].path if lines else ""
