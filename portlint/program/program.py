"""A unit's declarations, parsed when first looked up, and how one config sees them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, final

from portlint.preprocess.classes import abridged
from portlint.preprocess.configs import Config, choose
from portlint.preprocess.lexer import bulk
from portlint.preprocess.macros import Macro
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import SourceFile
from portlint.preprocess.unit import Unit
from portlint.preprocess.view import View
from portlint.program.layout import Layout
from portlint.program.model import Declared, Scope, Type
from portlint.program.relevance import ByItself, OnDevice, OnHost, Relevance
from portlint.program.subjects import Subjects
from portlint.syntax import ir
from portlint.syntax.parser import Parsed, parse_view
from portlint.targets import Target

Answer = TypeVar("Answer")
Answers = list[tuple[int, Answer]]  # each with the configs that it holds for

# For one question. A declaration that names itself, or the one before it, several times would never end without them.
_MOST_DEPTH = 120
_MOST_STEPS = 3000


@final
class Parses:
    """Shared by all units, as their views are."""

    __slots__ = ("bulk", "by_view", "reach_on_device", "reach_on_host")

    def __init__(self) -> None:
        self.bulk = 0
        self.by_view: dict[View, Parsed] = {}
        self.reach_on_device: ByItself = {}
        self.reach_on_host: ByItself = {}

    def of(self, view: View) -> Parsed:
        if view not in self.by_view:
            self.bulk += bulk(view.text)
            self.by_view[view] = parse_view(view)
        return self.by_view[view]

    def keep_only(self, views: Iterable[View]) -> None:
        self.by_view = {view: self.by_view[view] for view in views if view in self.by_view}
        self.bulk = sum(bulk(view.text) for view in self.by_view)
        self.reach_on_device.clear()
        self.reach_on_host.clear()


@final
class Memory:
    """What the resolver has worked out. No answer depends on whether it is found here."""

    __slots__ = (
        "bases",
        "changes",
        "classes",
        "declared",
        "entities",
        "externals",
        "globals",
        "layouts",
        "macro_calls",
        "namespaces",
    )

    def __init__(self) -> None:
        self.entities: dict[str, Answers[list[ir.Entity]]] = {}
        self.globals: dict[tuple[str, tuple[str, ...] | None, tuple[str, ...]], Answers[Declared | None]] = {}
        self.declared: dict[tuple[ir.Entity, ...], Declared] = {}
        self.namespaces: dict[tuple[str, ...], Scope] = {}
        self.externals: dict[tuple[str, ...], Type] = {}
        self.classes: dict[ir.Record, Type] = {}  # as written, with no template argument known
        self.bases: dict[Scope, Answers[list[Type]]] = {}
        self.macro_calls: dict[SourceFile, dict[str, list[Declaration]]] = {}
        self.changes: dict[SourceFile, Counter[str]] = {}
        self.layouts: dict[Scope, Answers[Layout]] = {}


@final
class Program:
    __slots__ = ("_is_exact", "_parses", "configs", "memory", "on_device", "on_host", "source", "subjects", "unit")

    def __init__(self, unit: Unit, source: SourceFile, parses: Parses, is_exact: bool = False) -> None:
        """`source` is the file that is being checked."""
        self.unit = unit
        self.source = source
        self.configs = unit.configs
        self.subjects = Subjects(unit)
        self.on_device = OnDevice(unit, source, self.subjects, parses.reach_on_device, parses.of)
        self.on_host = OnHost(self.on_device, parses.reach_on_host)
        self.memory = Memory()
        self._parses = parses
        self._is_exact = is_exact

    def abridged(self, declaration: Declaration) -> Declaration:
        """Clang is shown whole classes, and answers by places in them."""
        return declaration if self._is_exact else abridged(declaration)

    def parsed(self, view: View) -> Parsed:
        return self._parses.of(view)

    def per_config(self, answers: Answers[Answer], config: Config, work: Callable[[Viewpoint], Answer]) -> Answer:
        """Reuse an answer that holds for a config, or work it out from a fresh viewpoint."""
        for configs, answer in answers:
            if configs & config.bit:
                return answer
        answer = work(viewpoint := Viewpoint(self, config))
        answers.append((viewpoint.agree | config.bit, answer))
        return answer

    def namespace(self, path: tuple[str, ...]) -> Scope:
        known = self.memory.namespaces
        return known.get(path) or known.setdefault(path, Scope(None, path))


@final
class Viewpoint:
    """One config's questions about a program. `agree` keeps the configs that would have got the same answers."""

    __slots__ = (
        "_config",
        "_depth",
        "_pass",
        "_steps",
        "agree",
        "bit",
        "declared",
        "device",
        "doubts",
        "program",
        "relevance",
        "running",
    )

    def __init__(self, program: Program, config: Config) -> None:
        self.program = program
        self.agree = self._pass = program.configs.device if config.device else program.configs.host
        self.device = config.device
        self.bit = config.bit  # whoever reads it must narrow `agree`
        self.relevance: Relevance = program.on_device if config.device else program.on_host
        self.declared = program.unit.declared
        self.doubts = 0  # the tests that are not known, on the way to the expression that is being worked out
        self.running: dict[ir.Function, int] = {}  # each with the doubts at its start
        self._config = config
        self._depth = self._steps = 0

    @property
    def wave(self) -> int:
        self.agree &= self.program.configs.of_wave[self._config.wave]
        return self._config.wave

    @property
    def amd(self) -> bool:
        self.agree &= self.program.configs.amd if self._config.target.amd else self.program.configs.nvidia
        return self._config.target.amd

    @property
    def config(self) -> Config:
        self.agree &= self._config.bit
        return self._config

    def of_target(self, question: Callable[[Target], Answer]) -> Answer:
        answer = question(self._config.target)
        self.agree &= self.program.configs.where(lambda config: question(config.target) == answer)
        return answer

    def step(self) -> bool:
        """Whether the question that is being answered may take one more step."""
        self._steps += 1
        return self._steps <= _MOST_STEPS

    def nested(self, work: Callable[[], Answer], otherwise: Answer) -> Answer:
        """Work on a part of a question, if its budget allows. Each outermost question has a budget of its own."""
        if not self._depth:
            self._steps = 0
        elif self._depth >= _MOST_DEPTH:
            self._steps = _MOST_STEPS
        if not self.step():
            return otherwise
        self._depth += 1
        answer = work()
        self._depth -= 1
        return answer

    def remembered(self, answers: Answers[Answer], work: Callable[[], Answer], meanwhile: Answer) -> Answer:
        """Reuse an answer that holds for this config, or work it out. One that needs itself gets `meanwhile`."""
        for configs, answer in answers:
            if configs & self.bit:
                self.agree &= configs
                return answer
        outer, self.agree, at = self.agree, self._pass, len(answers)
        answers.append((self._pass, meanwhile))
        running, self.running = self.running, {}
        answer = self.nested(work, meanwhile)
        self.running = running
        if self._depth and self._steps > _MOST_STEPS:
            del answers[at]  # asked for by itself, it may well be found
        else:
            answers[at] = (self.agree | self.bit, answer)
        self.agree &= outer
        return answer

    def fragment(self, text: str, within: Declaration) -> list[ir.Node]:
        """Text that no declaration holds, expanded as if it stood at the end of one."""
        unit, source = self.program.unit, SourceFile("<fragment>", text)

        def lookup(name: str, offset: int) -> Macro | None:
            macro, same = choose(unit.binding_at(name, within.source, within.end) or (), self.bit)
            self.agree &= same
            return macro

        view = View(Declaration(source, 0, len(text), len(text), within.namespace), (True,), unit.macro_names, lookup)
        return self.program.parsed(view).nodes

    def body(self, function: ir.Function) -> list[ir.Node]:
        """Its statements. Those of a long method are parsed only now, as this config sees them."""
        own: list[ir.Node] = [function.body] if function.body else []
        if function.left_out is None:
            return own
        view, same = self.program.unit.view(function.left_out, self.bit)
        self.agree &= same
        return own + self.program.parsed(view).nodes

    def entities(self, name: str) -> list[ir.Entity]:
        """All that the unit declares under this name at namespace level."""
        if name not in self.declared:
            return []
        answers = self.program.memory.entities.setdefault(name, [])
        for configs, entities in answers:
            if configs & self.bit:
                self.agree &= configs
                return entities
        outer, self.agree = self.agree, self._pass
        entities = list(self._parse(name))
        answers.append((self.agree | self.bit, entities))
        self.agree &= outer
        return entities

    def _made_by_macros(self, name: str, declarations: list[Declaration]) -> Iterator[Declaration]:
        """The calls of macros that may specialise a template, in the files that declare it."""
        for source in dict.fromkeys(each.source for each in declarations if each.head.startswith("template")):
            index = self.program.memory.macro_calls
            if source not in index:
                index[source] = _template_macro_calls(source, self.program.unit)
            yield from index[source].get(name, ())

    def _parse(self, name: str) -> Iterator[ir.Entity]:
        unit = self.program.unit
        declarations = unit.declarations(name)
        for declaration in dict.fromkeys((*declarations, *self._made_by_macros(name, declarations))):
            if declaration.is_instantiation:
                continue
            if not (presence := unit.presence(declaration)) & self.bit:
                self.agree &= ~presence
                continue
            is_launched = not self.device and declaration.has_body and "__global__" in declaration.shape
            view, same = unit.view(
                declaration.signature if is_launched else self.program.abridged(declaration), self.bit
            )
            self.agree &= same
            for node in self.program.parsed(view).nodes:
                if isinstance(node, ir.Entity) and node.name == name:
                    yield node
                elif isinstance(node, ir.Enum):
                    yield from (enumerator for enumerator in node.enumerators if enumerator.name == name)


def _template_macro_calls(source: SourceFile, unit: Unit) -> dict[str, list[Declaration]]:
    """By each word of the macro."""
    macros = {
        each.name: each.macro
        for each in source.definitions
        if each.macro and "template<>" in "".join(each.macro.text.split())
    }
    calls: dict[str, list[Declaration]] = {}
    for declaration in unit.library.outline(source).declarations if macros else ():
        if macro := macros.get(declaration.head.partition("(")[0].strip()):
            for word in macro.words:
                calls.setdefault(word, []).append(declaration)
    return calls
