"""What a run asks of a player: its prompts, and an estimate of the time that they take."""

import re
from collections import Counter

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.kernel.view import Clock, View

CHOICE_MS = 1500
PRESS_MS = 300
WORD_MS = 250
METHOD = (
    f"{CHOICE_MS / 1000} s for a pick from a menu, {PRESS_MS / 1000} s for any other press, "
    f"{60_000 // WORD_MS} words a minute for each text when it first appears, and the game's "
    "clock where it moves by itself. Reading is the further time that a newcomer needs for what "
    "the menus say of each choice"
)
# Views are dear, and a clock that a player races seldom changes within a scene.
_LIVE_STEPS = 60


class Pace:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()
        """By kind of scene: `prompts`, those `forced`, those `spoken`, `microseconds`, and the
        microseconds of `reading` menus."""
        self._read: set[str] = set()
        self._live: tuple[Scene, Clock, int] | None = None

    def take(self, run: Run, command: str) -> None:
        """Called before the command is played."""
        name = run.scene_type.name
        if self._live and self._live[0] is run.scene and run.steps < self._live[2]:
            self.counts[name, "microseconds"] += 1_000_000 // self._live[1].rate
            return
        view = run.view()
        if clock := view.clock:
            self._live = (run.scene, clock, run.steps + _LIVE_STEPS) if clock.live else None
            if clock.live or command == clock.command:
                self.counts[name, "microseconds"] += 1_000_000 // clock.rate
                return
        forced = len(run.commands()) == 1
        if forced and (view.speaker or name == "dialogue"):
            self.counts[name, "spoken"] += 1
        else:
            self.counts.update({(name, "prompts"): 1, (name, "forced"): forced})
        picked = view.menu and not forced and any(it.command == command for it in view.menu.choices)
        taken = (CHOICE_MS if picked else PRESS_MS) + WORD_MS * self._new_words(run, view)
        taken += sum(still.milliseconds for still in run.stills)
        self.counts[name, "microseconds"] += 1000 * taken
        self.counts[name, "reading"] += 1000 * WORD_MS * self._new_menu_words(view)

    def _new_menu_words(self, view: View) -> int:
        """A choice's text is put together from clauses, and each is read once."""
        choices = view.menu.choices if view.menu else ()
        text = "\n".join(part for it in choices for part in (it.label, it.detail))
        clauses = {_gist(it, view): it for it in _CLAUSE.findall(text)}
        words = sum(len(it.split()) for key, it in clauses.items() if key not in self._read)
        self._read.update(clauses)
        return words

    def _new_words(self, run: Run, view: View) -> int:
        """A line that comes again with other numbers or names in it is not read again."""
        texts = {it.translate(_NO_DIGITS): it for it in view.text}
        for event in run.events:
            texts[event.line] = run.text.tell(event)
        words = sum(len(text.split()) for key, text in texts.items() if key not in self._read)
        self._read.update(texts)
        return words


def _gist(clause: str, view: View) -> str:
    for figure in view.figures:
        clause = clause.replace(figure.name, "")
    return clause.translate(_NO_DIGITS).strip()


_NO_DIGITS = str.maketrans("", "", "0123456789")
_CLAUSE = re.compile(r"[^.,:;!?\n]+")
