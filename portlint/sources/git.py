"""Questions to git."""

import os

from portlint.errors import PortlintError
from portlint.sources.paths import upwards

# A commit hook has these set, and they would point every call at the hook's repository.
_LOCATING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class GitError(PortlintError):
    """git is missing, or refused."""


def git_root(folder: str) -> str | None:
    return next((top for top in upwards(folder) if os.path.exists(os.path.join(top, ".git"))), None)


def git(folder: str, *arguments: str) -> bytes:
    import subprocess

    environment = {name: value for name, value in os.environ.items() if name not in _LOCATING_VARIABLES}
    # A file monitor is a program that the repository's own configuration names.
    command = ["git", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: "))
    return done.stdout


def git_fields(folder: str, command: str, *arguments: str) -> list[str]:
    """The output of a command that takes `-z`, such as a list of names."""
    return os.fsdecode(git(folder, command, "-z", *arguments)).split("\0")[:-1]
