"""Importing this registers a Gymnasium environment for each game, as `fivegates/Caves-v0`."""

from fivegates.kernel.errors import install_line

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note(f"fivegates.gym needs an extra: {install_line('rl')}")
    raise

from fivegates.catalog import game_ids
from fivegates.gym.environment import GameEnv
from fivegates.lab.batch import MAX_STEPS

__all__ = ["GameEnv"]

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
