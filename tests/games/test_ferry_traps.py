"""Slips that a designer might make, each planted in a copy of The Last Ferry."""

import shutil

import pytest
from ferry_walks import ferry
from tale.tales import played

import fivegates
from fivegates.authoring.proving import Findings

SLIPS = {
    "a door with no way back": (
        "churchyard.toml",
        '[{ warp = "churchyard", at = "by_gate" }]',
        '[{ say = "It has swung shut." }]',
        'warp = "orchard"',
    ),
    "a puzzle that is never reset": (
        "post_office.toml",
        '[{ run = "tidy" }, { warp = "office"',
        '[{ warp = "office"',
        'move = "this"',
    ),
    "a guard who leaves with the key after a loss": (
        "churchyard.toml",
        '"roads.bishop", lost = [',
        '"roads.bishop", lost = [{ done = true }, ',
        "roads.bishop",
    ),
    "a counter that is not set back": (
        "weir.toml",
        "{ drawn = 0, faith = 0,",
        "{ drawn = 0,",
        'faith = "drawn + 1"',
    ),
    "a talk with no way out": (
        "quay.toml",
        "notice = [\n",
        'notice = [\n    { say = "Read on." },\n    { if = "has.key > 0", go = "notice" },\n',
        'go = "notice"',
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_planted_trap_is_found_with_its_line(slip, tmp_path):
    name, right, wrong, at_fault = SLIPS[slip]
    folder = shutil.copytree(ferry().blueprint.folder, tmp_path / "mine")
    text = (folder / "content" / name).read_text(encoding="utf-8")
    assert text.count(right) == 1
    (folder / "content" / name).write_text(text := text.replace(right, wrong), encoding="utf-8")
    found = Findings(game := fivegates.load(folder), [folder], plays=0)
    assert found.verdict == "stuck"
    trap, *others = found.proof.traps
    file, line = found.place(trap.path)
    assert file.endswith(name) and at_fault in text.split("\n")[line - 1] and not others
    walked = trap.walk.run
    assert trap.walk.arrived
    assert played(game.start(walked.seed), *walked.history).digest() == walked.digest()
