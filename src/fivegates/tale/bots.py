"""The tactics of a tale. Only `skilled` needs the proof, so a player's start does not import it."""

from typing import TYPE_CHECKING

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.actor import gold_of
from fivegates.scenes.belongings.chores import chore_for
from fivegates.scenes.belongings.scene import Belongings
from fivegates.story.step import GOLD
from fivegates.tale import shop as shopping
from fivegates.tale import verbs
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.scene import Tale

if TYPE_CHECKING:
    from fivegates.tale.proof.guide import Guide
    from fivegates.tale.proof.verdict import Proof


def careless(scene: Tale, run: Run, bot: Bot) -> str:
    """Walks up to whatever it has bothered least, and answers at random."""
    if scene.frames:
        return bot.dice.pick(scene.answers(run))
    things, tried = scene.destinations(run), bot.memory.setdefault("tried", {})
    if not things or bot.dice.chance(10):
        return bot.dice.pick([it for it in scene.commands(run) if it not in ("pack", "journal")])
    chosen = min(bot.dice.shuffled(things), key=lambda it: tried.get(it.fact, 0))
    tried[chosen.fact] = tried.get(chosen.fact, 0) + 1
    return f"go {chosen.id}"


def skilled(scene: Tale, run: Run, bot: Bot) -> str:
    """Follows the proof's shortest route to a winning ending. Where it has none, it explores."""
    if scene.frames:
        answers = scene.answers(run)
        if len(answers) == 1:
            return answers[0]
        if isinstance(scene.waiting(run).line.step, verbs.Inn) and not _counts_gold(run):
            return answers[0 if any(it.hp < it.max_hp for it in scene.members(run)) else -1]
        result = _guide(run, bot).foreseen(run)
        return result.choices[0] if result else careless(scene, run, bot)
    if scene.page != "map":
        return "back"
    if chore_for(run, scene.members(run), mending=True):
        return "pack"
    from fivegates.tale.proof.guide import way_along

    path = _guide(run, bot).steps(run)
    return way_along(run, path[0]) if path else careless(scene, run, bot)


def _proof(run: Run) -> "Proof":
    from fivegates.tale.proof.verdict import proof_of

    return proof_of(run.game)


def _guide(run: Run, bot: Bot) -> "Guide":
    """A run that began elsewhere may be in a state that the proof has not met."""
    proof = _proof(run)
    if not scene_of(run).frames and (state := proof.search.state_of(run)).edges is None:
        proof.take_in(state)
    return proof.to_win


def _counts_gold(run: Run) -> bool:
    return GOLD in _proof(run).search.facts


def shop(scene: shopping.TaleShop, run: Run, bot: Bot) -> str:
    result = _guide(run, bot).foreseen(run)
    if result and result.choices[0] != "leave":
        return result.choices[0]
    spare = not _counts_gold(run) and gold_of(run, scene.hero(run))
    return shopping.wish(scene, run) if spare else "leave"


def unpack(scene: Belongings, run: Run, bot: Bot) -> str:
    chore = chore_for(run, scene_of(run).members(run), mending=True)
    if chore is None:
        return "leave"
    return chore[1] if scene.shown == chore[0] else f"hero {chore[0] + 1}"
