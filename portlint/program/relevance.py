"""Which declarations a rule could concern, told from their words alone. The rest are never parsed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple, Protocol, final

from portlint.preprocess.classes import Abridged
from portlint.preprocess.lexer import words_in
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, SourceFile
from portlint.preprocess.unit import Unit
from portlint.preprocess.view import View
from portlint.program.subjects import Subjects
from portlint.program.triggers import HOST, THREADS, TOGETHER, UNPORTABLE, in_any_pass, is_for_amd, on_the_host
from portlint.program.types import builtin_type
from portlint.syntax import ir
from portlint.syntax.parser import Parsed

SMALL = 45  # in `bulk`: a helper of a few lines
_MEDIUM = 130
_MOST_NAMESAKES = 16  # of one method; keeps a class with thousands of overloads linear
_CALLED = re.compile(r"\b(?!(?:if|for|while|switch|return|sizeof)\b)([A-Za-z_]\w*+)\s*+(?:<[^<>;]*+>\s*+)?\(")
_TYPE_PARAMETER = re.compile(r"(?:class|typename)(?:\s*\.\.\.\s*|\s+)(\w+)\s*(?:[,>]|=\s*(?!\1\b))")


def _with_owners(nodes: list[ir.Node]) -> Iterator[tuple[ir.Node, ir.Record]]:
    for node in nodes:
        if isinstance(node, ir.Record):
            yield from [(member, node) for member in node.members]
            yield from _with_owners(node.members)


def _own_names(declaration: Declaration) -> list[str]:
    return [] if declaration.is_instantiation else declaration.names


def _takes_a_reference(function: Declaration) -> bool:
    parameters = function.head.partition("(")[2].split(",")
    return any("&" in parameter and "const" not in parameter.partition("&")[0].split() for parameter in parameters)


def _gives_no_index(function: Declaration) -> bool:
    kind = builtin_type(function.result or "")
    is_data = function.result == "void" or (kind is not None and kind.kind in ("float", "vector"))
    return is_data or function.bulk >= (_MEDIUM if "constexpr" in function.head else SMALL)


class Code(Protocol):
    """A declaration, a view, a function or a macro."""

    @property
    def words(self) -> frozenset[str]: ...

    @property
    def text(self) -> str: ...


# What a piece of code does by its own words, and the names that its template parameters hide.
ByItself = dict[Code, tuple[int, tuple[str, ...]]]


class Idle(NamedTuple):
    """What the heads of a function's overloads say, where their bodies do not matter."""

    result: str
    takes_references: bool
    is_small: bool
    is_own: bool
    may_give_an_index: bool


def _summary(overloads: list[Declaration], source: SourceFile) -> Idle:
    results = {declaration.result or "" for declaration in overloads}
    return Idle(
        results.pop() if len(results) == 1 else "",
        any(map(_takes_a_reference, overloads)),
        any(declaration.bulk < SMALL for declaration in overloads),
        any(declaration.source is source for declaration in overloads),
        not all(map(_gives_no_index, overloads)),
    )


