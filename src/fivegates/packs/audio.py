"""Tells what kind of sound a file holds, and how long it lasts, without decoding it."""

import io

from tinytag import TinyTag, TinyTagException

from fivegates.kernel.errors import BadFile


def measured(name: str, data: bytes) -> tuple[str, float]:
    """The kind goes by the bytes, since files get renamed. The length is in seconds."""
    if data.startswith(b"OggS"):
        kind = "ogg"
    elif data.startswith(b"RIFF") and data[8:12] == b"WAVE":
        kind = "wav"
    elif data.lstrip(b"\0").startswith((b"ID3", b"\xff")):
        kind = "mp3"
    else:
        raise BadFile(
            f"{name} is not an OGG, MP3 or WAV file. Export it as one; renaming is not enough."
        )
    try:
        seconds = TinyTag.get(f"sound.{kind}", io.BytesIO(data), tags=False).duration
    except TinyTagException:
        seconds = None
    if not seconds:
        raise BadFile(f"{name} is damaged or empty. Export it again.")
    return kind, seconds
