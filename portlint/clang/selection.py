"""The declarations that clang needs to see for one file, as one config sees them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from portlint.knowledge.macros import WAVEFRONT_MACROS
from portlint.preprocess.configs import Config, choose
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import SourceFile
from portlint.preprocess.unit import Unit
from portlint.preprocess.view import View

# These take effect though nothing names them. A macro may expand to a specialisation.
_UNNAMED = re.compile(r"\A\w+\s*\(|\boperator\b|\busing\s+namespace\b")
_PACKING = re.compile(r"#[ \t]*pragma[ \t]+pack[ \t]*\([\w, \t]*\)")
_WIDTH_WORDS = frozenset({"warpSize", *WAVEFRONT_MACROS})


class Entry(NamedTuple):
    before: str  # opens its namespaces, or is a directive
    view: View | None = None
    after: str = ""


class Selection:
    def __init__(self, unit: Unit, source: SourceFile, config: Config) -> None:
        self._unit, self._config = unit, config
        configs = unit.configs
        self.configs = configs.amd if config.target.amd else configs.nvidia  # those that would get the same
        self._views: dict[Declaration, View | None] = {}
        everything = [d for file in unit.arms for d in unit.library.outline(file).declarations]
        words = self._close([d for d in everything if d.source in (source, unit.top) or self._is_unnamed(d)])
        if not words.isdisjoint(_WIDTH_WORDS):
            self.configs &= configs.of_wave[config.wave]
        placed = [(unit.position(d.source, d.start), self._entry(d, view)) for d, view in self._views.items() if view]
        placed += self._packing()
        # A `using namespace` may name a namespace of which nothing is needed.
        homes = {d.namespace: d for d in everything if d.namespace and d.namespace[-1] in words and self._sees(d)}
        self.entries = [self._entry(declaration, None) for declaration in homes.values()]
        self.entries += [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

    @staticmethod
    def _is_unnamed(declaration: Declaration) -> bool:
        return not declaration.names or bool(_UNNAMED.search(declaration.head))

    def _among(self, takers: int) -> bool:
        is_among = bool(takers & self._config.bit)
        self.configs &= takers if is_among else ~takers
        return is_among

    def _sees(self, declaration: Declaration) -> bool:
        return self._among(self._unit.presence(declaration))

    def _close(self, pending: list[Declaration]) -> set[str]:
        """Take these and all that they name. Returns their words."""
        words: set[str] = set()
        for declaration in pending:
            if declaration in self._views:
                continue
            self._views[declaration] = None
            if self._sees(declaration):
                view, same = self._unit.view(declaration, self._config.bit)
                self._views[declaration] = view
                self.configs &= same
                pending += (other for word in view.words - words for other in self._unit.declarations(word))
                words |= view.words
        return words

    def _entry(self, declaration: Declaration, view: View | None) -> Entry:
        opening = ""
        for name in declaration.namespace:
            is_inline = "inline namespace " + name in declaration.source.code
            macro, same = choose(self._unit.macros.get(name, ()), self._config.bit)
            self.configs &= same
            opening += f"{'inline ' * is_inline}namespace {macro.text if macro else name} {{ "
        return Entry(opening, view, "}" * len(declaration.namespace))

    def _packing(self) -> Iterator[tuple[tuple[int, ...], Entry]]:
        for file in self._unit.arms:
            for pragma in _PACKING.finditer(file.text):
                line = file.text[file.text.rfind("\n", 0, pragma.start()) + 1 : pragma.start()]
                if not line.strip() and self._among(self._unit.takers(file.arm_at(pragma.start()))):
                    yield self._unit.position(file, pragma.start()), Entry(pragma[0])
