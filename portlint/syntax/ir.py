"""The IR: declarations, types, statements and expressions as they are written. The resolver says what they mean."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, final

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
        found: dict[Node, None] = {}
        _gather([getattr(self, name) for name in self.__dataclass_fields__], found)
        return iter(found)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.view.text[self.start : self.end][:40]!r})"


def _gather(held: Iterable[object], found: dict[Node, None]) -> None:
    for item in held:
        if isinstance(item, Node):
            found[item] = None
        elif isinstance(item, (list, tuple)):
            _gather(item, found)


@final
@dataclass(eq=False, slots=True, repr=False)
class Number(Node):
    value: int
    type_name: str


@final
@dataclass(eq=False, slots=True, repr=False)
class Float(Node):
    value: float
    type_name: str


@final
@dataclass(eq=False, slots=True, repr=False)
class Null(Node):
    """`nullptr`"""


@final
@dataclass(eq=False, slots=True, repr=False)
class Opaque(Node):
    """A string, or a construct of which only the parts are kept, such as `new`."""

    parts: list[Node]


@final
@dataclass(eq=False, slots=True, repr=False)
class Name(Node):
    """Of a value, a type or a namespace: the syntax often cannot tell."""

    name: str
    scope: Name | None = None  # what stands before `::`
    arguments: list[Node] | None = None  # template arguments

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.scope.path, self.name) if self.scope else (self.name,)


@final
@dataclass(eq=False, slots=True, repr=False)
class TypeRef(Node):
    """`bounds` of `pointers` to `base`. In `float (*rows)[32]` the base is the array's own `TypeRef`."""

    base: Node  # a Name, a Record, an Enum, a Vector, a TypeRef, or `decltype` as a Unary
    pointers: int = 0
    reference: bool = False
    const: bool = False  # of the variable itself, not of what it points to
    volatile: bool = False
    bounds: tuple[Node | None, ...] = ()


@final
@dataclass(eq=False, slots=True, repr=False)
class Vector(Node):
    """A type with the attribute `ext_vector_type`, or `vector_size`, which counts bytes."""

    element: Node
    size: Node
    counts_bytes: bool


@final
@dataclass(eq=False, slots=True, repr=False)
class Unary(Node):
    operator: str
    operand: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Assign(Node):
    operator: str  # empty for a plain `=`
    target: Node
    value: Node
    postfix: bool = False


@final
@dataclass(eq=False, slots=True, repr=False)
class Conditional(Node):
    test: Node
    then: Node
    otherwise: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Call(Node):
    callee: Node
    arguments: list[Node]


@final
@dataclass(eq=False, slots=True, repr=False)
class Launch(Node):
    kernel: Node
    configuration: list[Node]
    arguments: list[Node]


@final
@dataclass(eq=False, slots=True, repr=False)
class Member(Node):
    owner: Node
    name: str
    arrow: bool
    arguments: list[Node] | None = None


@final
@dataclass(eq=False, slots=True, repr=False)
class Index(Node):
    array: Node
    index: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Cast(Node):
    type: Node
    operand: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class SizeOf(Node):
    operand: Node
    what: Literal["bytes", "alignment", "pack"] = "bytes"  # `sizeof`, `alignof` and `sizeof...`


@final
@dataclass(eq=False, slots=True, repr=False)
class Expansion(Node):
    """`pattern...`"""

    pattern: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Fold(Node):
    """`(pattern + ... + initial)`, or with `from_left` its mirror image."""

    operator: str
    pattern: Node
    initial: Node | None
    from_left: bool


@final
@dataclass(eq=False, slots=True, repr=False)
class Braces(Node):
    """`T{...}`, a bare `{...}`, or the arguments in `T name(...)`."""

    type: Node | None
    items: list[Node]
    designators: dict[int, str] = field(default_factory=dict)


@final
@dataclass(eq=False, slots=True, repr=False)
class Asm(Node):
    template: str | None  # None where an `#include` or an unknown macro supplies it
    constraints: list[str]
    operands: list[Node]


@final
@dataclass(eq=False, slots=True, repr=False)
class Block(Node):
    statements: list[Node]
    scoped: bool = True
    declares: bool = True


@final
@dataclass(eq=False, slots=True, repr=False)
class If(Node):
    test: Node
    then: Node
    otherwise: Node | None
    constexpr: bool


