"""Writes docs/reference/ from the content types of the built-in games."""

from pathlib import Path

from fivegates import catalog
from fivegates.authoring.reference import pages

FOLDER = Path(__file__).parent.parent / "docs" / "reference"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, page in pages(map(catalog.load, (*catalog.BUILT_IN, *catalog.BASES))).items():
        (FOLDER / name).write_text(page, encoding="utf-8", newline="\n")
