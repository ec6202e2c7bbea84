"""The `-v0` environments: any game, put together from what its scene types declare."""

import operator
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fivegates import catalog
from fivegates.gym import rendering
from fivegates.kernel import arguments
from fivegates.kernel.errors import Refused
from fivegates.kernel.options import settle
from fivegates.kernel.run import Run

Observation = dict[str, Any]
_Legal = tuple[list[str], NDArray[np.int8]]

_REWARDS = {None: 0.0, "won": 1.0, "lost": -1.0}
_REMEMBERED_MENUS = 1024
_BYTE = np.dtype(np.uint8)


class GameEnv(gymnasium.Env[Observation, int]):
    """`game` is an id or a pack's path. Further keywords are the game's options."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        game: str | PathLike[str],
        packs: Iterable[str | PathLike[str]] = (),
        tweaks: Mapping[str, Any] | None = None,
        score_weight: float = 0.0,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.render_mode = rendering.checked(render_mode)
        # What was learned on the first edition must keep working. A pack names its own.
        packs = [packs] if isinstance(packs, str | PathLike) else list(packs)
        edition = int(not catalog.pack_paths(game, packs))
        self.game = catalog.load_edition(edition, game, packs, tweaks)
        self._options = settle(self.game.options, options)
        try:
            self._score_weight = float(score_weight)
        except (TypeError, ValueError, OverflowError):
            raise arguments.wrong("score_weight", "a number", score_weight) from None
        kinds = self.game.scene_types
        self.scene_names = tuple(kind.name for kind in kinds.values())
        """What each value of the observation's `scene` stands for."""
        self.action_names = tuple(dict.fromkeys(a for kind in kinds.values() for a in kind.actions))
        """The scenes' tables joined. An action that several scenes have keeps one number."""
        self._scenes = {
            kind.state: (np.int64(number), kind.name, kind.observe)
            for number, kind in enumerate(kinds.values())
        }
        self._shapes = [(kind.name, kind.shape) for kind in kinds.values() if all(kind.shape)]
        self.action_space = spaces.Discrete(len(self.action_names))  # type: ignore[assignment]
        seen = {name: spaces.Box(0, 255, shape, np.uint8) for name, shape in self._shapes}
        self.observation_space = spaces.Dict({"scene": spaces.Discrete(len(kinds)), **seen})
        self._run: Run | None = None
        self._menus: dict[tuple[Any, ...], _Legal] = {}
        self._commands = [""] * len(self.action_names)
        self._mask = np.zeros(len(self.action_names), np.int8)

    @property
    def run(self) -> Run:
        """The episode's run, to look at, copy or save. Step it only through the environment."""
        if self._run is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._run

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if seed is not None:
            if not isinstance(seed, int | np.integer) or seed < 0:
                raise arguments.wrong("The seed", "a whole number from 0", seed)
            seed = int(seed)
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(1 << 62))
        self._run = self.game.start(
            seed, **settle(self.game.options, self._options | arguments.named(options, "options"))
        )
        return self._look(self._run)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing and earns nothing."""
        run = self._run or self.run
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.action_names):
            last = len(self.action_names) - 1
            raise Refused(f"Actions are 0 to {last}, not {arguments.brief(action)}.")
        reward = 0.0
        if command := self._commands[number]:
            before = run.score
            run.step(command)
            reward = _REWARDS[run.outcome] + self._score_weight * (run.score - before)
        observation, info = self._look(run)
        if run.outcome:
            info["outcome"] = run.outcome
        return observation, reward, run.outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions can be played now, under the name that maskable learners look for."""
        return self._mask.astype(bool)

    def action_for(self, command: str) -> int:
        """The action that plays a command now, for learning from a bot."""
        if not (isinstance(command, str) and command and command in self._commands):
            raise Refused(f"No action stands for {arguments.brief(command)} now.")
        return self._commands.index(command)

    def render(self) -> Any:
        return rendering.rendered(self.render_mode, self.run) if self.render_mode else None

    def _look(self, run: Run) -> tuple[Observation, dict[str, Any]]:
        scene = run.stack[-1]
        state = type(scene)
        number, shown, observe = self._scenes[state]
        observation: Observation = {"scene": number}
        for name, shape in self._shapes:
            if name == shown:
                observation[name] = np.ndarray(shape, _BYTE, bytearray(observe(scene, run)))
            else:
                observation[name] = np.zeros(shape, _BYTE)
        # The same few menus come up again and again.
        menu = state, *scene.commands(run)
        self._commands, self._mask = self._menus.get(menu) or self._learn(menu)
        return observation, {"action_mask": self._mask.copy(), "score": run.score}

    def _learn(self, menu: tuple[Any, ...]) -> _Legal:
        """Each action's command, and the mask."""
        if len(self._menus) == _REMEMBERED_MENUS:
            self._menus.clear()
        state, *commands = menu
        kind = self.game.scene_types[state]
        by_action = dict(zip(kind.actions, kind.legal(commands), strict=True))
        meant = [by_action.get(action, "") for action in self.action_names]
        mask = np.array([bool(command) for command in meant], np.int8)
        self._menus[menu] = meant, mask
        return meant, mask
