"""Effects and tunes written as notes, so that a theme can hold its own. `art.synth` plays them."""

import math
import re
from typing import Annotated, Literal

from msgspec import Meta

from fivegates.kernel.content import Record

MAX_SECONDS = 60

Wave = Literal["sine", "triangle", "square", "pulse", "saw", "bell", "noise"]

_NOTE = re.compile(r"([A-G])([#b]?)([1-7])")


class Voice(Record, frozen=True):
    """One line of notes. Each word is a step: a note such as `F#4`, `-` to hold or `.` to rest."""

    notes: Annotated[str, Meta(max_length=8000)]
    """Such as `C4 - . F#4`."""
    wave: Wave = "square"
    """For `noise`, the note sets the brightness."""
    volume: Annotated[int, Meta(ge=1, le=100)] = 25
    """In percent of full scale."""
    attack_ms: Annotated[int, Meta(ge=2, le=2000)] = 4
    """The time for a note to reach its volume."""
    half_life_ms: Annotated[int, Meta(ge=5, le=60000)] = 400
    """The time for it then to fade by half."""
    slide: Annotated[int, Meta(ge=-48, le=48)] = 0
    """Semitones, over the length of each note."""
    echo: Annotated[int, Meta(ge=0, le=16)] = 0
    """Steps until a quieter copy; 0 for none."""
    repeat: Annotated[int, Meta(ge=1, le=64)] = 1
    """How many times the notes are played."""

    def __post_init__(self) -> None:
        words = dict.fromkeys(self.notes.replace("|", " ").split())
        if wrong := [it for it in words if it not in ("-", ".") and not _NOTE.fullmatch(it)]:
            raise ValueError(_not_notes(wrong))
        if not self.score():
            raise ValueError("a voice needs at least one note or rest")

    def score(self) -> list[tuple[float | None, int]]:
        """Each note's frequency (None for a rest) and its length in steps."""
        score: list[tuple[float | None, int]] = []
        for word in self.notes.replace("|", " ").split():
            if word != "-":
                score.append((None if word == "." else frequency(word), 1))
            elif score:
                score[-1] = (score[-1][0], score[-1][1] + 1)
            else:
                raise ValueError("'-' holds the note before it, so it cannot come first")
        return score * self.repeat

    def steps(self) -> int:
        return sum(steps for _, steps in self.score())


class Sound(Record, frozen=True):
    """An effect or a tune: voices that start together. It lasts as long as the longest."""

    step_ms: Annotated[int, Meta(ge=10, le=2000)]
    """The length of a step."""
    voices: Annotated[tuple[Voice, ...], Meta(min_length=1, max_length=6)]
    """Lines of notes, all played at once."""

    def __post_init__(self) -> None:
        if self.seconds() > MAX_SECONDS:
            raise ValueError(f"lasts {self.seconds():g} s, but the most is {MAX_SECONDS} s")

    def steps(self) -> int:
        return max(voice.steps() for voice in self.voices)

    def seconds(self) -> float:
        return self.steps() * self.step_ms / 1000


def _not_notes(words: list[str]) -> str:
    verb = "is not a note" if len(words) == 1 else "are not notes"
    return f"{', '.join(map(repr, words))} {verb} such as C4, F#5 or Bb2 (octaves 1 to 7)"


def frequency(note: str) -> float:
    found = _NOTE.fullmatch(note)
    if not found:
        raise ValueError(_not_notes([note]))
    letter, sign, octave = found.groups()
    semitone = "C D EF G A B".index(letter) + {"#": 1, "b": -1, "": 0}[sign]
    return 440 * math.pow(2, int(octave) - 4 + (semitone - 9) / 12)
