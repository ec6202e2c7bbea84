"""What a pack's author has likely overlooked, although it is no fault."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from fivegates.kernel.content import Fault, Record
from fivegates.kernel.game import Game
from fivegates.packs.tree import at, entries, join
from fivegates.rules.effects.records import Source
from fivegates.rules.effects.rulebook import Rulebook
from fivegates.rules.effects.skills import harms
from fivegates.rules.effects.steps import LAST_STAGE, Step
from fivegates.upgrades.editions import old_packs
from fivegates.upgrades.left_out import left_out

_BETWEEN_TWO = ("before_dealt", "before_taken", "dealt", "taken")
_HARMS_ITS_OWNER = (
    'warning: with no `to`, this harms its own owner. Write `to = "other"` for the other fighter,'
    ' or `to = "self"` if that is meant'
)


def oversights(game: Game) -> list[Fault]:
    """Only in entries that a pack touches: its author need not use all that the game has."""
    trees = [pack.tree for pack in game.changes.packs]
    idle = [it for pack in old_packs(game.id, game.changes) for it in left_out(game.id, pack.tree)]
    return idle + [
        found
        for found in (*_oversights(game.content, ""), *_self_harm(game), *_undescribed(game))
        if not trees or any(at(tree, found.path.split(".")[:-1]) for tree in trees)
    ]


def _oversights(node: object, path: str) -> Iterator[Fault]:
    if own := getattr(node, "oversights", None):
        yield from (Fault(join(path, within), message) for within, message in own())
    for name, child in (asdict(node) if isinstance(node, Record) else entries(node)).items():
        yield from _oversights(child, join(path, name))


def _self_harm(game: Game) -> Iterator[Fault]:
    """Steps that answer a blow read as if they were aimed at the other fighter, and are not."""
    if not isinstance(book := game.rulebook, Rulebook):
        return
    for record in book.all_of(Source):
        for trigger in _BETWEEN_TWO:
            for step in book.of(record).on[trigger] if trigger in record.on else ():
                if _unaimed_harm(book, [step]):
                    yield Fault(join(step.path, step.verb.name), _HARMS_ITS_OWNER)


def _undescribed(game: Game) -> Iterator[Fault]:
    """A verb with no line of text would be shown to players by its bare name."""
    if not isinstance(book := game.rulebook, Rulebook):
        return
    for step in {it.verb.name: it for it in book.all_steps()}.values():
        name = step.verb.name
        if step.verb.takes != "steps" and f"step.{name}" not in game.text.templates:
            why = f"warning: no line describes this verb. Add `{name}` under [text.step]"
            yield Fault(join(step.path, name), why)


def _unaimed_harm(book: Rulebook, steps: Sequence[Step]) -> bool:
    return any(
        _unaimed_harm(book, it.value) if it.verb.takes == "steps" else harms(book, it)
        for it in steps
        if not it.to and it.verb.stage == LAST_STAGE
    )
