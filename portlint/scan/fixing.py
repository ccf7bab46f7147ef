"""Applies fixes in memory until none is left, and only then writes each file once."""

from dataclasses import dataclass, field

from portlint.errors import PortlintError
from portlint.findings.fixes import apply_fixes
from portlint.scan.discovery import Source
from portlint.scan.session import Session
from portlint.sources.files import Overlay, read_file
from portlint.sources.store import digest
from portlint.sources.writing import write_file

_ROUNDS = 20


@dataclass
class Repair:
    before: bytes
    after: bytes
    count: int = 0  # of fixes
    seen: set[bytes] = field(default_factory=set)  # fixes that undo each other must not go on for ever


def repair(session: Session) -> dict[str, Repair]:
    """By path. The session goes on with the repaired files; the disk is not touched."""
    original = session.workspace.files
    repairs: dict[str, Repair] = {}
    for _ in range(_ROUNDS):
        changed = [source for source in session.sources if _fix_once(session, source, repairs)]
        if not changed:
            break
        session.move_to(Overlay(original, {path: each.after for path, each in repairs.items()}))
    return repairs


def _fix_once(session: Session, source: Source, repairs: dict[str, Repair]) -> bool:
    offered = (finding.fix for finding in session.new_findings(source) if finding.fix)
    fixes = [fix for fix in offered if fix.safe or session.settings.unsafe_fixes]
    if not fixes:
        return False
    data = session.workspace.files.read(source.path)
    if digest(data) != session.outcomes[source.path].answers["text", source.path]:
        session.errors.append(_changed_meanwhile(source.path))
        return False
    after, count = apply_fixes(data, fixes)
    if after == data or (source.path in repairs and after in repairs[source.path].seen):
        return False
    found = repairs.setdefault(source.path, Repair(data, data))
    found.seen.add(data)
    found.after, found.count = after, found.count + count
    return True


def write_repairs(session: Session, repairs: dict[str, Repair]) -> int:
    """Returns how many fixes reached the disk. The findings of a file that could not be written come back."""
    unwritten = {}
    for path, each in repairs.items():
        try:
            if read_file(path) != each.before:
                raise PortlintError(_changed_meanwhile(path))
            write_file(path, each.after)
        except PortlintError as error:
            session.errors.append(str(error))
            unwritten[path] = each.before
    if unwritten:
        session.move_to(Overlay(session.workspace.files, unwritten))
    return sum(each.count for path, each in repairs.items() if path not in unwritten)


def _changed_meanwhile(path: str) -> str:
    return f"{path}: not fixed, because it changed during the scan"
