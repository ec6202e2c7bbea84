import io
import json
import subprocess
import sys

import fivegates
from fivegates.front import json_lines


def test_a_program_plays_to_the_end_through_pipes():
    command = [sys.executable, "-m", "fivegates", "play", "castle", "--ui=json", "--seed=4"]
    twin = fivegates.load("castle").start(4)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        while not (state := json.loads(game.stdout.readline()))["outcome"]:
            assert (state["view"], state["commands"]) == (twin.view().to_dict(), twin.commands())
            twin.step(state["commands"][0])
            game.stdin.write(f"{state['commands'][0]}\n".encode())
            game.stdin.flush()
        assert game.wait(timeout=60) == 0
    assert (state["outcome"], state["score"], state["commands"]) == (twin.outcome, twin.score, [])


def test_each_bad_line_gets_one_answer_and_changes_nothing():
    run, output = fivegates.load("castle").start(4, name="Zoë"), io.StringIO()
    json_lines.run(run, io.StringIO(f"fly\n\n{'x' * 25_000}\n WAIT \r\n"), output)
    opening, *refused, played = map(json.loads, output.getvalue().splitlines())
    assert output.getvalue().isascii()
    assert "Zoë" in opening["events"][0]["text"]
    assert [(bool(it["error"]), it["steps"], it["events"]) for it in refused] == [(True, 0, [])] * 3
    assert (played["error"], played["steps"]) == (None, 1)
