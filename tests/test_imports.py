"""No module imports itself by way of others, not even from inside a function."""

from graphlib import TopologicalSorter

import grimp


def test_no_imports_run_in_a_circle():
    # Annotations may still name each other, as a run's and its scenes' must.
    graph = grimp.build_graph("fivegates", exclude_type_checking_imports=True, cache_dir=None)
    imports = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    assert any(imports.values())
    TopologicalSorter(imports).prepare()
