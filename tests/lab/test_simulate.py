import json
import pickle
import signal
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from playing import cli, finish
from scipy.stats import binomtest

import fivegates
from fivegates.lab import vary
from fivegates.lab.batch import Setup, Variant, play
from fivegates.lab.bots import bot_named
from fivegates.lab.health import Pulse
from fivegates.lab.intervals import wilson
from fivegates.lab.simulation import Simulation

BOTS = """
import os, pathlib, random, time

def any_command(run):
    print("thinking")
    return random.choice(run.commands())

class Seeded:
    def __init__(self, seed):
        self.dice = random.Random(seed)
    def choose(self, run):
        return self.dice.choice(run.commands())

def borrowed(game, seed):
    return game.bot("careless", seed)

def faulty(run):
    return run.commands()[1 // (run.seed not in ("0-7", "0-30")) - 1]

def illegal(run):
    return "fly"

def dying(run):
    os._exit(3)

def stuck(run):
    if run.seed == "0-40":
        print("stuck", flush=True)
        time.sleep(200)
    return run.commands()[0]

number = 3
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS, encoding="utf-8")
    return tmp_path


def simulate(*arguments, **keywords):
    done = cli("simulate", "castle", "--json", *arguments, **keywords)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def tally(runs, **setup):
    return Simulation([Variant.of(fivegates.load("castle"))], Setup({}, **setup)).play(runs)[0]


@pytest.mark.parametrize(("won", "runs"), [(0, 10), (10, 10), (1, 3), (821, 1000)])
def test_the_interval_is_wilsons(won, runs):
    assert wilson(won, runs) == pytest.approx(binomtest(won, runs).proportion_ci(method="wilson"))


def test_the_tally_is_of_runs_that_anyone_can_play_again():
    game = fivegates.load("castle")
    runs = [finish(game.start(f"0-{n}"), "careless", f"0-{n}") for n in range(30)]
    lost = [run for run in runs if run.outcome == "lost"]
    found = tally(30, bot="careless").to_dict()
    assert (found["won"], found["lost"]) == (30 - len(lost), len(lost))
    assert found["score"] == sum(run.score for run in runs) / 30
    assert found["stats"]["swings"] == sum(run.stats["swings"] for run in runs) / 30
    assert found["causes"]["Troll"] == sum(run.scene.values["cause"] == "Troll" for run in lost)
    assert found["notable"]["earliest_loss"]["seed"] == min(lost, key=lambda it: it.steps).seed


def test_results_do_not_depend_on_jobs(folder):
    arguments = "--runs", 30, "--vary", "hero.hits=30:50:10", "--bot", "mine:any_command"
    one, three = (simulate(*arguments, "--jobs", jobs, cwd=folder) for jobs in (1, 3))
    assert one == three
    assert [(row["values"], row["runs"]) for row in one["sweep"]] == [
        ({"hero.hits": hits}, 30) for hits in (30, 40, 50)
    ]


def test_a_sweep_plays_the_same_seeds_for_each_value():
    game = fivegates.load("castle")
    grid = vary.grid([vary.span(game, it) for it in ("treasure.least=1:2", "hero.hits=20:50:30")])
    found = Simulation([vary.varied(game, values) for values in grid], Setup({})).play(20)
    steps = [each.sums["steps"] for each in found]
    assert steps[0] == steps[2] < steps[1] == steps[3]


def test_what_is_kept_does_not_grow_with_the_runs():
    assert len(pickle.dumps(tally(400))) < 1.2 * len(pickle.dumps(tally(40)))


def test_a_run_at_the_step_limit_is_unfinished():
    found = tally(5, max_steps=3).to_dict()
    assert [found[key] for key in ("unfinished", "won", "lost", "steps")] == [5, 0, 0, 3]


@pytest.mark.parametrize("name", ["any_command", "Seeded", "borrowed"])
def test_a_users_bot_plays_a_seed_alike_every_time(folder, monkeypatch, name):
    monkeypatch.syspath_prepend(folder)
    game = fivegates.load("castle")

    def digest():
        run, bot = game.start(3), bot_named(game, f"mine:{name}", 3)
        while run.outcome is None:
            run.step(bot.choose(run))
        return run.digest()

    assert digest() == digest()


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("mine:number", "is no bot"),
        ("mine:seeded", "Did you mean 'Seeded'"),
        ("absent.bots:x", "no module"),
        ("mine.py:", "not module:name"),
    ],
)
def test_a_wrong_bot_is_explained(folder, monkeypatch, name, told):
    monkeypatch.syspath_prepend(folder)
    with pytest.raises(fivegates.BadUsage, match=told):
        bot_named(fivegates.load("castle"), name, 0)


@pytest.mark.parametrize(
    ("bot", "told"),
    [("faulty", "seed 0-7 crashed at step 0: ZeroDivision"), ("dying", "worker process died")],
)
def test_a_crash_in_a_worker_is_explained(folder, bot, told):
    done = cli("simulate", "castle", "--bot", f"mine:{bot}", "--jobs", 2, cwd=folder)
    assert done.returncode == 1
    assert told in done.stderr
    assert "Traceback" not in done.stderr


def test_a_refused_command_names_its_seed(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    with pytest.raises(fivegates.Error, match=r"seed 0-4 .* refused"):
        play(Variant.of(fivegates.load("castle")), Setup({}, "mine:illegal"), range(4, 6))


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interruption_prints_what_is_known(folder, jobs):
    command = [sys.executable, "-m", "fivegates", "simulate", "castle", "--json"]
    with subprocess.Popen(
        [*command, "--bot=mine:stuck", f"--jobs={jobs}"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline() == "stuck\n"
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=100)
    found = json.loads(output)
    assert (process.returncode, errors, found["interrupted"]) == (130, "", True)
    assert 0 < found["runs"] <= 40


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (["hero.hits"], "takes PATH=A:B"),
        (["hero.hits=1.5:3"], "whole numbers"),
        (["hero.hits=9:3"], "lesser first"),
        (["hero.hits=1:9:0"], "step by 1"),
        (["hero.name=1:3"], "not a number"),
        (["hero.hots=1:3"], "hero.hits"),
        (["hero.hits=0:3"], "hero.hits"),
        (["hero.hits=1:9000"], "longer steps"),
        (["hero.hits=1:2", "hero.hits=3:4"], "two different paths"),
    ],
)
def test_a_wrong_sweep_is_explained(written, told):
    game = fivegates.load("castle")
    with pytest.raises(fivegates.BadUsage, match=told):
        vary.varied(game, vary.grid([vary.span(game, it) for it in written])[0])


def test_health_is_sampled_evenly_over_a_long_run():
    tweaks = {"hero.hits": 1000, "monsters.troll.hits": 9000, "monsters.belf.hits": 9000}
    run, pulse = fivegates.load("castle", tweaks=tweaks).start(1), Pulse()
    while run.outcome is None:
        pulse.take(run)
        run.step(run.commands()[0])
    assert run.steps > 500
    assert pulse.curve()[::10] == pytest.approx([1000, 500, 0], abs=90)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data)


def test_the_report_stands_alone_and_keeps_a_packs_text_as_text(tmp_path):
    name = r"</text><script>$\x$ 龍"
    tweaks = "--tweak", f"monsters.troll.name={name}", "--tweak", f"about.title={name}"
    report = "--report", tmp_path / "report.html"
    simulate("--runs", 10, "--jobs", 1, "--vary", "hero.hits=20:60:20", *tweaks, *report)
    page = Page(tmp_path / "report.html")
    assert page.tags.count("svg") == 4
    assert "script" not in page.tags
    assert name in page.text
    assert all(link.startswith(("#", "data:")) for link in page.links)


def test_a_report_that_cannot_be_written_is_refused_before_playing(tmp_path):
    done = cli("simulate", "castle", "--runs", 10**9, "--report", tmp_path / "no" / "r.html")
    assert done.returncode == 1
    assert "there is no folder" in done.stderr
