"""What imports what: no circles, not even from inside a function, and no more than play needs."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_imports_run_in_a_circle():
    # Annotations may still name each other, as a run's and its scenes' must.
    graph = grimp.build_graph("fivegates", exclude_type_checking_imports=True, cache_dir=None)
    imports = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    assert any(imports.values())
    TopologicalSorter(imports).prepare()


def test_starting_a_game_imports_no_proof_upgrade_or_lab():
    code = "import sys, fivegates.cli.play; fivegates.load('ferry').start(1); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    unneeded = ("tale.proof.search", "upgrades.content", "upgrades.saves", "cli.reloading", "lab")
    assert not {f"fivegates.{it}" for it in unneeded} & set(ran.stdout.decode().split())
