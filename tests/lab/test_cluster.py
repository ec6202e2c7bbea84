"""Against a real Dask scheduler and worker processes on loopback."""

import json
import socket
import subprocess
import sys

import pytest
from playing import cli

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
        workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        try:
            with Client(cluster) as client:
                client.wait_for_workers(2, timeout=120)
            done = cli(*arguments, "--cluster", address, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            assert json.loads(done.stdout) == alone
            assert sorted(worker.poll() or 0 for worker in workers) == [0, 1]
            done = cli(
                "simulate", "castle", "--bot=mortal:faulty", "--cluster", address, cwd=tmp_path
            )
            assert done.returncode == 1
            assert "seed 0-0 crashed" in done.stderr
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_scheduler_that_does_not_answer_is_explained():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        done = cli("simulate", "castle", "--cluster", address)
    assert done.returncode == 1
    assert done.stderr.startswith(f"No Dask scheduler answers at {address}")
