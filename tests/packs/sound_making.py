"""Tones for tests. `tone.ogg` and `tone.mp3` hold `tone(1)`, made by oggenc and lame."""

import io
import wave
from pathlib import Path
from random import Random

import numpy as np
from packs.making import write_pack
from PIL import Image

PITCH = 1234
HEAD = 'format = 2\nid = "mine"\ngame = "castle"'


def tone(seconds, rate=44_100):
    samples = 12_000 * np.sin(2 * np.pi * PITCH * np.arange(int(seconds * rate)) / rate)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples.astype("<i2").tobytes())
    return file.getvalue()


def recorded(kind):
    return tone(1) if kind == "wav" else Path(__file__).with_name(f"tone.{kind}").read_bytes()


def noise(seed):
    Image.frombytes("RGB", (320, 180), Random(seed).randbytes(320 * 180 * 3)).save(
        file := io.BytesIO(), "png", compress_level=0
    )
    return file.getvalue()


def heavy_pack(folder):
    """Over 20 MB, half of it in 60 pictures that do not compress and half in one tune."""
    lines = [f'cards.page{n}.picture = "art/{n}.png"' for n in range(59)]
    lines += ['cards.title.picture = "art/59.png"', 'music.mine = "long.wav"']
    lines += ['tunes = { remove = ["*"], default = "mine" }', 'sounds.select = "short.ogg"']
    files = {f"art/{n}.png": noise(n) for n in range(60)}
    files |= {"long.wav": tone(120), "short.ogg": recorded("ogg"), "theme.toml": "\n".join(lines)}
    return write_pack(folder, {"pack.toml": HEAD, **files})