@final
@dataclass(eq=False, slots=True, repr=False)
class Loop(Node):
    """Its place is its head. What a `for` declares stands before it, in a block of their own."""

    test: Node | None
    body: Node
    step: Node | None
    tests_first: bool
    assigned: frozenset[str]  # the variables that it visibly changes


@final
@dataclass(eq=False, slots=True, repr=False)
class RangeLoop(Node):
    """`for (variable : items) body`. Its place is `items`."""

    variable: Node  # a Variable, or an Unpack of `items`
    items: Node
    body: Node
    assigned: frozenset[str]


class Case(NamedTuple):
    label: Node | None
    statements: list[Node]


@final
@dataclass(eq=False, slots=True, repr=False)
class Switch(Node):
    subject: Node
    cases: list[Case]


@final
@dataclass(eq=False, slots=True, repr=False)
class Jump(Node):
    kind: Literal["break", "continue", "return", "goto", "throw"]
    value: Node | None = None
    label: str = ""


@final
@dataclass(eq=False, slots=True, repr=False)
class Labelled(Node):
    """The target of forward jumps. A label that is jumped back to becomes a loop."""

    name: str


@final
@dataclass(eq=False, slots=True, repr=False)
class StaticAssert(Node):
    test: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Using(Node):
    name: Name
    namespace: bool


@final
@dataclass(eq=False, slots=True, repr=False)
class Instantiation(Node):
    """An explicit one, of a function or a class."""

    name: Name
    parameters: list[Variable] | None  # None for a class


@final
@dataclass(eq=False, slots=True, repr=False)
class Initializer(Node):
    """Of a field, a base class or another constructor. These lead the body of their constructor."""

    name: Name
    arguments: Braces


class Capture(NamedTuple):
    name: str  # empty for `[=]` and `[&]`
    by_reference: bool
    initial: Node | None = None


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
    pattern: list[Node] | None = field(default=None, kw_only=True)  # the arguments of a specialisation


@final
@dataclass(eq=False, slots=True, repr=False)
class Variable(Entity):
    type: TypeRef
    initial: Node | None = None
    specifiers: frozenset[str] = frozenset()  # shared, extern, static, constexpr, pack, private
    alignment: Node | None = None
    bits: Node | None = None  # the width of a bit field


@final
@dataclass(eq=False, slots=True, repr=False)
class Unpack(Node):
    """`auto [a, b] = value`"""

    names: list[str]
    value: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Alias(Entity):
    """Of a type or a namespace."""

    target: Node


@final
@dataclass(eq=False, slots=True, repr=False)
class Enumerator(Entity):
    base: Node | None  # the nearest explicit value at or before it
    offset: int


@final
@dataclass(eq=False, slots=True, repr=False)
class Enum(Entity):
    enumerators: list[Enumerator]
    underlying: Node | None


@final
@dataclass(eq=False, slots=True, repr=False)
class Record(Entity):
    members: list[Node]
    bases: list[Name]
    union: bool
    alignment: Node | None
    packed: bool
    by_name: dict[str, list[Entity]] = field(default_factory=dict)  # its members and their enumerators
    fields: list[Variable] = field(default_factory=list)  # the members that each object has
    has_nameless_members: bool = False

    def __post_init__(self) -> None:
        self.fields = [each for each in self.members if isinstance(each, Variable) and "static" not in each.specifiers]
        self.has_nameless_members = not all(each.name for each in self.fields)
        for member in self.members:
            for entity in [member, *member.enumerators] if isinstance(member, Enum) else [member]:
                if isinstance(entity, Entity) and entity.name:
                    self.by_name.setdefault(entity.name, []).append(entity)


@final
@dataclass(eq=False, slots=True, repr=False)
class Function(Entity):
    """A function or a lambda. The body is lowered when first asked for."""

    parameters: list[Variable]
    returns: TypeRef | None
    specifiers: frozenset[str]  # global, device, host, constexpr, static, noreturn, lambda
    scope: Name | None  # the class or namespace before its name
    launch_bounds: Call | None
    extent: tuple[int, int]
    lower_body: Callable[[], Block] | None  # None for a prototype
    left_out: Declaration | None = None  # of a method: the statements that `body` lacks, as each target sees its own
    captures: tuple[Capture, ...] = ()
    _body: Block | None = None
    _bulk: int = 0
    _words: frozenset[str] = frozenset()

    @property
    def is_kernel(self) -> bool:
        return "global" in self.specifiers

    @property
    def is_lambda(self) -> bool:
        return "lambda" in self.specifiers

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
