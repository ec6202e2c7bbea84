"""What a learner meets in a `-v0` environment. All of it is public, so today's code runs it too."""

import random
import zlib
from typing import Any

import gymnasium

import fivegates.gym  # noqa: F401


def spaces(name: str) -> dict[str, Any]:
    env = gymnasium.make(name)
    return {
        "actions": list(env.unwrapped.action_names),
        "scenes": list(env.unwrapped.scene_names),
        "action space": repr(env.action_space),
        "observation space": [f"{key}: {it!r}" for key, it in env.observation_space.items()],
        "most steps": env.spec.max_episode_steps,
    }


def episode(given: dict[str, Any]) -> list[dict[str, Any]]:
    """Random legal actions, and what came of each."""
    env = gymnasium.make(given["name"], score_weight=1, **given["options"])
    luck, steps = random.Random(given["seed"]), []
    observation, info = env.reset(seed=given["seed"])
    reward, ended = 0.0, False
    while True:
        legal = info["action_mask"].nonzero()[0].tolist()
        shown = {key: zlib.crc32(it.tobytes()) for key, it in observation.items() if it.any()}
        steps.append({"observation": shown, "legal": legal, "reward": reward})
        if ended or not legal or len(steps) > given["steps"]:
            return steps
        observation, reward, ended, _, info = env.step(luck.choice(legal))
