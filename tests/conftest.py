import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# As the command line does. At Python's default, full collections of the tests' heap are slow.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves, screen or speakers."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FIVEGATES_HOME", str(folder))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("LANGUAGE", "en")
    return folder
