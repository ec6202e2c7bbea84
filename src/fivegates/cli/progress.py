"""Shows long work going on: on standard error, as a bar if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(
    total: int | None, label: str = "Playing"
) -> Iterator[Callable[[int], None] | None]:
    """Gives what to call with each amount done."""
    if not sys.stderr.isatty():
        yield None if total else _lines(label)
        return
    from rich import progress
    from rich.console import Console

    counted = progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    open_ended = progress.TextColumn("{task.fields[count]}"), progress.TimeElapsedColumn()
    columns = progress.BarColumn(), *(counted if total else open_ended)
    with progress.Progress(label, *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total, count="")

        def advance(done: int) -> None:
            bar.update(task, advance=done, count=f"{bar.tasks[0].completed + done:,.0f}")

        yield advance


def _lines(label: str) -> Callable[[int], None]:
    """Work whose end cannot be told gives signs of life in a log too."""
    count, last = 0, time.process_time()

    def advance(done: int) -> None:
        nonlocal count, last
        count += done
        if time.process_time() > last + _SECONDS_BETWEEN_LINES:
            last = time.process_time()
            print(f"{label}: {count:,} so far", file=sys.stderr)

    return advance
