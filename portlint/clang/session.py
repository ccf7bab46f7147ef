"""Asks clang about one file: once for each set of configs that see the same code."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from portlint.clang.headers import headers_for
from portlint.clang.instances import Functions
from portlint.clang.listing import Listing, Rejection
from portlint.clang.model import ClangFailed, Failure
from portlint.clang.native import Parse
from portlint.clang.pruning import UNKNOWN
from portlint.clang.selection import Selection
from portlint.preprocess.configs import Config
from portlint.preprocess.source import SourceFile
from portlint.preprocess.unit import Unit
from portlint.sources.span import Span


class Answer(NamedTuple):
    functions: Functions | None  # None where clang failed
    configs: int


class Session:
    def __init__(self, unit: Unit, source: SourceFile) -> None:
        self.headers_read: set[str] = set()  # the installed ones
        self._unit, self._source = unit, source
        self._answers: list[Answer] = []
        self._parses: list[Parse] = []
        self._failures: dict[str, None] = {}
        self._rejections: dict[Span, str] = {}

    def answer(self, config: Config) -> Answer:
        known = next((answer for answer in self._answers if answer.configs & config.bit), None)
        if known is None:
            selection = Selection(self._unit, self._source, config)
            known = Answer(self._read(selection, config), selection.configs | config.bit)
            self._answers.append(known)
        return known

    def _read(self, selection: Selection, config: Config) -> Functions | None:
        try:
            headers = headers_for(self._unit, config)
            self._failures |= dict.fromkeys(headers.refusals)
            self.headers_read.update(headers.paths)
            self._parses.append(parse := headers.parse())
            listing = Listing(selection.entries, headers.text, parse)
        except ClangFailed as error:
            self._failures[f"clang failed, so only the ordinary checks ran: {error}"] = None
            return None
        for rejection in listing.rejections:
            self._rejections.setdefault(_line_of(rejection), rejection.reason)
        return Functions(listing)

    def close(self) -> None:
        """No answer may be used after this."""
        for parse in self._parses:
            parse.close()

    def failures(self) -> Iterator[Failure]:
        """What went wrong in the questions asked so far."""
        yield from (Failure(1, text) for text in self._failures)
        if self._rejections:
            reasons = self._rejections  # one that names a stand-in only follows from another
            first = min(reasons, key=lambda span: (UNKNOWN in reasons[span], span.path != self._source.path))
            is_here, reason, count = first.path == self._source.path, reasons[first], len(reasons)
            where = "" if is_here else f"{os.path.basename(first.path)}:{first.line}: "
            lines = "1 line" if count == 1 else f"{count} lines"
            text = f"no exact facts for {lines} that clang rejects, such as: {where}{reason}"
            yield Failure(first.line if is_here else 1, text)


def _line_of(rejection: Rejection) -> Span:
    view, offset = rejection.place
    span = view.span(offset, offset + 1)
    return Span(span.path, span.line, 1, span.line, 1)
