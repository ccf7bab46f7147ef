import os

import pytest
from workbench import Workbench


@pytest.fixture
def bench(tmp_path, monkeypatch, capfdbinary):
    """Runs in an empty folder, away from the user's cache and git configuration."""
    root = tmp_path.resolve() / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    for name in list(os.environ):
        if name.startswith(("GIT_", "PORTLINT_", "PRE_COMMIT")) or name.endswith("_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    return Workbench(root, monkeypatch, capfdbinary)


@pytest.fixture
def before_check(monkeypatch):
    """Takes a function to call with each file's name as it reaches the engine, also in workers."""
    from portlint.engine.checker import Checker

    check = Checker.check

    def install(hook):
        def hooked(self, path, *arguments, **keywords):
            hook(os.path.basename(path))
            return check(self, path, *arguments, **keywords)

        monkeypatch.setattr(Checker, "check", hooked)

    return install


@pytest.fixture
def checked(before_check):
    """The names of the files that reach the engine."""
    before_check((names := []).append)
    return names


@pytest.fixture
def eager_workers(monkeypatch):
    """Even a few small files go to worker processes."""
    monkeypatch.setattr("portlint.scan.workspace._BYTES_PER_WORKER", 1)
