"""Where batches are played: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from fivegates.kernel.errors import BadUsage, Error, install_line
from fivegates.lab.batch import Crash, Setup, Variant, play
from fivegates.lab.tally import Tally

Pending = Callable[[], tuple[Tally, float]]
"""Waits for a batch and returns its result."""

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60
_LOOK_SECONDS = 1
_QUEUED_FOR_EACH = 4


class Workers(NamedTuple):
    submit: Callable[[Variant, Setup, range], Pending]
    room: Callable[[], int]
    """How many batches to keep under way."""


HERE = Workers(lambda *batch: partial(play, *batch), lambda: 1)


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield HERE
        return
    # Forking is unsafe beside the progress bar's thread, and spawning works on every platform.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _serve_while, (lifeline,))

    def submit(variant: Variant, setup: Setup, numbers: range) -> Pending:
        with _interrupts_held():
            return pool.submit(play, variant, setup, numbers).result

    try:
        yield Workers(submit, lambda: _QUEUED_FOR_EACH * jobs)
    except BrokenExecutor:
        raise Crash("A worker process died. Try --jobs 1 to see why, or to save memory.") from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot catch it while it imports."""
    with ExitStack() as held:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            held.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _serve_while(lifeline: Any) -> None:
    """Ctrl-C is the parent's to handle. A worker ends once the parent lets go, or is killed."""

    def watch() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    """The scheduler hands a lost worker's batches to another."""
    try:
        import distributed
    except ImportError:
        raise BadUsage(f"--cluster needs Dask: {install_line('cluster')}") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise BadUsage(f"{address!r} is no address. Write it as tcp://HOST:PORT.") from None
    except OSError:
        raise Error(f"No Dask scheduler answers at {address}. Is `dask scheduler` on?") from None

    def need_a_worker() -> None:
        if not client.nthreads():
            tell(f"The cluster has no workers. Waiting {_WORKER_SECONDS} seconds for one.")
            try:
                client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            except TimeoutError:
                raise Error(f"No worker came. Run: dask worker {address}") from None

    def result(future: Any) -> Any:
        while True:
            try:
                return future.result(_LOOK_SECONDS)
            except TimeoutError:
                need_a_worker()

    def submit(variant: Variant, setup: Setup, numbers: range) -> Pending:
        # The scheduler unpickles each task. It needs no Fivegates for a lambda and bytes.
        batch = pickle.dumps(partial(play, variant, setup, numbers))
        return partial(result, client.submit(lambda: pickle.loads(batch)(), pure=False))

    with client:
        try:
            need_a_worker()
            yield Workers(
                submit, lambda: _QUEUED_FOR_EACH * max(sum(client.nthreads().values()), 1)
            )
        except Error:
            raise
        except Exception as error:
            raise Crash(
                f"The cluster failed: {error!r}. Its workers need this release of fivegates."
            ) from error
