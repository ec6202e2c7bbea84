"""The numbers of a tile layer, from each encoding and compression."""

import base64
import struct
import zlib
from collections.abc import Iterator, Sequence

import zstandard

from fivegates.kernel.errors import BadFile
from fivegates.kernel.view import Spot
from fivegates.packs.tiled import formats
from fivegates.packs.tiled.allowance import Allowance

_ZLIB_OR_GZIP = 47


def painted(layer: formats.Layer, unpacked: Allowance) -> Iterator[tuple[Spot, int]]:
    """Each cell that holds a tile, with its number. `unpacked` counts compressed cells."""
    for chunk in layer.chunks or [formats.Chunk(0, 0, layer.width, layer.height, layer.data)]:
        try:
            numbers = _numbers(chunk.data, layer, unpacked)
        except (ValueError, struct.error, zlib.error, zstandard.ZstdError):
            raise BadFile(f"the tiles of the layer {layer.name!r} are damaged.") from None
        if numbers and len(numbers) != chunk.width * chunk.height:
            raise BadFile(
                f"the layer {layer.name!r} holds {len(numbers)} tiles "
                f"for {chunk.width}×{chunk.height} cells."
            )
        for index, number in enumerate(numbers):
            if number:
                y, x = divmod(index, chunk.width)
                yield (chunk.x + x, chunk.y + y), number


def _numbers(data: list[int] | str, layer: formats.Layer, unpacked: Allowance) -> Sequence[int]:
    if isinstance(data, list) or not data:
        return data or ()
    if layer.encoding == "csv":
        return [int(number) for number in data.replace(",", " ").split()]
    raw = base64.b64decode(data)
    if layer.compression:
        raw = _decompressed(raw, layer.compression, 4 * (unpacked.left + 1))
        unpacked.spend(len(raw) // 4)
    return struct.unpack(f"<{len(raw) // 4}I", raw)


def _decompressed(raw: bytes, method: str, most: int) -> bytes:
    if method == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(raw).read(most)
    if method in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(raw, most)
    raise BadFile(f"the compression {method!r} is none of Tiled's: zlib, gzip and zstd.")
