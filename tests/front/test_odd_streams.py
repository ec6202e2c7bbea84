"""The real command, with standard streams and arguments that a shell can make go wrong."""

import os
import shlex
import subprocess
import sys

import pytest

from fivegates.front.home import saves
from fivegates.front.home.folder import FolderStore
from fivegates.kernel.shell import command_line

PLAY = "play caves --ui plain --pace 0 --seed 1"
FULL = "Cannot write standard output: No space left on device.\n"
LONG = "x" * 5000
BYTES = "\"$(printf 'a\\377')\""


def shell(line, folder, **keywords):
    line = f'fg() {{ {shlex.quote(sys.executable)} -m fivegates "$@"; }}; {line}'
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(["sh", "-c", line], cwd=folder, text=True, **streams | keywords)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is full")
@pytest.mark.parametrize(
    ("line", "status", "told"),
    [
        ("fg --help >/dev/full", 1, FULL),
        ("fg show campaign >/dev/full", 1, FULL),
        ("fg play castle --ui json >/dev/full", 1, FULL),
        (f"fg {PLAY} >/dev/full", 1, FULL),
        ("fg play nothing 2>/dev/full", 2, ""),
        ("fg play nothing 2>&-", 2, ""),
        (f"fg {PLAY} 0>written", 1, "Cannot read standard input: Bad file descriptor.\n"),
        ("fg play castle <&- >&-", 0, ""),
        ("fg simulate castle --runs 4 --jobs 2 <&- >&- 2>&-", 0, ""),
    ],
)
def test_a_stream_that_fails_gets_one_line(line, status, told, tmp_path):
    done = shell(line, tmp_path)
    assert (done.returncode, done.stderr) == (status, told)


def test_a_reader_that_leaves_is_no_fault_and_the_run_is_saved(home):
    command = [sys.executable, "-m", "fivegates", *PLAY.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as game:
        print("\n" * 5, file=game.stdin, flush=True)
        next(line for line in game.stdout if "help, quit" in line)
        game.stdout.close()
        assert game.communicate("wait\n" * 3)[1] == ""
    assert saves.listed(FolderStore(home))
    assert not (home / "crashes").exists()


@pytest.mark.parametrize(
    "odd", [BYTES, *(pytest.param(it, marks=pytest.mark.sweep) for it in (LONG, "''", "loop"))],
    ids=["bytes", "long", "empty", "loop"],
)  # fmt: skip
@pytest.mark.parametrize(
    "line",
    [
        "resume {} --ui plain",
        "new pack --from castle --tweak hero.name={}",
        *(
            pytest.param(line, marks=pytest.mark.sweep)
            for line in (
                "show {}",
                "show castle {}",
                "replay {} --verify",
                "check {}",
                "scores {}",
                "new {} --from castle",
                "play castle --ui json --record {}/run",
                "play castle --ui plain --seed {}",
                "play castle --ui plain --bot {0}:{0}",
                "screenshot castle {}.png",
                "simulate castle --runs 1 --jobs 1 --vary {}=1:2",
                "simulate castle --runs 1 --jobs 1 --seed {0} --report {0}",
            )
        ),
    ],
)
def test_an_odd_argument_gets_no_traceback(line, odd, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    done = shell(f"fg {line.format(odd)}", tmp_path)
    assert "Traceback" not in done.stderr
    assert "crashes" not in done.stderr


def test_suggested_commands_are_quoted_for_the_systems_shell(monkeypatch):
    words = ("my pack", "hero.name=A&B", "plain-1.0", "C:\\my games\\", 'say "hi"', "50%")
    assert shlex.split(command_line(*words)) == list(words)
    monkeypatch.setattr(sys, "platform", "win32")
    quoted = r'"my pack" "hero.name=A&B" plain-1.0 "C:\my games\\" "say ""hi""" "50"^%""'
    assert command_line(*words) == quoted
