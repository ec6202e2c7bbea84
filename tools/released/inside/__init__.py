"""What runs in the release's process, where `fivegates` is 0.1.0."""
