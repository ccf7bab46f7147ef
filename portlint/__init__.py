"""Finds what breaks when GPU code moves between CUDA and HIP."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from portlint.diagnostic import Finding

__all__ = ["check"]


def check(*paths: str | os.PathLike[str], config: str | os.PathLike[str] | None = None, **flags: Any) -> list[Finding]:
    """Return what `portlint scan` would report for the paths, sorted by place.

    Keywords are the settings, with `_` for `-`, and win over the settings files as flags do. Unless `jobs` is given,
    no process is started. Raises `portlint.errors.PortlintError` wherever the command would exit with 2.
    """
    from portlint.errors import PortlintError
    from portlint.scan.session import Request, Session
    from portlint.settings.values import checked

    values = checked({"jobs": 1} | {key.replace("_", "-"): value for key, value in flags.items()}, os.getcwd())
    config_path = None if config is None else os.fspath(config)
    session = Session(Request(paths=[os.fspath(path) for path in paths] or ["."], flags=values, config=config_path))
    session.load_baseline()
    session.check()
    report = session.report()
    if failures := session.failures(report):
        raise PortlintError("; ".join(failures))
    return report.findings
