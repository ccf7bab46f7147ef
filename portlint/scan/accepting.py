"""Writing and pruning a baseline. A scan changes only the entries that it can speak for."""

import os

from portlint.findings.baseline import Baseline
from portlint.findings.identity import match
from portlint.scan.session import Session
from portlint.sources.paths import absolute, is_below


def with_todays_findings(old: Baseline, session: Session) -> Baseline:
    baseline = _out_of_sight(old, session)
    for source in session.sources:
        baseline.setdefault(source.name, []).extend(session.identities(source))
    return baseline


def without_stale(old: Baseline, session: Session) -> Baseline:
    baseline = _out_of_sight(old, session)
    for source in session.sources:
        still_there = match(old.get(source.name, ()), session.identities(source))
        baseline.setdefault(source.name, []).extend(still_there.values())
    return baseline


def size(baseline: Baseline) -> int:
    return sum(map(len, baseline.values()))


def _out_of_sight(old: Baseline, session: Session) -> Baseline:
    """The entries of files that were not checked, and of rules that did not run."""
    rules_run = {
        source.name: job.rules
        for source, job in zip(session.sources, session.jobs, strict=True)
        if not session.outcomes[job.path].failure
    }
    return {
        name: [identity for identity in identities if identity.rule not in rules_run.get(name, ())]
        for name, identities in old.items()
        if name in rules_run or not _is_deleted(name, session)
    }


def _is_deleted(name: str, session: Session) -> bool:
    """Whether the file is gone from a folder that was scanned."""
    for folder in filter(os.path.isdir, session.paths):
        path = absolute(name, session.discovery.names_start_at(folder, session.discovery.root_of(folder, folder)))
        if is_below(path, folder) and not os.path.lexists(path):
            return True
    return False
