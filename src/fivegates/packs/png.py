"""A PNG file's size, which is known before it is decoded, and its pixels."""

import io
import os
import struct

from fivegates.kernel.errors import BadFile

_HEAD = struct.Struct(">8s8xII")
_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def is_png(data: bytes) -> bool:
    return len(data) >= _HEAD.size and data.startswith(_SIGNATURE)


def size_of(name: str, data: bytes) -> tuple[int, int]:
    if not is_png(data):
        raise BadFile(f"{name} is not a PNG file. Export it as PNG; renaming is not enough.")
    _, width, height = _HEAD.unpack_from(data)
    return width, height


def pixels_of(name: str, data: bytes) -> bytes:
    """Rows of RGBA."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        return pygame.image.tobytes(pygame.image.load(io.BytesIO(data), "png"), "RGBA")
    except pygame.error:
        raise BadFile(f"{name} is damaged. Export it again.") from None
