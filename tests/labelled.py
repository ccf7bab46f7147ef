"""Reads the labelled cases of corpus/cases, scans them and judges the findings. corpus/README.md has the format."""

import contextlib
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from portlint.cli import main

CASES = Path(__file__).parent.parent / "corpus" / "cases"

_HEADING = re.compile(r"// case: (?P<rules>.+?)(?: -- (?P<flags>.*))?$")
_ANNOTATION = re.compile(r"[ \t]*// (?:case|why|expect|note|allow):.*")
_LABEL = re.compile(r"// (?P<kind>expect|note|allow): (?P<rules>[\w-]+(?:, ?[\w-]+)*)")


class Place(NamedTuple):
    rule: str
    path: str
    line: int


@dataclass(frozen=True)
class Case:
    name: str
    main: str  # the file that has the heading
    files: dict[str, str]  # with their labels

    @property
    def rules(self):
        return _names(_heading(self.files[self.main])["rules"])

    @property
    def flags(self):
        return shlex.split(_heading(self.files[self.main])["flags"] or "")

    def labelled(self, *kinds):
        return {
            Place(rule, path, number)
            for path, text in self.files.items()
            for number, line in enumerate(text.split("\n"), 1)
            for label in _LABEL.finditer(line)
            if label["kind"] in kinds
            for rule in _names(label["rules"])
        }

    def write(self, folder):
        """Without the labels, which could give the answer away, and with every line where it was."""
        for path, text in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(_ANNOTATION.sub("", text), encoding="utf-8")
        return folder


def _heading(text):
    return _HEADING.match(text.partition("\n")[0])


def _names(listed):
    return [name.strip() for name in listed.split(",")]


def read_case(path):
    if path.is_file():
        texts = {f"source{path.suffix}": path.read_text(encoding="utf-8")}
    else:
        members = sorted(member for member in path.rglob("*") if member.is_file())
        texts = {member.relative_to(path).as_posix(): member.read_text(encoding="utf-8") for member in members}
    headed = [name for name, text in texts.items() if _heading(text)]
    if len(headed) != 1:
        raise ValueError(f"{path} needs one file that starts with `// case:`, and has {len(headed)}")
    return Case(f"{path.parent.name}/{path.name}", headed[0], texts)


def all_cases():
    return [read_case(path) for path in sorted(CASES.glob("*/[!.]*"))]


def scan(folder, *flags):
    """The JSON report of `portlint scan`, run inside the folder."""
    report = folder.with_suffix(".json")
    with contextlib.chdir(folder):
        status = main(["scan", ".", "--no-cache", "--jobs", "1", "--output", f"json={report}", *flags])
    assert status in (0, 1), "the scan failed"
    return json.loads(report.read_text(encoding="utf-8"))


def places(finding):
    labels = (finding, finding["cause"], *finding["flow"], *finding["related"])
    return {Place(finding["rule"], label["path"], label["line"]) for label in labels if label}


def mistakes(case, findings):
    """One line for each finding that no label allows, and for each label that no finding meets."""
    unmet = {"expect": case.labelled("expect"), "note": case.labelled("note")}
    lines = []
    for finding in findings:
        kind = "note" if finding["level"] == "note" else "expect"
        unmet[kind] -= places(finding)
        if not places(finding) & case.labelled(kind, "expect", "allow"):
            lines.append(f"{finding['path']}:{finding['line']}: false {finding['level']}: {finding['message']}")
    for kind, missed in unmet.items():
        lines += [f"{path}:{line}: missed `{kind}: {rule}`" for rule, path, line in sorted(missed)]
    return lines


def check(case, folder):
    """Scan the case for its own rules, and return the mistakes. A fault inside the engine is one, too."""
    report = scan(case.write(folder), "--select", ",".join(case.rules), *case.flags)
    faults = [f"{gap['path']}:{gap['line']}: {gap['text']}" for gap in report["gaps"] if gap["kind"] == "internal"]
    return faults + mistakes(case, report["findings"])
