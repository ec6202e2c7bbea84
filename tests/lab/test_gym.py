import copy
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import fivegates
import fivegates.gym
from fivegates import catalog

every_game = pytest.mark.parametrize("game_id", fivegates.game_ids())


def make(game_id, **keywords):
    return gymnasium.make(f"fivegates/{game_id.capitalize()}-v0", **keywords)


@every_game
@pytest.mark.filterwarnings("error", "ignore:.*-v0 is out of date")
def test_gymnasiums_own_checks_pass(game_id):
    check_env(make(game_id).unwrapped)


@every_game
def test_masked_actions_play_and_the_rest_change_nothing(game_id):
    env = make(game_id)
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    for _ in range(200):
        run, mask = env.unwrapped.run, info["action_mask"]
        assert mask.any()
        assert (env.unwrapped.action_masks() == mask).all()
        steps = run.steps
        if not mask.all():
            assert env.step(mask.argmin())[1] == 0
        observation, _, over, _, info = env.step(env.action_space.sample(mask))
        assert run.steps == steps + 1
        assert observation in env.observation_space
        if over:
            _, info = env.reset()


@every_game
def test_rendering_shows_the_run_and_leaves_it_alone(game_id):
    words, pixels = make(game_id, render_mode="ansi"), make(game_id, render_mode="rgb_array")
    words.reset(seed=1)
    pixels.reset(seed=1)
    assert words.unwrapped.run.view().title in words.render()
    picture = pixels.render()
    assert picture.shape == (360, 640, 3)
    assert len(np.unique(picture[::4, ::4])) > 10
    assert pixels.unwrapped.run.digest() == catalog.load_edition(1, game_id).start(1).digest()


@pytest.mark.parametrize(("hits", "outcome", "reward"), [(999, "won", 1), (1, "lost", -1)])
def test_rewards_add_up_to_the_outcome_and_the_weighted_score(hits, outcome, reward):
    env = make("castle", tweaks={"hero.hits": hits}, score_weight=0.5, render_mode="rgb_array")
    env.reset(seed=2)
    run, total, over = env.unwrapped.run, 0, False
    bot = run.game.bot()
    while not over:
        _, earned, over, _, info = env.step(env.unwrapped.action_for(bot.choose(run)))
        total += earned
    assert (info["outcome"], total) == (outcome, reward + run.score / 2)
    assert env.render().any()


def test_an_episode_is_truncated_at_its_limit():
    env = make("castle", max_episode_steps=2)
    env.reset(seed=0)
    assert [env.step(0)[2:4] for _ in range(2)] == [(False, False), (False, True)]


def test_packs_and_options_reach_the_game(tmp_path):
    (tmp_path / "pack.toml").write_text('format = 1\nid = "x"\ngame = "castle"', encoding="utf-8")
    (tmp_path / "hero.toml").write_text("hero.hits = 77", encoding="utf-8")
    env = make("castle", packs=[tmp_path], weapon="spear")
    assert list(env.reset(seed=0)[0]["swings"][1:4]) == [77, 3, 60]
    assert list(env.reset(options={"weapon": "axe"})[0]["swings"][1:4]) == [77, 4, 50]


def test_an_action_outside_the_space_is_refused():
    env = make("castle").unwrapped
    env.reset(seed=0)
    with pytest.raises(fivegates.Refused):
        env.step(-1)


def test_a_deep_copy_goes_its_own_way():
    env = make("caves").unwrapped
    env.reset(seed=0)
    twin, rest = copy.deepcopy(env), env.action_for("rest")
    twin.step(rest)
    assert env.run.steps == 0
    env.step(rest)
    assert env.run.digest() == twin.run.digest()


@pytest.mark.sweep
def test_vectors_play_alike_in_one_process_and_in_several():
    def played(mode, **keywords):
        envs = gymnasium.make_vec("fivegates.gym:fivegates/Castle-v0", 2, mode, keywords)
        _, info = envs.reset(seed=5)
        rewards = []
        for _ in range(250):
            _, reward, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
            rewards.append(reward.tolist())
        envs.close()
        return rewards

    alone = played("sync")
    assert np.abs(alone).sum() >= 2
    assert alone == played("async", context="spawn")


@pytest.mark.sweep
def test_the_example_learns_most_of_the_best_play():
    example = Path(__file__).parents[2] / "examples" / "q_learning.py"
    told = subprocess.check_output([sys.executable, example], text=True, timeout=900)
    learnt, best = map(float, re.findall(r"([\d.]+)%", told))
    assert best == 65.2
    assert best - 10 < learnt < best + 3
