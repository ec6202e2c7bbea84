"""The export command, with stand-ins for the runtime and for all that would fetch it."""

import hashlib
import io
import json
import os
import re
import signal
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from urllib.request import urlopen

import msgspec
import pytest
from click.testing import CliRunner
from web.hosts import hosted

import fivegates
from fivegates.authoring import export_runtime
from fivegates.authoring.export_folder import MARK
from fivegates.authoring.export_runtime import WHEEL
from fivegates.cli import fivegates as command

EXAMPLES = Path(__file__).parents[2] / "examples"
RUNTIME = {name: f"stands in for {name}".encode() for name in export_runtime.SHA256}
PINS = {name: hashlib.sha256(data).hexdigest() for name, data in RUNTIME.items()}
PYODIDE = {name: data for name, data in RUNTIME.items() if name != WHEEL}


def write_archive(path, top, files):
    with tarfile.open(path, "w:bz2" if path.suffix == ".bz2" else "w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


@pytest.fixture(autouse=True)
def release(tmp_path, monkeypatch):
    """Where Pyodide's release is served from. There is no npm and no Node.js, and pip works."""
    for name in ("host", "bin"):
        (tmp_path / name).mkdir()
    path = tmp_path / "host" / "core.tar.bz2"
    write_archive(path, "pyodide", PYODIDE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(export_runtime, "SHA256", PINS)
    monkeypatch.setattr(
        export_runtime, "_by_pip", lambda into: (into / WHEEL).write_bytes(RUNTIME[WHEEL])
    )
    with hosted(path.parent) as address:
        monkeypatch.setattr(export_runtime, "RELEASE", address + path.name)
        yield path


def install(name, code):
    program = Path("bin", name)
    program.write_text(f"#!{sys.executable}\nimport shutil, sys\n{code}", encoding="utf-8")
    program.chmod(0o755)


def export(*arguments):
    done = CliRunner().invoke(command, ["export", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0
    return done.output


def refusal(*arguments):
    with pytest.raises(fivegates.Error) as refused:
        export(*arguments)
    return str(refused.value)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def holds_runtime(folder):
    return set(RUNTIME.values()) <= set(contents(folder).values())


def test_the_release_is_fetched_once_and_a_damaged_cache_is_mended(release):
    assert "Fetching Pyodide" in export("castle", "first")
    (export_runtime.cache_folder() / "pyodide.mjs").write_bytes(b"rot")
    assert "Fetching Pyodide" in export("castle", "second")
    release.unlink()
    assert "Fetching" not in export("castle", "third")
    assert holds_runtime("second")
    assert holds_runtime("third")


def test_npm_comes_before_the_release(release, tmp_path):
    release.unlink()
    write_archive(tmp_path / "packed.tgz", "package", PYODIDE)
    install(
        "npm",
        f"assert sys.argv[1:3] == ['pack', 'pyodide@{export_runtime.PYODIDE}']\n"
        f"shutil.copy({str(tmp_path / 'packed.tgz')!r}, 'pyodide-1.tgz')",
    )
    export("castle", "site")
    assert holds_runtime("site")


def test_the_release_serves_if_npm_fails_and_a_failing_node_only_costs_the_bytecode():
    install("npm", "sys.exit(1)")
    install("node", "sys.exit(1)")
    export("castle", "site")
    assert holds_runtime("site")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "404"),
        (lambda path: path.write_bytes(path.read_bytes()[:100]), "damaged or cut short"),
        (lambda path: path.write_bytes(b"<html>Sign in</html>"), "damaged or cut short"),
        (lambda path: write_archive(path, "p", PYODIDE | {"pyodide.mjs": b"?"}), "pinned SHA-256"),
        (lambda path: write_archive(path, "p", {}), "is missing"),
    ],
)
def test_a_failed_download_names_each_cause_and_the_mend(release, spoil, cause):
    spoil(release)
    install("npm", "sys.exit('npm error code ENOTFOUND')")
    message = refusal("castle", "site")
    assert all(part in message for part in (cause, "ENOTFOUND", "--runtime", "pip download"))
    assert not Path("site").exists()
    assert not export_runtime.cache_folder().exists()


def test_a_local_runtime_needs_no_download_and_is_checked_too(release):
    local = Path("local")
    assert "there is none" in refusal("castle", "site", "--runtime", local)
    local.mkdir()
    release.rename(local / "pyodide-core.tar.bz2")
    (local / WHEEL).write_bytes(b"another wheel")
    assert "pinned SHA-256" in refusal("castle", "site", "--runtime", local)
    (local / WHEEL).write_bytes(RUNTIME[WHEEL])
    assert "Fetching" not in export("castle", "site", "--runtime", local)
    assert holds_runtime("site")


def test_what_no_export_made_is_never_overwritten():
    Path("mine").mkdir()
    Path("mine/index.html").write_bytes(b"my page")
    Path("site.zip").write_bytes(b"my zip")
    assert "no export made" in refusal("castle", "mine")
    assert "is a file" in refusal("castle", "site.zip")
    assert "not from an export" in refusal("castle", "site", "--zip")
    assert contents("mine") == {"index.html": b"my page"}
    assert Path("site.zip").read_bytes() == b"my zip"
    assert not Path("site").exists()


def test_a_second_export_replaces_only_the_files_of_the_first():
    export("castle", "site", "--zip")
    Path("site/CNAME").write_bytes(b"mine")
    Path("outside").write_bytes(b"mine")
    Path("site", MARK).write_bytes(Path("site", MARK).read_bytes() + b"../outside\n")
    export("dragon", "site", "--zip")
    export("dragon", "fresh")
    assert contents("site") == contents("fresh") | {"CNAME": b"mine"}
    assert Path("outside").exists()
    with zipfile.ZipFile("site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents("fresh")


def test_the_page_names_only_its_own_files_and_keeps_a_title_as_text():
    export("castle", "site", "--tweak", 'about.title=<b>"$title')
    site = contents("site")
    page = site["index.html"].decode()
    assert "<title>&lt;b&gt;&quot;$title</title>" in page
    assert "<b>" not in page
    text = "".join(data.decode() for name, data in site.items() if re.search("js$|css$", name))
    named = re.findall(r'(?:src="|href="|from "\./|url\()([^")]+)', page + text)
    assert {"main.js", "surfaces.js", "poster.png"} <= set(named) <= set(site)


def test_all_takes_no_changes():
    assert "one game" in refusal("all", "site", "--tweak", "hero.hits=3")


def test_the_tales_tutorial_leads_from_new_to_a_page(tmp_path):
    page = (EXAMPLES.parent / "docs/tale-tutorial.md").read_text(encoding="utf-8")
    for file, block in re.findall(r"(?s)(?:Write `(\S+)`:\n\n)?```(?:sh|toml)\n(.*?)```", page):
        if file:
            Path(file).write_text(block, encoding="utf-8")
            assert file.endswith(("yard.toml", "inside.toml")) or fivegates.load("mill")
        for line in () if file else block.splitlines():
            program, *arguments = line.partition("#")[0].split()
            if program == "rm":
                Path(*arguments).unlink()
                continue
            if "exits with 1" in line:
                assert "Warning: stuck" in export("mill", "early")
            ran = CliRunner().invoke(command, arguments)
            assert ran.exit_code == ("exits with 1" in line), ran.output
            assert not ran.exit_code or "choices.1.do.0: after this step" in ran.output
    assert opened_alone(tmp_path) == "The Mill"


def test_the_archive_plays_with_nothing_but_msgspec(tmp_path):
    export(EXAMPLES / "lost-bell", "site")
    assert opened_alone(tmp_path) == fivegates.load(EXAMPLES / "lost-bell").about.title


def test_another_packages_game_is_carried_along(tmp_path, monkeypatch):
    record = tmp_path / "installed" / "well-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_bytes(b"Name: well\nVersion: 1\n")
    (record / "entry_points.txt").write_bytes(b"[fivegates.games]\nwell = fivegates_well.game:GAME")
    for folder in (record.parent, EXAMPLES / "well" / "src"):
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    assert own_process("export", "well", "site").wait() == 0
    assert opened_alone(tmp_path) == "The Old Well"


def test_serve_answers_on_loopback_until_interrupted():
    with own_process("export", "castle", "site", "--serve") as serving:
        try:
            line = next(line for line in serving.stdout if line.startswith("Serving"))
            with urlopen(re.search(r"http://127\.0\.0\.1:\d+/", line)[0]) as response:
                assert response.read() == Path("site/index.html").read_bytes()
        finally:
            serving.send_signal(signal.SIGINT)
    assert serving.returncode == 0


def own_process(*arguments):
    """The command, with the stand-in runtime pinned and cached, and no display for a browser."""
    export_runtime.obtain(None, print)
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from fivegates.authoring import export_runtime as it; it.SHA256 = {PINS!r}\n"
        f"it.RELEASE = {export_runtime.RELEASE!r}\n"
        "from fivegates.cli import main; main()"
    )
    headless = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SSH_CONNECTION": "1"}
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE, text=True, env=headless
    )


def opened_alone(folder):
    """The title on the first screen, in a Python that sees only what a browser would."""
    with zipfile.ZipFile(next(folder.glob("site/game-*.zip"))) as archive:
        archive.extractall(folder / "game")
    (folder / "game" / "msgspec").symlink_to(Path(msgspec.__file__).parent)
    code = (
        "from fivegates.front.web.start import open_tab\n"
        "print(open_tab(open('site.json', 'rb').read(), None, '').frame(0))"
    )
    frame = subprocess.check_output([sys.executable, "-ES", "-c", code], cwd=folder / "game")
    return json.loads(frame)["around"]["title"]
