"""The IR: as much of C++ as the analyses need. What it cannot express becomes `Opaque`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from portlint.preprocess.lexer import bulk, words_in
from portlint.preprocess.outline import Declaration
from portlint.preprocess.view import View
from portlint.sources.span import Span


@dataclass(eq=False, slots=True, repr=False)
class Node:
    view: View
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.view.span(self.start, self.end)

    @property
    def first_line(self) -> Span:
        """A pull request shows a finding only if all its lines are in the diff."""
        start, end = self.view.source_range(self.start, self.end)
        text = self.view.source.text[start:end].partition("\n")[0].rstrip()
        return self.view.source.span(start, start + len(text))

    @property
    def written(self) -> str:
        return self.view.written(self.start, self.end)

    def part(self, start: int, end: int) -> Node:
        return Node(self.view, start, end)

    @property
    def is_verbatim(self) -> bool:
        """No macro spells it, so a fix may edit it."""
        return self.view.is_verbatim(self.start, self.end)

    def children(self) -> Iterator[Node]:
        for slot in fields(self):
            yield from _nodes_in(getattr(self, slot.name))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.view.text[self.start : self.end][:40]!r})"


def _nodes_in(held: object) -> Iterator[Node]:
    if isinstance(held, Node):
        yield held
    elif isinstance(held, list | tuple):
        for item in held:
            yield from _nodes_in(item)


@dataclass(eq=False, slots=True, repr=False)
class Number(Node):
    value: int
    type_name: str


@dataclass(eq=False, slots=True, repr=False)
class Opaque(Node):
    """A float, a string, or a construct of which only the parts are kept."""

    parts: list[Node]


@dataclass(eq=False, slots=True, repr=False)
class Name(Node):
    """Of a value, a type or a namespace: the syntax often cannot tell."""

    name: str
    scope: Name | None = None  # what stands before `::`
    arguments: list[Node] | None = None  # template arguments

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.scope.path, self.name) if self.scope else (self.name,)


@dataclass(eq=False, slots=True, repr=False)
class TypeRef(Node):
    base: Node  # a Name, a Record, an Enum, or the operand of decltype
    pointers: int = 0
    reference: bool = False
    const: bool = False  # of the variable itself, not of what it points to
    volatile: bool = False
    bounds: tuple[Node | None, ...] = ()


@dataclass(eq=False, slots=True, repr=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(eq=False, slots=True, repr=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@dataclass(eq=False, slots=True, repr=False)
class Assign(Node):
    operator: str  # empty for a plain `=`
    target: Node
    value: Node
    postfix: bool = False


@dataclass(eq=False, slots=True, repr=False)
class Conditional(Node):
    test: Node
    then: Node
    otherwise: Node


@dataclass(eq=False, slots=True, repr=False)
class Call(Node):
    callee: Node
    arguments: list[Node]


@dataclass(eq=False, slots=True, repr=False)
class Launch(Node):
    kernel: Node
    configuration: list[Node]
    arguments: list[Node]


@dataclass(eq=False, slots=True, repr=False)
class Member(Node):
    owner: Node
    name: str
    arrow: bool
    arguments: list[Node] | None = None


@dataclass(eq=False, slots=True, repr=False)
class Index(Node):
    array: Node
    index: Node


@dataclass(eq=False, slots=True, repr=False)
class Cast(Node):
    type: Node
    operand: Node


@dataclass(eq=False, slots=True, repr=False)
class SizeOf(Node):
    operand: Node


@dataclass(eq=False, slots=True, repr=False)
class Braces(Node):
    """`T{...}`, a bare `{...}`, or the arguments in `T name(...)`."""

    type: Node | None
    items: list[Node]
    designators: dict[int, str] = field(default_factory=dict)


@dataclass(eq=False, slots=True, repr=False)
class Asm(Node):
    template: str | None  # None where an `#include` or an unknown macro supplies it
    constraints: list[str]
    operands: list[Node]


@dataclass(eq=False, slots=True, repr=False)
class Block(Node):
    statements: list[Node]
    scoped: bool = True
    declares: bool = True


@dataclass(eq=False, slots=True, repr=False)
class If(Node):
    test: Node
    then: Node
    otherwise: Node | None
    constexpr: bool


@dataclass(eq=False, slots=True, repr=False)
class Loop(Node):
    """Its place is its head. What a `for` declares stands before it, in a block of their own."""

    test: Node | None
    body: Node
    step: Node | None
    tests_first: bool
    assigned: frozenset[str]  # the variables that it visibly changes


class Case(NamedTuple):
    label: Node | None
    statements: list[Node]


@dataclass(eq=False, slots=True, repr=False)
class Switch(Node):
    subject: Node
    cases: list[Case]


@dataclass(eq=False, slots=True, repr=False)
class Jump(Node):
    kind: Literal["break", "continue", "return", "goto", "throw"]
    value: Node | None = None
    label: str = ""


@dataclass(eq=False, slots=True, repr=False)
class Labelled(Node):
    """The target of forward jumps. A label that is jumped back to becomes a loop."""

    name: str


@dataclass(eq=False, slots=True, repr=False)
class StaticAssert(Node):
    test: Node


@dataclass(eq=False, slots=True, repr=False)
class Using(Node):
    name: Name
    namespace: bool


@dataclass(eq=False, slots=True, repr=False)
class Instantiation(Node):
    name: Name


class TemplateParameter(NamedTuple):
    name: str
    type: TypeRef | None  # None for a type parameter
    default: Node | None
    pack: bool
    node: Node


@dataclass(eq=False, slots=True, repr=False)
class Entity(Node):
    """Something declared. Its place is its name."""

    name: str
    template: list[TemplateParameter] | None = field(default=None, kw_only=True)


@dataclass(eq=False, slots=True, repr=False)
class Variable(Entity):
    type: TypeRef
    initial: Node | None = None
    specifiers: frozenset[str] = frozenset()  # shared, extern, static, constexpr, bitfield, pack
    alignment: Node | None = None


@dataclass(eq=False, slots=True, repr=False)
class Unpack(Node):
    """`auto [a, b] = value`"""

    names: list[str]
    value: Node


@dataclass(eq=False, slots=True, repr=False)
class Alias(Entity):
    """Of a type or a namespace."""

    target: Node


@dataclass(eq=False, slots=True, repr=False)
class Enumerator(Entity):
    base: Node | None  # the nearest explicit value at or before it
    offset: int


@dataclass(eq=False, slots=True, repr=False)
class Enum(Entity):
    enumerators: list[Enumerator]
    underlying: Node | None


@dataclass(eq=False, slots=True, repr=False)
class Record(Entity):
    members: list[Node]
    bases: list[Name]
    union: bool
    pattern: list[Node] | None  # the arguments of a specialisation
    alignment: Node | None
    packed: bool
    by_name: dict[str, list[Entity]] = field(default_factory=dict)  # its members and their enumerators

    def __post_init__(self) -> None:
        for member in self.members:
            for entity in [member, *member.enumerators] if isinstance(member, Enum) else [member]:
                if isinstance(entity, Entity) and entity.name:
                    self.by_name.setdefault(entity.name, []).append(entity)


@dataclass(eq=False, slots=True, repr=False)
class Function(Entity):
    """A function or a lambda. The body is lowered when first asked for."""

    parameters: list[Variable]
    returns: TypeRef | None
    specifiers: frozenset[str]  # global, device, host, constexpr, static, noreturn, lambda
    scope: Name | None  # the class or namespace before its name
    pattern: list[Node] | None
    launch_bounds: Call | None
    extent: tuple[int, int]
    lower_body: Callable[[], Block] | None  # None for a prototype
    left_out: Declaration | None = None  # of a method: the statements that `body` lacks, as each target sees its own
    _body: Block | None = None
    _bulk: int = 0
    _words: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        own = self.view.text[self.extent[0] : self.extent[1]]
        return own.rstrip("}; ") + self.left_out.text[1:] if self.left_out else own

    @property
    def words(self) -> frozenset[str]:
        self._words = self._words or words_in(self.text)
        return self._words

    @property
    def bulk(self) -> int:
        self._bulk = self._bulk or bulk(self.text)
        return self._bulk

    @property
    def body(self) -> Block | None:
        if self._body is None and self.lower_body:
            self._body = body = self.lower_body()
            self.lower_body = lambda: body  # lets go of the parse tree
        return self._body
