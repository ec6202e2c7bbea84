"""The standard streams, which may be closed, full, or unable to hold a character."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# Windows calls a pipe that nobody reads an invalid argument.
_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class StreamFailed(OSError):
    """With no message if the reader has only stopped reading, as `head` does."""


def _telling(method: Callable[..., Any]) -> Any:
    def call(stream: "_Stream", *given: Any) -> Any:
        try:
            return method(stream, *given)
        except OSError as error:
            return stream.fail(error)

    return call


class _Stream(io.TextIOWrapper):
    task = ""
    """What a failure says cannot be done. Standard error has nowhere to say it."""

    write = _telling(io.TextIOWrapper.write)
    flush = _telling(io.TextIOWrapper.flush)
    readline = _telling(io.TextIOWrapper.readline)

    def fail(self, error: OSError) -> None:
        if self.task:
            why = f"Cannot {self.task}: {error.strerror or error}."
            raise StreamFailed("" if error.errno in _READER_GONE else why) from None

    def close(self) -> None:
        """The buffer is still Python's own stream's."""
        with suppress(OSError, ValueError):
            self.flush()


def prepare() -> None:
    tasks = {"stdin": "read standard input", "stdout": "write standard output", "stderr": ""}
    for name, task in tasks.items():
        if (given := getattr(sys, name)) is None:
            # Opened in this order, each takes its own number, which a save might otherwise get.
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(
                sys,
                name,
                os.fdopen(descriptor, "r" if name == "stdin" else "w", -1, "utf-8", "replace"),
            )
        elif given is getattr(sys, f"__{name}__"):
            # Names and packs may hold characters that the locale cannot.
            stream = _Stream(
                given.buffer,
                given.encoding,
                "replace",
                None,
                given.line_buffering,
                given.write_through,
            )
            stream.task = task
            setattr(sys, name, stream)


def finish() -> None:
    """A failure to write what is left is raised here, and not once more as Python exits."""
    try:
        sys.stdout.flush()
    finally:
        if isinstance(sys.stdout, _Stream):
            sys.stdout.task = ""
