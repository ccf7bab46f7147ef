"""Finds the folder in which findings crowd, as they do in code that is built for one vendor only."""

import os
from collections import Counter
from typing import NamedTuple

from portlint.report.model import Report

_LEAST_FINDINGS = 20
_LEAST_SHARE = 0.2
_NVIDIA_ONLY_RULES = frozenset({"inline-ptx", "nvidia-only-api", "cuda-arch-numeric"})


class Crowd(NamedTuple):
    folder: str
    findings: int
    nvidia_only: bool  # most of them are uses of what only NVIDIA has


def crowded_folder(report: Report) -> Crowd | None:
    """The deepest folder that holds a large share of the findings. One that holds them all is the scan itself."""
    counts: Counter[str] = Counter()
    for folder, count in Counter(os.path.dirname(finding.primary.span.path) for finding in report.findings).items():
        while folder.startswith(os.path.join(report.cwd, "")) and folder != report.cwd:
            counts[folder] += count
            folder = os.path.dirname(folder)
    least = max(_LEAST_FINDINGS, _LEAST_SHARE * len(report.entries))
    crowded = [folder for folder, count in counts.items() if least <= count < len(report.entries)]
    deepest = [folder for folder in crowded if not any(other.startswith(folder + os.sep) for other in crowded)]
    if not deepest:
        return None
    folder = max(deepest, key=counts.__getitem__)
    rules = [finding.rule for finding in report.findings if finding.primary.span.path.startswith(folder + os.sep)]
    return Crowd(folder, len(rules), sum(rule in _NVIDIA_ONLY_RULES for rule in rules) * 2 > len(rules))
