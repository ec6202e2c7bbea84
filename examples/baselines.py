"""Baselines for the `-v1` environments: random play, PPO and the expert, as a Markdown table.

    python examples/baselines.py Duel Caves --minutes 10 --seeds 3

PPO needs the extra `learn`; `--minutes 0` leaves it out. Its budget is processor time on one
thread, so a busy machine takes longer for about the same result.
"""

import argparse
import time

import gymnasium
import numpy as np

from fivegates.gym import achievement_score

FIRST_TEST_SEED = 1_000_000
ENVS = 16
NEAREST, CROP, MOST_STEPS = 6, 3, 32


class Flat(gymnasium.ObservationWrapper):
    """One vector for a small network: the features that vary in random play, standardised.

    Meters are also told in steps (is it over 0, over 1, …), since one point of life can decide.
    """

    def __init__(self, env, scale=None):
        super().__init__(env)
        self.scale = scale or self.measured()
        self.observation_space = gymnasium.spaces.Box(
            -5, 5, (len(self.scale[0]) + len(self.scale[3]),)
        )

    def measured(self, steps=4000):
        seen, (observation, info) = [], self.env.reset(seed=0)
        self.env.action_space.seed(0)
        most = self.meters(observation)
        for _ in range(steps):
            seen.append(self.joined(observation))
            most = np.maximum(most, self.meters(observation))
            action = self.env.action_space.sample(info["action_mask"])
            observation, _, over, cut, info = self.env.step(action)
            if over or cut:
                observation, info = self.env.reset()
        spread = np.std(seen, axis=0)
        kept = np.flatnonzero(spread > 0.05)
        # For the two nearest figures: which one, and a level that its meter has been above.
        steps = [(at, it) for at in (0, 1) for it in range(1, min(int(most[at]), MOST_STEPS))]
        mean, spread = np.mean(seen, axis=0)[kept], np.maximum(spread[kept], 0.5)
        return kept, mean, spread, *np.array(steps, int).reshape(-1, 2).T

    def meters(self, observation):
        return observation["figures"][:2, self.unwrapped.legend["columns"].index("value")]

    def joined(self, observation):
        middle = observation["map"].shape[1] // 2
        near = slice(middle - CROP, middle + CROP + 1)
        words = self.unwrapped.legend["columns"].index("word 0")
        parts = (
            observation["map"][:, near, near], observation["hud"][:, :words],
            observation["figures"][:NEAREST, :words], observation["choices"][:, :words],
            observation["text"][1],
        )  # fmt: skip
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    def observation(self, observation):
        kept, mean, spread, whose, levels = self.scale
        scaled = ((self.joined(observation)[kept] - mean) / spread).clip(-5, 5)
        return np.concatenate([scaled, self.meters(observation)[whose] > levels])


def played(env, choose, episodes):
    """Each episode's achievements, on seeds that training does not name."""
    env.action_space.seed(0)
    earned = []
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + episodes):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            observation, _, ended, cut, info = env.step(choose(observation, info["action_mask"]))
            over = ended or cut
        earned.append(info["achievements"])
    return earned


def trained(name, seed, minutes, greedy):
    """The environment as the learner sees it, its policy, and the steps that it trained on."""
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import DummyVecEnv

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    began, flat = time.process_time(), Flat(gymnasium.make(name))

    def left(_=None):
        return max(1 - (time.process_time() - began) / (60 * minutes), 0)

    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([lambda: Flat(gymnasium.make(name).unwrapped, flat.scale)] * ENVS),
        learning_rate=lambda _: 1e-3 * left(), n_steps=128, batch_size=256, n_epochs=4,
        gamma=0.995, gae_lambda=0.9, ent_coef=0.005, seed=seed * ENVS, device="cpu",
    )  # fmt: skip
    model.learn(10**9, callback=_until(left))

    def choose(observation, mask):
        return int(model.predict(observation, None, None, greedy, mask.astype(bool))[0])

    return flat, choose, model.num_timesteps


def _until(left):
    from stable_baselines3.common.callbacks import ConvertCallback

    return ConvertCallback(lambda *_: left() > 0)


def report(task, player, env, choose, episodes):
    earned = played(env, choose, episodes)
    score = achievement_score(earned, env.unwrapped.achievement_names)
    wins = np.mean(["win" in each for each in earned])
    print(f"| `{task}-v1` | {player} | {episodes:,} | {wins:.1%} | {score:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tasks", nargs="+", metavar="TASK", help="such as Duel, Cave or Caves")
    parser.add_argument("--minutes", type=float, default=10, help="of training, for each seed")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--episodes", type=int, default=100, help="to judge each player by")
    parser.add_argument("--greedy", action="store_true", help="judge PPO's likeliest actions")
    given = parser.parse_args()
    print("| Environment | Player | Episodes | Wins | Score |\n|---|---|---|---|---|")
    for task in given.tasks:
        name = f"fivegates/{task}-v1"
        env = gymnasium.make(name)
        players = {
            "Random": lambda _, mask, env=env: env.action_space.sample(mask),
            "Expert": lambda *_, env=env: env.unwrapped.expert_action(),
        }
        for player, choose in players.items():
            report(task, player, env, choose, given.episodes)
        for seed in range(given.seeds if given.minutes > 0 else 0):
            flat, choose, steps = trained(name, seed, given.minutes, given.greedy)
            player = f"PPO, seed {seed}, {given.minutes:g} min ({steps:,} steps)"
            report(task, player, flat, choose, given.episodes)


if __name__ == "__main__":
    main()
