"""Learns the duel with the dragon by tabular Q-learning, and compares it with the best play.

Run it as `python examples/q_learning.py [EPISODES]`, with the extra `rl` installed.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict

import gymnasium

import fivegates.gym  # noqa: F401

# A road of one room, with the dragon a step from the start.
LAIR = {"name": "Lair", "card": "lair", "ground": "ash", "map": "@X"}
TRIALS = 2000

env = gymnasium.make("fivegates/Dragon-v0", tweaks={"rooms": [LAIR]})
action = {name: number for number, name in enumerate(env.unwrapped.action_names)}
moves = [action[name] for name in ("attack", "defend", "force", "heal")]
dice = random.Random(0)
# A hopeful first guess makes every move worth a try.
worth = defaultdict(lambda: dict.fromkeys(moves, 0.7))
tries = Counter()


def episode(seed, exploring):
    """The duel's turns as (state, move), and whether it was won."""
    observation, info = env.reset(seed=seed)
    turns = []
    while True:
        mask = info["action_mask"]
        if mask[action["heal"]]:
            state = observation["duel"].tobytes()
            best = max(moves, key=worth[state].get)
            move = dice.choice(moves) if dice.random() < exploring else best
            turns.append((state, move))
        else:
            # Walk up to the dragon, and pass each page with its first choice.
            move = action["east"] if mask[action["east"]] else mask.argmax()
        observation, reward, terminated, truncated, info = env.step(move)
        if terminated or truncated:
            return turns, reward > 0


def learn(turns, won):
    """Backwards, so that the ending reaches the first turn in one pass."""
    ahead = float(won)
    for state, move in reversed(turns):
        tries[state, move] += 1
        worth[state][move] += (ahead - worth[state][move]) / (1 + tries[state, move]) ** 0.6
        ahead = max(worth[state].values())


episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
for seed in range(episodes):
    learn(*episode(seed, exploring=0.01))
wins = sum(episode(episodes + trial, exploring=0)[1] for trial in range(TRIALS))

odds = subprocess.check_output([sys.executable, "-m", "fivegates", "odds", "dragon", "--json"])
print(f"Q-learning, after {episodes:,} duels: wins {wins / TRIALS:.1%} of {TRIALS:,} new ones")
print(f"The best possible play:  wins {json.loads(odds)['win']['dragon']:.1%}")
