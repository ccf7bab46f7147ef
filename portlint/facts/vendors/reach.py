"""Picks the few declarations that hold a word, and tells what the project supplies for itself."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, SourceFile
from portlint.preprocess.unit import Unit
from portlint.preprocess.view import View

Picker = Callable[[frozenset[str]], frozenset[str]]  # from some words, those that are looked for

_TORCH_FOLDERS = ("torch/", "ATen/", "c10/")
_USES_A_NAME = frozenset({"return", "case", "else", "do", "throw", "new", "sizeof", "const", "volatile", "static"})
_NAMES_A_KIND = frozenset({"struct", "class", "union", "enum"})
_BEFORE = re.compile(r"(\w+|[^\w\s])\s*\Z")


def _in_macros(source: SourceFile, pick: Picker) -> frozenset[str]:
    """Kept by file, since a header is in many units."""
    known = source.picked_from_macros
    if pick not in known:
        known[pick] = pick(source.macro_words)
    return known[pick]


class Reach:
    def __init__(self, unit: Unit, source: SourceFile, declarations: list[Declaration]) -> None:
        """`declarations` are those of `source` that are being judged."""
        self.unit = unit
        self._source = source
        self.all_declarations = declarations
        self._suppliers: dict[str, int] = {}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset[str]().union(*[declaration.words for declaration in self.all_declarations])

    def declarations(self, wanted: frozenset[str]) -> list[Declaration]:
        """Those that spell one of the words."""
        wanted &= self.words
        return [d for d in self.all_declarations if not wanted.isdisjoint(d.words)] if wanted else []

    def carriers(self, pick: Picker, configs: int) -> frozenset[str]:
        """The macros that bring such a word with them."""
        spelling = ((source, words) for source in self.unit.arms if (words := _in_macros(source, pick)))
        found = {name for source, words in spelling for name in self._macros_with(words, source, configs)}
        news = set(found)
        while news:
            sources = [source for source in self.unit.arms if not news.isdisjoint(source.macro_words)]
            news = {name for source in sources for name in self._macros_with(news, source, configs)} - found
            found |= news
        return frozenset(found)

    def _macros_with(self, words: set[str] | frozenset[str], source: SourceFile, configs: int) -> Iterator[str]:
        for each in source.definitions:
            if each.macro and not words.isdisjoint(each.macro.words) and self.unit.takers(each.arm) & configs:
                yield each.name

    def views(self, declarations: list[Declaration], configs: int) -> Iterator[tuple[View, int]]:
        """Each with the configs that see it."""
        for declaration in declarations:
            left = self.unit.presence(declaration) & configs
            while left:
                view, same = self.unit.view(declaration, left & -left)
                yield view, same & left
                left &= ~same

    def suppliers(self, name: str) -> int:
        """The configs for which the project defines or declares the name, in any scope."""
        if name not in self._suppliers:
            configs = sum(mask for mask, _ in self.unit.macros.get(name, ()))
            for declaration in self.unit.declarations(name):
                configs |= self.unit.presence(declaration) if declaration.has_body else 0
            for source in (source for source in self.unit.arms if name in source.text):
                for offset in _definitions_of(name, source):
                    configs |= self.unit.takers(source.arm_at(offset))
            self._suppliers[name] = configs
        return self._suppliers[name]

    def is_optional(self, arm: Arm) -> bool:
        """Whether a guessed switch turns on just this part: that is how projects guard a vendor's feature."""
        switched = (each for each in arm.enclosing() if not self.unit.guess.keys().isdisjoint(each.words))
        return any("__global__" not in each.body and 2 * len(each.body) < len(each.source.code) for each in switched)

    def has_header(self, name: str) -> bool:
        """Whether the project holds a file of that name anywhere: a port's stand-in need not be on a known path."""
        question = ("include", self._source.folder, f'"{name}"', "")
        self.unit.questions.add(question)
        return self.unit.includes_file(name) or bool(self.unit.library.project.answer(question))

    @cached_property
    def uses_torch(self) -> bool:
        return any(each.written[1:].startswith(_TORCH_FOLDERS) for source in self.unit.arms for each in source.includes)

    def includers(self, is_wanted: Callable[[str], bool]) -> int:
        """The configs that reach an `#include` of such a header."""
        configs = 0
        for include in (include for source in self.unit.arms for include in source.includes):
            configs |= self.unit.takers(include.arm) if is_wanted(include.written[1:-1]) else 0
        return configs


def _definitions_of(name: str, source: SourceFile) -> Iterator[int]:
    """The preprocessor leaves out a `#define` that only renames, so those are looked for here."""
    plain = re.sub(r"^cuda", "hip", name)
    for match in re.finditer(rf"{name}\b", source.text):
        start, end = match.span()
        if source.code[start:end] == name:
            is_defined = _is_declarator(source.code, start, end)
        else:
            is_defined = bool(re.search(r"#[ \t]*define[ \t]+\Z", source.text[max(0, start - 40) : start]))
            is_defined &= source.text[end : end + 200].split()[:1] != [plain]
        if is_defined:
            yield start


def _is_declarator(code: str, start: int, end: int) -> bool:
    """Whether the text round a name makes it that of a variable, a function, a type or an enumerator."""
    before = _BEFORE.search(code, max(0, start - 200), start)
    if before is None or code[start - 1].isalnum() or code[start - 1] == "_":
        return False
    previous, following = before[1], code[end : end + 200].lstrip()
    is_given_a_value = following.startswith("=") and not following.startswith("==")
    if previous in _NAMES_A_KIND:
        return following.startswith(("{", ":"))
    if previous[0].isalpha() or previous[0] == "_":
        # A type may follow a specifier or a macro, but then a name or a `*` follows it in turn.
        return previous not in _USES_A_NAME and following.startswith(tuple("=;,()[{"))
    is_pointer_to_function = previous == "*" and code[: before.start()].rstrip().endswith("(")
    return (is_given_a_value and previous != ".") or is_pointer_to_function or previous + following[:1] == "};"
