"""Comments such as `// portlint: ignore[rule] reason`."""

import re
import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from portlint.diagnostic import Finding
from portlint.engine.catalogue import rule_names
from portlint.errors import PortlintError, unknown_name

MARKER = "portlint"

_VERBS = ("ignore", "ignore-next-line", "ignore-file", "ignore-begin", "ignore-end")
# The marker opens the comment, a line of it, or a further comment inside it. Prose about it does not count.
_DIRECTIVE = re.compile(
    r"(?:^|[/*#!<])[ \t]*+portlint[ \t]*+:[ \t]*+(?P<verb>[\w-]++)"
    r"(?:[ \t]*+\[(?P<rules>[^\[\]\n]*+)(?P<closed>\])?)?(?P<rest>[^\n/*]{0,200})",
    re.MULTILINE,
)
_COMMENT_LINE = re.compile(r"\s*+(//|#\s*+portlint|/\*[^/]*\*/\s*+\\?$)")


class PlacedComment(NamedTuple):
    line: int
    end_line: int
    text: str


class Remark(NamedTuple):
    line: int
    text: str


@dataclass
class _Suppression:
    line: int
    rule: str | None  # None stands for every rule
    first: int
    last: int
    is_used: bool = False


class Suppressions:
    """Those of one file."""

    def __init__(self, comments: Iterable[PlacedComment], text: str) -> None:
        self.mistakes: list[Remark] = []
        self._source_lines = text.split("\n")
        self._on_line: dict[int, list[_Suppression]] = {}
        self._ranges: list[_Suppression] = []
        self._open: dict[str | None, list[_Suppression]] = {}  # by rule, the innermost last
        self._next_code = 0
        for comment in sorted(set(comments)):
            for directive in _DIRECTIVE.finditer(comment.text):
                try:
                    self._add(comment, directive)
                except PortlintError as error:
                    self.mistakes.append(Remark(comment.line, str(error)))
        unclosed = sorted({opened.line for stack in self._open.values() for opened in stack})
        self.mistakes += (Remark(line, "`ignore-begin` has no `ignore-end`") for line in unclosed)

    def _add(self, comment: PlacedComment, directive: re.Match[str]) -> None:
        verb = directive["verb"]
        if verb not in _VERBS:
            if directive["rules"] is not None or verb.startswith(("ign", "disable")):
                raise unknown_name("suppression", verb, _VERBS)
            return
        rules = _rules_of(directive)
        if verb == "ignore-end":
            self._close(rules, comment.end_line)
        elif verb == "ignore-begin":
            for rule in rules:
                self._open.setdefault(rule, []).append(_Suppression(comment.line, rule, comment.line, 0))
        elif verb == "ignore-file":
            self._ranges += (_Suppression(comment.line, rule, 1, sys.maxsize) for rule in rules)
        else:
            lines = {comment.line, comment.end_line} if verb == "ignore" else {self._code_after(comment.end_line)}
            for suppression in (_Suppression(comment.line, rule, min(lines), max(lines)) for rule in rules):
                for line in lines:
                    self._on_line.setdefault(line, []).append(suppression)

    def _code_after(self, line: int) -> int:
        """A reason may go on for more comment lines, and suppressions may be stacked."""
        line = max(line, self._next_code - 1)  # comments come in order, so no line is passed over twice
        while line < len(self._source_lines) and _COMMENT_LINE.match(self._source_lines[line]):
            line += 1
        self._next_code = line + 1
        return self._next_code

    def _close(self, rules: Sequence[str | None], line: int) -> None:
        """Without rules, the innermost `ignore-begin` is meant."""
        innermost = [stack[-1] for stack in self._open.values() if stack]
        if rules == [None]:
            last_line = max((opened.line for opened in innermost), default=0)
            rules = [opened.rule for opened in innermost if opened.line == last_line]
        closing = [self._open[opened.rule].pop() for opened in innermost if opened.rule in rules]
        if not closing:
            raise PortlintError("`ignore-end` has no `ignore-begin`")
        for opened in closing:
            opened.last = line
        self._ranges += closing

    def hides(self, finding: Finding) -> bool:
        span = finding.primary.span
        near = [found for line in range(span.line, span.end_line + 1) for found in self._on_line.get(line, ())]
        around = [found for found in self._ranges if found.first <= span.line <= found.last]
        hiding = [found for found in near + around if found.rule in (None, finding.rule)]
        for suppression in hiding:
            suppression.is_used = True
        return bool(hiding)

    def unused(self, rules_run: Collection[str]) -> list[Remark]:
        """Call this after `hides`. A rule that did not run proves nothing."""
        all_ran = len(rules_run) == len(rule_names())
        remarks = {
            Remark(found.line, f"unused suppression of `{found.rule}`" if found.rule else "unused suppression")
            for group in (self._ranges, *self._on_line.values())
            for found in group
            if not found.is_used and (all_ran or found.rule in rules_run)
        }
        return sorted(remarks)


def _rules_of(directive: re.Match[str]) -> Sequence[str | None]:
    if directive["rules"] is None:
        # `ignore(rule)` or `ignore rule` must not pass for a suppression of every rule.
        first_word = re.match(r"\W*([\w-]*)", directive["rest"])
        if first_word and first_word[1] in rule_names():
            raise PortlintError(f"rule names go in square brackets: `{directive['verb']}[{first_word[1]}]`")
        return [None]
    rules = directive["rules"].replace(",", " ").split()
    if not directive["closed"] or not rules:
        raise PortlintError(f"`{directive['verb']}[` needs rule names and a closing `]`")
    for rule in rules:
        if rule not in rule_names():
            raise unknown_name("rule", rule, rule_names())
    return rules
