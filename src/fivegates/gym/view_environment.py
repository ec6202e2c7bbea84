"""The `-v1` environments: any game, seen through its views and played by all of its commands."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import gymnasium
import msgspec
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fivegates import catalog
from fivegates.gym import choosing, features, rendering
from fivegates.gym.achievements import WIN, reached
from fivegates.gym.choosing import Entry, Offer
from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import BadFile, BadUsage, Refused, suggestion
from fivegates.kernel.options import settle
from fivegates.kernel.run import Run
from fivegates.kernel.view import View

Observation = dict[str, Any]
Info = dict[str, Any]

DECISIONS_A_SECOND = 20
"""In real time, unless `frame_skip` says otherwise."""
_MOST_UNASKED = 1000
"""How many commands are played for a learner in a row, where there is nothing to decide."""


class _Episode(msgspec.Struct, forbid_unknown_fields=True):
    steps: int = 0
    earned: list[str] = msgspec.field(default_factory=list)
    outcome: str = ""
    entry: Entry = Entry()
    told: str = ""
    """The log of the latest command."""


class ViewEnv(gymnasium.Env[Observation, int]):
    """`game` is an id or a pack's path. Further keywords are the game's options."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        game: str | PathLike[str],
        packs: Iterable[str | PathLike[str]] = (),
        tweaks: Mapping[str, Any] | None = None,
        *,
        begin_at: str = "",
        win_at: Mapping[str, int] | None = None,
        lose_at: Mapping[str, int] | None = None,
        step_limit: int = 10_000,
        frame_skip: int | None = None,
        radius: int = 7,
        score_weight: float = 0.0,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.render_mode = rendering.checked(render_mode)
        if game == "":
            raise BadUsage('Name the pack, as in make("fivegates/Pack-v1", game="my-pack").')
        self.game = catalog.load(game, packs, tweaks)
        self._options = settle(self.game.options, options)
        kinds = self.game.scene_types.values()
        self.scene_names = tuple(kind.name for kind in kinds)
        if begin_at and begin_at not in self.scene_names:
            raise BadUsage(f"Unknown scene {begin_at!r}. {suggestion(begin_at, self.scene_names)}")
        self._begin_at, self._score_weight = begin_at, score_weight
        self._win_at, self._lose_at = _counts("win_at", win_at), _counts("lose_at", lose_at)
        self._step_limit = _whole("step_limit", step_limit)
        self._frame_skip = None if frame_skip is None else _whole("frame_skip", frame_skip)
        self._encoder = features.Encoder(self.game.theme.looks, _whole("radius", radius, 256))
        named = (it for kind in kinds for it in (*kind.actions, *kind.more_actions))
        self._named = [it for it in dict.fromkeys(named) if not it.startswith("#")]
        slots = (f"slot {number}" for number in range(choosing.SLOTS))
        self.action_names = (*self._named, choosing.MORE, choosing.CANCEL, *slots)
        self._achievements = self.game.about.achievements
        self.achievement_names = (*(it for it in self._achievements if it != WIN), WIN)
        self.legend = {
            "scene": self.scene_names, "map": features.PLANES, "layers": features.LAYERS,
            "looks": self._encoder.looks, "columns": features.COLUMNS, "choices": self.action_names,
        }  # fmt: skip
        """What each number, plane, layer, column and row of an observation stands for."""
        count = len(self.action_names)
        self.action_space = spaces.Discrete(count)  # type: ignore[assignment]
        self.observation_space = spaces.Dict(
            {"scene": spaces.Discrete(len(kinds)), **self._encoder.spaces(count)}
        )
        self._run: Run | None = None
        self._view: View | None = None
        self._episode = _Episode()
        self._offers: list[Offer | None] = [None] * count
        self._expert: Bot | None = None
        self._advice = ""
        self._skip, self._idle = 1, ""

    @property
    def run(self) -> Run:
        """The episode's run, to look at, copy or save. Step it only through the environment."""
        if self._run is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._run

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(1 << 62))
        run = self.game.start(seed, **{**self._options, **(options or {})})
        guide = self.game.bot("skilled", seed) if self._begin_at else None
        while guide and run.scene_type.name != self._begin_at:
            if run.outcome or run.steps > 100 * _MOST_UNASKED:
                raise BadUsage(f"With seed {seed}, the expert never came to {self._begin_at!r}.")
            run.step(guide.choose(run))
        self._take_up(run, _Episode(told=self._told(run)))
        # What came before the task is no achievement of the learner's, and earns no reward.
        self._judge()
        return self._look()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """An action that the mask rules out, or a tile that the game refuses, changes nothing."""
        run, episode = self.run, self._episode
        if not 0 <= action < len(self.action_names):
            raise Refused(f"Actions are 0 to {len(self.action_names) - 1}, not {action}.")
        offer, earned, score = self._offers[action], len(episode.earned), run.score
        episode.steps += 1
        view = None
        if offer and isinstance(offer.leads, Entry):
            episode.entry, view = offer.leads, self._view
        elif offer and isinstance(offer.leads, str):
            episode.entry, self._advice = Entry(), ""
            self._play(offer.leads)
        reward = len(episode.earned) - earned + self._score_weight * (run.score - score)
        observation, info = self._look(view)
        cut = not episode.outcome and episode.steps >= self._step_limit
        return observation, float(reward), bool(episode.outcome), cut, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions can be played now, under the name that maskable learners look for."""
        return np.array([it is not None and it.leads is not None for it in self._offers])

    def action_labels(self) -> list[str]:
        """The command that each action stands for now, or as much of it as it enters."""
        return [it.label if it else "" for it in self._offers]

    def action_for(self, command: str) -> int:
        """The action that plays a command now, or the next of the few that enter it."""
        action = command.strip() and choosing.toward(command, self._offers, self._episode.entry)
        if not isinstance(action, int):
            raise Refused(f"No action stands for {command!r} now.")
        return action

    def expert_action(self) -> int:
        """What the skilled bot would do. It may be asked at any step, whoever has played so far."""
        if self._episode.outcome:
            raise self.run.refusal("run.over")
        self._expert = self._expert or self.game.bot("skilled", self.run.seed)
        self._expert.skips_ticks = self._skip > 1
        self._advice = self._advice or self._expert.choose(self.run)
        return self.action_for(self._advice)

    def get_state(self) -> bytes:
        """All of the episode, dice included."""
        return msgspec.json.encode((msgspec.Raw(self.run.snapshot()), self._episode))

    def set_state(self, state: bytes) -> tuple[Observation, Info]:
        """Goes on from a state of an environment that was made alike. Returns what `reset` does."""
        try:
            snapshot, episode = msgspec.json.decode(state, type=tuple[msgspec.Raw, _Episode])
        except (msgspec.MsgspecError, TypeError) as error:
            raise BadFile(f"That is no state from get_state(): {error}") from None
        self._take_up(self.game.restore(bytes(snapshot)), episode)
        return self._look()

    def render(self) -> Any:
        return rendering.rendered(self.render_mode, self.run)

    def _take_up(self, run: Run, episode: _Episode) -> None:
        self._run, self._episode, self._expert, self._advice = run, episode, None, ""

    def _told(self, run: Run) -> str:
        return " ".join([run.text.tell(it) for it in run.events if it.line])

    def _play(self, command: str) -> None:
        """And then all that leaves nothing to decide: skipped frames, walks and lone commands."""
        run, episode, scene = self.run, self._episode, self.run.scene
        try:
            run.step(command)
        except Refused as refusal:
            episode.told = str(refusal)
            return
        told = [self._told(run)]
        for played in range(1, max(_MOST_UNASKED, self._skip)):
            if self._judge():
                break
            commands = run.commands()
            if played < self._skip and run.scene is scene and self._idle in commands:
                run.step(self._idle)
            elif (onward := run.scene_type.carries_on) in commands or len(commands) == 1:
                run.step(onward if onward in commands else commands[0])
            else:
                break
            told.append(self._told(run))
        else:
            self._judge()
        episode.told = " ".join(filter(None, reversed(told[-self._skip - 2 :])))

    def _judge(self) -> str:
        run, episode = self.run, self._episode
        for name, counts in self._achievements.items():
            if name not in episode.earned and name != WIN and reached(run, counts):
                episode.earned.append(name)
        if any(reached(run, {name: most}) for name, most in self._lose_at.items()):
            episode.outcome = "lost"
        elif self._win_at:
            episode.outcome = "won" if reached(run, self._win_at) else "lost" * bool(run.outcome)
        else:
            episode.outcome = run.outcome or ""
        if episode.outcome == "won":
            episode.earned.append(WIN)
        return episode.outcome

    def _look(self, unchanged: View | None = None) -> tuple[Observation, Info]:
        """Entering part of a command plays nothing, so the last view serves again."""
        run, episode = self.run, self._episode
        view = self._view = unchanged or run.view()
        self._skip, self._idle = 1, ""
        if view.clock and view.clock.live:
            self._skip = self._frame_skip or max(view.clock.rate // DECISIONS_A_SECOND, 1)
            self._idle = view.clock.command
        commands = () if episode.outcome else run.commands()
        self._offers = choosing.offers(self._encoder, self._named, view, commands, episode.entry)
        if episode.outcome:
            self._offers = [None] * len(self._offers)
        observation = self._encoder.encode(view, episode.told)
        observation["scene"] = np.int64(self.scene_names.index(run.scene_type.name))
        rows = [it.row if it else None for it in self._offers]
        observation["choices"] = features.table(rows, len(rows))
        info: Info = {
            "action_mask": self.action_masks().astype(np.int8),
            "score": run.score,
            "achievements": tuple(episode.earned),
        }
        return observation, info | ({"outcome": episode.outcome} if episode.outcome else {})


def _whole(name: str, given: object, most: int = 10**9) -> int:
    if not (isinstance(given, int | np.integer) and 1 <= given <= most):
        raise BadUsage(f"{name} must be a whole number from 1 to {most:,}, not {given!r}.")
    return int(given)


def _counts(name: str, given: object) -> dict[str, int]:
    if not isinstance(given, Mapping | None):
        raise BadUsage(f'{name} takes counters and their sizes, as in {{"kills": 3}}.')
    return {key: _whole(f"{name}[{key!r}]", it) for key, it in (given or {}).items()}
