"""Shows which findings on real packages the working tree adds or loses against a git revision."""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corpus.packages import STORE, choose, sources
from portlint.errors import PortlintError

_REPOSITORY = Path(__file__).resolve().parent.parent


class Reported(NamedTuple):
    path: str
    line: int
    column: int
    rule: str
    level: str
    targets: tuple[str, ...]


# The message is no part of what is compared, so that new wording is not a new finding.
Findings = dict[Reported, str]


def _output(command: list[str], folder: Path, environment: dict[str, str] | None = None) -> bytes:
    process = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if process.returncode != 0:
        cause = process.stderr.decode(errors="replace").strip().splitlines() or [f"exit {process.returncode}"]
        raise PortlintError(f"{Path(command[0]).name} failed in {folder}: {cause[-1]}")
    return process.stdout


def _export(revision: str, folder: Path) -> Path:
    archive = _output(["git", "archive", "--end-of-options", revision, "portlint", "rules"], _REPOSITORY)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return folder


def _lay_out(tree: Path, folder: Path) -> Path:
    """As an install would: the rules go inside the package."""
    shutil.copytree(tree / "portlint", folder / "portlint")
    shutil.copytree(tree / "rules", folder / "portlint" / "rules")
    return folder


def _scan(build: Path, folder: Path) -> Findings:
    # -P keeps the scanned folder off Python's path.
    command = [sys.executable, "-P", "-m", "portlint", "scan", "--no-cache", "--format", "json", "--fail-on", "never"]
    report = json.loads(_output(command, folder, os.environ | {"PYTHONPATH": str(build)}))
    return {
        Reported(f["path"], f["line"], f["column"], f["rule"], f["level"], tuple(f["targets"])): f["message"]
        for f in report["findings"]
    }


def differences(package: str, before: Findings, after: Findings) -> Iterable[str]:
    changes = sorted(
        [(key, "-", before[key]) for key in before.keys() - after.keys()]
        + [(key, "+", after[key]) for key in after.keys() - before.keys()]
    )
    for key, sign, message in changes:
        yield f"{sign} {package}/{key.path}:{key.line}:{key.column}: {key.level}[{key.rule}] {message}"
    signs = Counter(sign for _, sign, _ in changes)
    yield f"{package}: {signs['+']} added, {signs['-']} lost, {len(after)} in all"


def _compare(revision: str, names: list[str], store: Path) -> None:
    packages = choose(names)
    if store.is_relative_to(_REPOSITORY):
        raise PortlintError(f"--store must be outside the repository: {store}")
    with tempfile.TemporaryDirectory() as scratch:
        old = _lay_out(_export(revision, Path(scratch, "export")), Path(scratch, "old"))
        new = _lay_out(_REPOSITORY, Path(scratch, "new"))
        for package in packages:
            folder = sources(package, store)
            print(*differences(package.name, _scan(old, folder), _scan(new, folder)), sep="\n", flush=True)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m corpus.compare", description=__doc__)
    parser.add_argument("packages", nargs="*", help="names from corpus/real.toml (default: all but the large ones)")
    parser.add_argument("--base", default="HEAD", metavar="REV", help="the revision to compare with (default: HEAD)")
    parser.add_argument("--store", type=Path, default=STORE, help="where the sources are kept (default: %(default)s)")
    options = parser.parse_args(arguments)
    try:
        _compare(options.base, options.packages, options.store.resolve())
    except (PortlintError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
