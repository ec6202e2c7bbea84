"""Every field that a pack can set is explained, in the reference and so in editors' hovers."""

import fivegates
from fivegates import catalog
from fivegates.authoring.reference import pages


def test_no_field_of_the_reference_lacks_a_description():
    rows = [
        (name, section.partition("\n")[0], row)
        for name, page in pages(map(fivegates.load, (*catalog.BUILT_IN, *catalog.BASES))).items()
        for section in page.split("\n## ")[1:]
        for row in section.splitlines()
        if row.startswith("| `")
    ]
    assert rows
    bare = [
        f"{name}: {record}.{row.split('`')[1]}"
        for name, record, row in rows
        if not row.split("|")[-2].strip()
    ]
    assert not bare, "write a docstring under each of these fields, then run `make reference`"
