"""The README's examples are true."""

import re
import runpy
from pathlib import Path

from packs.test_languages import invoke

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.S)[1].splitlines()


def test_the_starter_holds_the_lines_shown_and_is_proved_as_shown(tmp_path):
    invoke("new", tmp_path / "mine", "--from", "tale")
    starter = (tmp_path / "mine/content/village.toml").read_text(encoding="utf-8")
    assert set(block("toml")) < set(starter.splitlines())
    shown = block("console")[1:]
    assert invoke("prove", tmp_path / "mine").splitlines()[: len(shown)] == shown


def test_the_python_example_plays_to_an_end(tmp_path, capsys):
    (tmp_path / "example.py").write_text("\n".join(block("python")), encoding="utf-8")
    runpy.run_path(str(tmp_path / "example.py"))
    assert capsys.readouterr().out.split()[0] in ("won", "lost")


def test_every_link_of_the_manual_leads_to_a_file():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        links = re.findall(r"\]\((?!http)([^)#\s]+)", page.read_text(encoding="utf-8"))
        assert [it for it in links if not (page.parent / it).exists()] == [], page
