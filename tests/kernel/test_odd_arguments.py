"""The Python API under wrong types, NumPy's values and pickle."""

import copy
import enum
import pickle
import shutil
from contextlib import suppress

import gymnasium
import numpy as np
import pytest
from packs.making import write_pack
from playing import finish

import fivegates
from fivegates.gym import GameEnv
from fivegates.kernel import replay

GAME = fivegates.load("castle")
LOOP = []
LOOP.append(LOOP)
ODD = [
    None, True, -1, 1.5, float("nan"), 10**30, 10**5000, "", "a\0", "\ud800", "x" * 5000, b"castle",
    ["hero.hits=4"], [None], LOOP, {1: 2}, {"seed": 1}, {"\ud800": 1}, {"a"}, object(), int,
    np.float32(2), np.arange(3), np.array(["a", "b"]),
]  # fmt: skip


def kept(run):
    """What was accepted must not break saving."""
    run.save("save")
    run.save_recording("recording")
    assert fivegates.resume("save").digest() == run.digest()


def tweaked(tweaks):
    kept(fivegates.load("castle", tweaks=tweaks).start(1))


def environment(**keywords):
    env = GameEnv("castle", **keywords)
    env.reset(seed=1)
    env.step(env.action_for(env.run.commands()[0]))
    return env


CALLS = {
    "game": fivegates.load,
    "packs": lambda it: fivegates.load("castle", packs=it),
    "a pack": lambda it: fivegates.load("castle", packs=[it]),
    "tweaks": tweaked,
    "a number's tweak": lambda it: tweaked({"hero.hits": it}),
    "a text's tweak": lambda it: tweaked({"hero.name": it}),
    "a table's tweak": lambda it: tweaked({"monsters.troll": it}),
    "resume": fivegates.resume,
    "seed": lambda it: kept(GAME.start(it)),
    "a text option": lambda it: kept(GAME.start(1, name=it)),
    "a choice": lambda it: kept(GAME.start(1, weapon=it)),
    "bot": GAME.bot,
    "a bot's seed": lambda it: GAME.bot("random", it),
    "choose": lambda it: GAME.bot().choose(it),
    "step": lambda it: GAME.start(1).step(it),
    "copy": lambda it: kept(GAME.start(1).copy(it)),
    "save": lambda it: GAME.start(1).save(it),
    "save_recording": lambda it: GAME.start(1).save_recording(it),
    "score_weight": lambda it: environment(score_weight=it),
    "render_mode": lambda it: environment(render_mode=it),
    "reset's seed": lambda it: environment().reset(seed=it),
    "reset's options": lambda it: environment().reset(options=it),
    "action": lambda it: environment().step(it),
    "action_for": lambda it: environment().action_for(it),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_odd_argument_serves_or_raises_our_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for value in ODD:
        with suppress(fivegates.Error):
            CALLS[call](value)


def test_a_wrong_type_is_named():
    with pytest.raises(fivegates.BadUsage, match=r"tweaks must be a dict, not \['hero.hits=4'\]"):
        fivegates.load("castle", tweaks=["hero.hits=4"])


def test_numpys_values_and_enums_give_what_plain_ones_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain = fivegates.load("castle", tweaks={"hero.hits": 70, "hero.name": "Ash"})
    game = fivegates.load(
        np.str_("castle"), tweaks={np.str_("hero.hits"): np.int8(70), "hero.name": np.str_("Ash")}
    )
    assert game.changes == plain.changes
    expected = finish(plain.start(7, weapon="axe"))
    run = game.start(np.int64(7), weapon=np.str_("axe"))
    recorder = replay.Recorder(run)
    for number, command in enumerate(expected.history):
        member = enum.Enum("Command", {"IT": command}, type=str).IT
        recorder.step(member if number % 2 else np.str_(command))
    assert run.digest() == expected.digest()
    assert replay.parse(recorder.dump()).chapters[0].commands == expected.history
    kept(run)
    env = GameEnv("castle", score_weight=np.float32(1))
    env.reset(seed=np.int64(7))
    assert env.run.seed == "7"


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("game_id", fivegates.game_ids())
def test_a_pickled_run_bot_and_environment_play_on_alike(game_id, twin_of):
    game = fivegates.load(game_id)
    for name in game.bot_names:
        run, bot = game.start(1), game.bot(name)
        for _ in range(4):
            other, its_bot = twin_of((run, bot))
            assert (other.events, twin_of(run.view())) == (run.events, run.view())
            for each, player in ((run, bot), (other, its_bot)):
                for _ in range(30):
                    if not each.outcome:
                        each.step(player.choose(each))
            assert (other.digest(), other.history) == (run.digest(), run.history)
    env = gymnasium.make(f"fivegates/{game_id.capitalize()}-v0")
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    twin = twin_of(env)
    np.testing.assert_equal(twin.step(action), env.step(action))
    np.testing.assert_equal(twin.reset(), env.reset())


def test_a_pickle_carries_its_packs_and_an_error_its_message(tmp_path):
    pack = write_pack(tmp_path / "p", {"a.toml": "hero.hits = 77"})
    data = pickle.dumps(fivegates.load(pack, tweaks={"hero.name": "Ash"}).start(1))
    write_pack(pack, {"a.toml": "hero.hits = -1"})
    with pytest.raises(fivegates.BadFile) as refusal:
        fivegates.load(pack)
    shutil.rmtree(pack)
    hero = pickle.loads(data).game.content.hero
    assert (hero.hits, hero.name) == (77, "Ash")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (type(error), str(error)) == (refusal.type, str(refusal.value))
