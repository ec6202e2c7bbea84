"""Against a real Dask scheduler and worker processes on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playing import cli

import fivegates
from fivegates.lab import batch, workers

pytestmark = pytest.mark.sweep

# The first worker to come to run 60 dies in the middle of its batch.
BOT = """
import os, pathlib

def fatal(run):
    if run.seed == "0-60" and "DOOMED" in os.environ and not pathlib.Path("died").exists():
        pathlib.Path("died").touch()
        os._exit(1)
    return run.commands()[0]

def faulty(run):
    return 1 / 0
"""


def test_a_cluster_that_loses_a_worker_gives_the_same_results(tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    (tmp_path / "mortal.py").write_text(BOT, encoding="utf-8")
    arguments = "simulate", "castle", "--runs=300", "--bot=mortal:fatal", "--json"
    alone = json.loads(cli(*arguments, "--jobs=1", cwd=tmp_path).stdout)
    monkeypatch.setenv("DOOMED", "yes")
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads=1"]
        command += ["--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        started = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        try:
            with Client(cluster) as client:
                client.wait_for_workers(2, timeout=120)
            done = cli(*arguments, "--cluster", address, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            assert json.loads(done.stdout) == alone
            assert sorted(worker.poll() or 0 for worker in started) == [0, 1]
            done = cli(
                "simulate", "castle", "--bot=mortal:faulty", "--cluster", address, cwd=tmp_path
            )
            assert done.returncode == 1
            assert "seed 0-0 crashed" in done.stderr
        finally:
            for worker in started:
                worker.kill()
                worker.wait()


def test_a_scheduler_without_fivegates_serves_and_the_last_workers_death_is_told(
    tmp_path, monkeypatch
):
    from distributed import Client

    monkeypatch.setattr(workers, "_WORKER_SECONDS", 1)
    dask = "import runpy, sys; {}; runpy.run_module('distributed.cli.dask_{}', run_name='__main__')"
    found = f"--scheduler-file={tmp_path / 'scheduler.json'}"
    with ExitStack() as held:
        for kind, first, flag in (
            ("scheduler", "sys.modules['fivegates'] = None", "--port=0"),
            ("worker", "pass", "--no-nanny"),
        ):
            command = [sys.executable, "-c", dask.format(first, kind), found, flag]
            command += ["--no-dashboard", "--dashboard-address=127.0.0.1:0", "--host=127.0.0.1"]
            process = held.enter_context(subprocess.Popen(command, cwd=tmp_path))
            held.callback(process.kill)
        with Client(scheduler_file=tmp_path / "scheduler.json", timeout=120) as client:
            client.wait_for_workers(1, timeout=120)
            address, news = client.scheduler.address, []
        work = batch.Variant.of(fivegates.load("castle")), batch.Setup({}), range(3)
        with workers.cluster(address, news.append) as cluster:
            assert cluster.submit(*work)()[0].runs == 3
            process.kill()
            with pytest.raises(
                fivegates.Error, match=f"No worker came. Run: dask worker {address}"
            ):
                cluster.submit(*work)()
        assert [line.partition(".")[0] for line in news] == ["The cluster has no workers"]


def test_a_scheduler_that_does_not_answer_is_explained():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        done = cli("simulate", "castle", "--cluster", address)
    assert done.returncode == 1
    assert done.stderr.startswith(f"No Dask scheduler answers at {address}")