class Relevance(ABC):
    """What code may do in one pass, itself or through the macros and declarations that it names."""

    ENOUGH: ClassVar[int]  # with this, no callee can add anything
    FOLLOWED: ClassVar[int]  # what makes a call worth following
    MOST_DEPTH: ClassVar[int]  # of declarations in other files, each named by the last

    def __init__(self, unit: Unit, source: SourceFile, subjects: Subjects, by_itself: ByItself) -> None:
        """`by_itself` keeps what holds in any unit, from one file to the next."""
        self._by_itself = by_itself
        self._unit = unit
        self._source = source
        self._subjects = subjects
        self._idle: dict[str, Idle | None] = {}
        self._macros: dict[str, int] = {}
        self._names: dict[str, int] = {}
        self._declarations: dict[Declaration, int] = {}
        self._functions: dict[ir.Function, int] = {}
        self._operators: dict[SourceFile, dict[str, list[Declaration]]] = {}

    @abstractmethod
    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        """What code takes on by naming a declaration."""

    def _own(self, words: frozenset[str], text: str) -> int:
        return in_any_pass(words, text)

    def _through_its_class(self, method: ir.Function) -> int:
        """What a method takes on by calling others, whose names the unit does not declare."""
        return 0

    def declarations(self, name: str) -> list[Declaration]:
        return [declaration for declaration in self._unit.declarations(name) if not declaration.is_instantiation]

    def operators_in(self, source: SourceFile) -> dict[str, list[Declaration]]:
        """Those that are defined outside any class, by each word of their heads."""
        if source not in self._operators:
            self._operators[source] = by_word = dict[str, list[Declaration]]()
            for declaration in self._unit.library.outline(source).declarations if "operator" in source.code else ():
                if declaration.has_body and "operator" in declaration.head and not declaration.is_record:
                    for word in words_in(declaration.head):
                        by_word.setdefault(word, []).append(declaration)
        return self._operators[source]

    def of(self, declaration: Declaration, depth: int = 0) -> int:
        if declaration not in self._declarations:
            self._declarations[declaration] = 0  # cuts cycles
            reach = self._of_code(declaration, depth, _own_names(declaration))
            for name in declaration.names if declaration.is_record else ():
                for operator in self.operators_in(self._source).get(name, ()):
                    reach |= self._of_code(operator, depth, declaration.names) & (TOGETHER | HOST)
            is_a_width = declaration.bulk < SMALL and self._chooses_a_width(declaration, declaration.arms)
            self._declarations[declaration] = reach | HOST if is_a_width else reach
        return self._declarations[declaration]

    def of_record(self, record: ir.Record) -> int:
        """With the bodies of its methods, which its view may lack."""
        declaration = record.view.declaration
        return self.of(declaration.unabridged if isinstance(declaration, Abridged) else declaration)

    def of_function(self, function: ir.Function) -> int:
        if function not in self._functions:
            declaration = function.view.declaration
            if function.name in declaration.names and not declaration.is_record:
                return self.of(declaration)
            self._functions[function] = reach = self._of_code(function, 0, [function.name])  # cuts cycles
            reach |= self._through_its_class(function) if declaration.is_record and not reach & self.ENOUGH else 0
            is_a_width = function.bulk < SMALL and self._chooses_a_width(
                function, (function.left_out or declaration).arms
            )
            self._functions[function] = reach | HOST if is_a_width else reach
        return self._functions[function]

    def of_name(self, name: str, depth: int = 0) -> int:
        if name not in self._names:
            if depth > self.MOST_DEPTH:
                return 0
            self._names[name] = reach = 0
            for declaration in self.declarations(name):
                reach |= self._passed_on(declaration, depth + (declaration.source is not self._source))
            self._names[name] = reach
        return self._names[name]

    def idle(self, name: str) -> Idle | None:
        """None unless the name is a function's, and no overload does anything that matters."""
        if name not in self._idle:
            declarations = self.declarations(name)
            defined = [declaration for declaration in declarations if declaration.has_body]
            is_idle = all(d.result for d in declarations) and defined and not self.of_name(name) & self.FOLLOWED
            self._idle[name] = _summary(defined, self._source) if is_idle else None
        return self._idle[name]

    def _of_code(self, code: Code, depth: int, own: list[str]) -> int:
        words, names = code.words, self._names
        if (known := self._by_itself.get(code)) is None:
            text = code.text
            parameters = _TYPE_PARAMETER.findall(text) if "template" in words else []
            self._by_itself[code] = known = (self._own(words, text), tuple(parameters))
        reach, hidden = known
        for name in sorted(self._unit.macro_names & words) if not reach & self.ENOUGH else ():
            reach |= self._macros[name] if name in self._macros else self._of_macro(name, depth)
        if reach & self.ENOUGH:
            return reach
        for name in sorted(self._unit.declared_among(words).difference(own, hidden)):
            reach |= names[name] if name in names else self.of_name(name, depth)
            if reach & self.ENOUGH:
                break
        return reach

    def _of_macro(self, name: str, depth: int) -> int:
        self._macros[name] = reach = 0
        for definition in self._unit.definitions(name):
            if macro := definition.macro:
                if self._unit.takers(definition.arm):
                    reach |= self._of_code(macro, depth, [])
                    reach |= HOST if self._chooses_a_width(macro, [definition.arm]) else 0
                reach |= UNPORTABLE if macro.words == {"__CUDA_ARCH__"} else 0
        for _, macro in self._unit.configs.predefined.get(name, ()):
            reach |= self._own(macro.words, macro.text)
        self._macros[name] = reach
        return reach

    def _chooses_a_width(self, code: Code, arms: list[Arm]) -> bool:
        if len(arms) == 1 and arms[0].index <= bool(arms[0].source.guard):  # under no condition but the include guard
            return False
        text = code.text
        return ("32" in text or "64" in text) and any(map(self._subjects.chooses_a_width, arms))


