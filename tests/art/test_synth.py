import math
import struct
from itertools import pairwise

import msgspec
import pytest

from fivegates.art.synth import RATE, effects, render, tunes
from fivegates.kernel.sound import Sound, Voice

BUILT_IN = {**effects(), **tunes()}


def samples(sound, loop=False):
    pcm = render(sound, loop=loop)
    return struct.unpack(f"<{len(pcm) // 2}h", pcm)


def cycles(wave):
    return sum(a < 0 <= b for a, b in pairwise(wave))


@pytest.mark.parametrize("name", BUILT_IN)
def test_sounds_have_their_stated_length_and_neither_click_nor_clip(name):
    sound = BUILT_IN[name]
    wave = samples(sound)
    echo = max(voice.echo for voice in sound.voices) * sound.step_ms / 1000
    assert len(wave) / RATE == pytest.approx(sound.seconds() + echo, rel=0.002)
    assert wave[0] == wave[-1] == 0
    assert 2000 < max(map(abs, wave)) < 30000


@pytest.mark.parametrize("name", tunes())
def test_a_tunes_voices_are_equally_long(name):
    assert len({voice.steps() for voice in tunes()[name].voices}) == 1
    assert 20 <= tunes()[name].seconds() <= 40


@pytest.mark.parametrize("name", tunes())
def test_a_tune_loops_with_no_click_and_is_as_loud_as_the_others(name):
    wave = samples(tunes()[name], loop=True)
    beside = max(abs(a - b) for part in (wave[-50:], wave[:50]) for a, b in pairwise(part))
    assert abs(wave[0] - wave[-1]) <= beside
    level = 10 * math.log10(sum(it * it for it in wave) / len(wave) / 32768**2)
    assert level == pytest.approx(-18.6, abs=1)


@pytest.mark.parametrize("wave", ["sine", "triangle", "square", "saw"])
@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("Bb2", 116.54), ("F#6", 1479.98)])
def test_notes_have_their_stated_pitch(wave, note, hertz):
    sound = Sound(1000, (Voice(note, wave, half_life_ms=5000),))
    assert cycles(samples(sound)) == pytest.approx(hertz, abs=2)


def test_a_slide_ends_its_semitones_away():
    wave = samples(Sound(2000, (Voice("A4", "sine", slide=12, half_life_ms=5000),)))
    assert cycles(wave[-RATE // 10 :]) == pytest.approx(88, abs=3)


def test_every_note_starts_and_ends_at_zero():
    wave = samples(Sound(100, (Voice("C4 C4 - G5", "saw"),)))
    assert [wave[step * RATE // 10 + side] for step in (1, 3) for side in (-1, 0)] == [0] * 4


def test_mixing_adds_voices_sample_by_sample():
    voices = (Voice("C4 E4", volume=50), Voice("G5 .", "noise", volume=50))
    apart = [samples(Sound(100, (voice,))) for voice in voices]
    assert list(samples(Sound(100, voices))) == list(map(sum, zip(*apart, strict=True)))


def test_loud_voices_are_turned_down_rather_than_clipped():
    voice = Voice("A3", "sine", volume=100)
    alone = samples(Sound(100, (voice,)))
    assert samples(Sound(100, (voice,) * 6)) == pytest.approx(alone, abs=12)


def test_a_loops_last_echo_comes_round_to_its_start():
    sound = Sound(100, (Voice(". C5", echo=1),))
    step = RATE // 10
    once = samples(sound)
    assert samples(sound, loop=True) == once[2 * step :] + once[step : 2 * step]


@pytest.mark.parametrize(
    ("voice", "message"),
    [
        ({"notes": "C4 H4"}, "'H4' is not a note"),
        ({"notes": "- C4"}, "cannot come first"),
        ({"notes": " | "}, "at least one note"),
        ({"notes": "C4", "repeat": 61}, "the most is 60 s"),
        ({"notes": "C4", "volume": 101}, "<= 100"),
        ({"notes": "C4", "pitch": 1}, "unknown field"),
    ],
)
def test_a_bad_definition_is_refused_with_the_reason(voice, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        msgspec.convert({"step_ms": 1000, "voices": [voice]}, Sound)
