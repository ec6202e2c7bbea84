"""Many environments on several cores.

Gymnasium's `async` mode gives each environment a process, and a message costs more than a step of
these games. Here each process steps a share of them for one message, and leaves their observations,
which are most of the bytes, in memory that all share.
"""

import io
import multiprocessing
import os
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import batch_space, create_shared_memory, read_from_shared_memory

from fivegates.kernel.errors import BadUsage, Error

Vector = VectorEnv[Any, Any, Any]


def make_vec(name: str, num_envs: int, jobs: int | None = None, **keywords: Any) -> Vector:
    """As `gymnasium.make_vec` in its `sync` mode, shared among `jobs` processes: one a core."""
    jobs = (os.cpu_count() or 1) if jobs is None else jobs
    if not all(isinstance(it, int | np.integer) and it >= 1 for it in (num_envs, jobs)):
        raise BadUsage(f"num_envs and jobs must be 1 or more, not {num_envs!r} and {jobs!r}.")
    if min(jobs, num_envs) == 1:
        return _share(name, keywords, num_envs)
    # The shares' observations are copied once, when they are joined.
    keywords["vector_kwargs"] = {**(keywords.get("vector_kwargs") or {}), "copy": False}
    return _Shared(partial(_share, name, keywords), num_envs, jobs)


def _share(name: str, keywords: dict[str, Any], count: int) -> Vector:
    return gymnasium.make_vec(name, int(count), "sync", **keywords)


def _serve(pipe: Any, make: Callable[[int], Vector], count: int, memory: Any) -> None:
    envs = make(count)
    shared = read_from_shared_memory(envs.single_observation_space, memory, count)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            method, arguments, keywords = pipe.recv()
            answer = _tried(envs, method, arguments, keywords)
            if method != "call" and not isinstance(answer, Exception):
                _fill(shared, answer[0])
                answer = (None, *answer[1:])
            pipe.send_bytes(_pickled(answer))


def _fill(arrays: Any, values: Any) -> None:
    if isinstance(arrays, np.ndarray):
        arrays[...] = values
    else:
        for key in arrays if isinstance(arrays, dict) else range(len(arrays)):
            _fill(arrays[key], values[key])


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """numpy's own way takes several times as long for a small array."""
        if type(value) is np.ndarray and value.dtype.kind in "biuf":
            return np.ndarray, (value.shape, value.dtype.str, bytearray(value.tobytes()))
        return NotImplemented


def _pickled(message: Any) -> bytes:
    _Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(message)
    return file.getvalue()


def _tried(envs: Vector, method: str, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
    try:
        return getattr(envs, method)(*arguments, **keywords)
    except Exception as error:
        return error


class _Shared(Vector):
    """This process plays the first share itself."""

    def __init__(self, make: Callable[[int], Vector], count: int, jobs: int) -> None:
        parts = np.array_split(range(count), min(jobs, count))
        self._shares = [slice(int(it[0]), int(it[-1]) + 1) for it in parts]
        self._own, self.num_envs = make(len(parts[0])), count
        self.metadata, self.render_mode = self._own.metadata, self._own.render_mode
        self.single_action_space = self._own.single_action_space
        self.single_observation_space = self._own.single_observation_space
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._pipes, self._workers = [], []
        context: Any = multiprocessing.get_context("spawn")
        space, sizes = self.single_observation_space, [*map(len, parts[1:])]
        self._memories = [create_shared_memory(space, size, context) for size in sizes]
        """Held, or they would be gone before a worker has started."""
        self._seen: list[Any] = []
        """The observations of each worker, as it last left them."""
        for size, memory in zip(sizes, self._memories, strict=True):
            self._seen.append(read_from_shared_memory(space, memory, size))
            near, far = context.Pipe()
            worker = context.Process(target=_serve, args=(far, make, size, memory), daemon=True)
            worker.start()
            far.close()
            self._pipes.append(near)
            self._workers.append(worker)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        seeds = [None] * self.num_envs if seed is None else seed
        seeds = [*range(seed, seed + self.num_envs)] if np.isscalar(seeds) else [*seeds]
        if options and "reset_mask" in options:
            raise BadUsage("With several jobs, all environments are reset together.")
        asked = [((), {"seed": seeds[it], "options": options}) for it in self._shares]
        return self._result(self._ask("reset", asked))

    def step(self, actions: Any) -> Any:
        return self._result(self._ask("step", [((actions[it],), {}) for it in self._shares]))

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """Calls a method of each environment, such as `expert_action`, or reads an attribute."""
        answers = self._ask("call", [((name, *arguments), keywords)] * len(self._shares))
        return tuple(each for share in answers for each in share)

    def render(self) -> Any:
        return self.call("render")

    def close_extras(self, **keywords: Any) -> None:
        for pipe, worker in zip(self._pipes, self._workers, strict=True):
            pipe.close()
            worker.join()

    def _ask(self, method: str, asked: Sequence[tuple[Any, Any]]) -> list[Any]:
        try:
            for pipe, question in zip(self._pipes, asked[1:], strict=True):
                pipe.send_bytes(_pickled((method, *question)))
            answers = [_tried(self._own, method, *asked[0]), *(it.recv() for it in self._pipes)]
        except (EOFError, OSError) as error:
            hint = 'A script must call make_vec under `if __name__ == "__main__":`.'
            raise Error(f"A job has ended or was closed. {hint}") from error
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return answers

    def _result(self, answers: Sequence[Any]) -> tuple[Any, ...]:
        _, *rest = zip(*answers, strict=True)
        return tuple(map(self._joined, ((answers[0][0], *self._seen), *rest)))

    def _joined(self, parts: Sequence[Any]) -> Any:
        """A share that lacks a key of `info` has nothing under it, as Gymnasium would write."""
        first = parts[0]
        if isinstance(first, np.ndarray):
            return np.concatenate(parts)
        if isinstance(first, tuple):
            return tuple(map(self._joined, zip(*parts, strict=True)))
        joined = {}
        for part in parts:
            for key, like in part.items():
                if key not in joined:
                    shares = zip(parts, self._shares, strict=True)
                    found = [it[key] if key in it else _blank(like, at) for it, at in shares]
                    joined[key] = self._joined(found)
        return joined


def _blank(like: Any, share: slice) -> Any:
    if isinstance(like, dict):
        return {}
    blank = None if like.dtype == object else 0
    return np.full((share.stop - share.start, *like.shape[1:]), blank, like.dtype)