@final
class OnDevice(Relevance):
    ENOUGH = TOGETHER
    FOLLOWED = TOGETHER | THREADS | UNPORTABLE
    MOST_DEPTH = 4

    def __init__(
        self, unit: Unit, source: SourceFile, subjects: Subjects, by_itself: ByItself, parsed: Callable[[View], Parsed]
    ) -> None:
        super().__init__(unit, source, subjects, by_itself)
        self._parsed = parsed
        self._owners: dict[View, dict[ir.Node, ir.Record]] = {}

    def _through_its_class(self, method: ir.Function) -> int:
        if method.view not in self._owners:
            self._owners[method.view] = dict(_with_owners(self._parsed(method.view).nodes))
        if (owner := self._owners[method.view].get(method)) is None:
            return 0
        reach, others = 0, [base.name for base in owner.bases]
        for name in sorted(owner.by_name.keys() & method.words):
            for member in owner.by_name[name][:_MOST_NAMESAKES]:
                if isinstance(member, ir.Function):
                    reach |= self.of_function(member) if member.name not in (method.name, owner.name) else 0
                elif isinstance(member, ir.Variable):
                    others += sorted(words_in(member.view.text[member.type.start : member.type.end]))
        called = frozenset(_CALLED.findall(method.text)[1:]) if others else frozenset[str]()
        for name in others if called else ():
            if self.of_name(name) & TOGETHER and any(each.words & called for each in self.declarations(name)):
                reach |= TOGETHER
        return reach & (TOGETHER | THREADS)

    def of_arm(self, arm: Arm) -> bool:
        """Whether its own text makes threads work together."""
        return bool(in_any_pass(words_in(arm.body), arm.body) & TOGETHER)

    def of_view(self, view: View, amd: bool) -> bool:
        """Whether what is left of a declaration for one vendor's targets still matters."""
        reach = self._of_code(view, 0, _own_names(view.declaration))
        if amd and any(self._subjects.is_alias(name, "__CUDA_ARCH__") for name in {name for name, _ in view.macros}):
            return True
        if reach & TOGETHER or not reach & UNPORTABLE:
            return bool(reach & TOGETHER)
        is_a_function = view.declaration.head == "" or "(" in view.declaration.head
        return amd or not is_a_function or is_for_amd(view.words, view.text)

    def of_member(self, member: ir.Node) -> bool:
        """Whether a field, a constant or a type inside a class names something that a target may lack."""
        whole = member.view.text
        text = whole[whole.rfind(";", 0, member.start) + 1 : whole.find(";", member.end)]
        words = words_in(text)
        named = map(self.of_name, sorted(self._unit.declared_among(words)))
        return bool(in_any_pass(words, text) & UNPORTABLE) or any(reach & UNPORTABLE for reach in named)

    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        if declaration.is_prototype or "__global__" in declaration.head or declaration.is_plainly_for_the_host:
            return 0
        # What a header's function lacks is the header's to report.
        is_own = declaration.source is self._source or not declaration.has_body
        return self.of(declaration, depth) & ~(0 if is_own else UNPORTABLE)


@final
class OnHost(Relevance):
    ENOUGH = HOST
    FOLLOWED = HOST
    MOST_DEPTH = 2

    def __init__(self, on_device: OnDevice, by_itself: ByItself) -> None:
        super().__init__(on_device._unit, on_device._source, on_device._subjects, by_itself)
        self._on_device = on_device

    def _passed_on(self, declaration: Declaration, depth: int) -> int:
        head = declaration.head
        if "__global__" in head:
            return HOST if declaration.is_prototype or self._on_device.of(declaration) & TOGETHER else 0
        if declaration.is_prototype or ("__device__" in head and "__host__" not in head):
            return 0
        if not declaration.has_body:
            return self.of(declaration, depth)
        # A long function is traced by itself, and only a template gains much from its caller.
        if declaration.bulk > 2 * _MEDIUM and "template" not in head:
            return 0
        return self.of(declaration, depth) & HOST if self.is_within_reach(declaration, declaration.bulk) else 0

    def _own(self, words: frozenset[str], text: str) -> int:
        return on_the_host(words, text)

    def launches_with_a_policy(self, declaration: Declaration) -> bool:
        """It launches a kernel, and names a class in which threads work together."""
        names = self._unit.declared_among(declaration.words) if "<<<" in declaration.text else ()
        return any(
            self._on_device.of(each) & TOGETHER
            for name in names
            for each in self.declarations(name)
            if each.is_record or "=" in each.shape or "typedef" in each.shape
        )

    def is_within_reach(self, declaration: Declaration, size: int) -> bool:
        """Host code is wide and mostly idle, so calls into other files are followed only into short functions."""
        return declaration.source is self._source or size < _MEDIUM
