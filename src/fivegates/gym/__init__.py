"""Importing this registers a Gymnasium environment for each game, as `fivegates/Caves-v1`."""

import warnings
from pathlib import Path

import tomli

from fivegates.kernel.errors import install_line

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note(f"fivegates.gym needs an extra: {install_line('rl')}")
    raise

from fivegates.catalog import game_ids
from fivegates.gym.achievements import achievement_score
from fivegates.gym.environment import GameEnv
from fivegates.gym.features import word_column
from fivegates.gym.vector import make_vec
from fivegates.gym.view_environment import ViewEnv
from fivegates.lab.batch import MAX_STEPS

__all__ = ["GameEnv", "ViewEnv", "achievement_score", "make_vec", "word_column"]

for _id in game_ids():
    gymnasium.register(
        f"fivegates/{_id.capitalize()}-v0",
        "fivegates.gym:GameEnv",
        max_episode_steps=MAX_STEPS,
        # The environment refuses a step before a reset by itself, and the tests run the checker.
        order_enforce=False,
        disable_env_checker=True,
        kwargs={"game": _id},
    )

_TASKS = tomli.loads(Path(__file__).with_name("tasks.toml").read_text(encoding="utf-8"))
for _name in dict.fromkeys([*map(str.capitalize, game_ids()), *_TASKS]):
    gymnasium.register(
        f"fivegates/{_name}-v1",
        "fivegates.gym:ViewEnv",
        kwargs={"game": _name.lower(), **_TASKS.get(_name, {})},
    )

# Gymnasium calls an environment out of date once it has a later version. These stay supported.
warnings.filterwarnings("ignore", r".*fivegates/\S+-v0 is out of date", DeprecationWarning)
