"""What the command line keeps of a game's own files between starts."""

import pytest
from click.testing import CliRunner

from fivegates import catalog
from fivegates.cli import fivegates
from fivegates.packs import cache, reader

read = reader.built_in.__wrapped__


@pytest.fixture
def kept(tmp_path):
    with cache.kept_in(tmp_path / "kept"):
        yield tmp_path / "kept"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/rules.toml").write_text("life = 1", encoding="utf-8")
    return tmp_path / "game"


def forbid_reading(monkeypatch):
    monkeypatch.setattr(reader.Reader, "sources", lambda *_, **__: pytest.fail("it was read"))


@pytest.mark.parametrize("name", catalog.BUILT_IN)
def test_a_second_start_reads_nothing_and_gets_the_same(name, kept, monkeypatch):
    folder = catalog.blueprint(name).folder
    first = [read(folder, skim) for skim in (False, True)]
    forbid_reading(monkeypatch)
    again = [read(folder, skim) for skim in (False, True)]
    assert again == first
    # Equal tables may still differ in their order, or hold 1 for true.
    assert [repr(it.tree) for it in again[0]] == [repr(it.tree) for it in first[0]]


def test_changed_added_and_deleted_files_are_noticed(kept, game):
    read(game)
    (game / "rules.toml").write_text("life = 22", encoding="utf-8")
    assert [it.tree for it in read(game)] == [{"life": 22}]
    (game / "more.toml").write_text("gold = 3", encoding="utf-8")
    assert [it.tree for it in read(game)] == [{"gold": 3}, {"life": 22}]
    (game / "rules.toml").unlink()
    assert [it.tree for it in read(game)] == [{"gold": 3}]


def test_other_code_reads_again(kept, game, monkeypatch):
    read(game)
    monkeypatch.setattr(cache, "_code_stamp", lambda: b"newer")
    monkeypatch.setattr(reader.Reader, "sources", lambda *_, **__: ())
    assert read(game) == ()


@pytest.mark.parametrize(
    "damage", [lambda it: b"", lambda it: it[:-1], lambda it: it.replace(b"life", b"wife")]
)
def test_a_damaged_entry_is_made_again(damage, kept, game):
    first = read(game)
    [entry] = kept.iterdir()
    entry.write_bytes(damage(whole := entry.read_bytes()))
    assert read(game) == first
    assert entry.read_bytes() == whole


@pytest.mark.parametrize(
    "text", ["life =", "day = 2020-01-01", f"life = {1 << 70}", 'theme.sprites.a.idle = "no.png"']
)
def test_faults_and_odd_values_are_never_kept(text, kept, game):
    (game / "rules.toml").write_text(text, encoding="utf-8")
    read(game)
    assert not kept.exists()


def test_a_folder_that_cannot_be_written_does_no_harm(kept, game):
    kept.write_bytes(b"")
    assert read(game)[0].tree == {"life": 1}


@pytest.mark.parametrize(
    ("arguments", "keeps"), [("play castle --ui plain", True), ("show castle", False)]
)
def test_only_play_keeps_anything(arguments, keeps, home):
    reader.built_in.cache_clear()
    assert CliRunner().invoke(fivegates, arguments, input="").exit_code == 0
    assert (home / "cache").exists() == keeps
