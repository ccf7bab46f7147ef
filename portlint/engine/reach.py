"""Which vendors' code reaches a function or template, from anywhere in the project."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from portlint.errors import PortlintError
from portlint.preprocess.context import Compilers, Contexts
from portlint.preprocess.guesses import guess_for
from portlint.preprocess.outline import Declaration
from portlint.preprocess.source import Arm, SourceFile
from portlint.preprocess.unit import Unit
from portlint.sources.kinds import UNIT_SUFFIXES, source_suffix
from portlint.sources.questions import Question
from portlint.targets.build import VENDORS, Vendor

_MOST_FILES = 40  # a name in more is too common to follow
_MOST_STEPS = 12
_HEADING = 2000  # characters
_IS_LOCAL = re.compile(
    r"\b(template|static|inline|__forceinline__|__inline__|__device__|constexpr)\b|[A-Z]{3}_[A-Z_]{3}"
)


class Reach:
    """It goes by names, so a use of any function of the same name counts. In doubt, a function is reached."""

    def __init__(self, compilers: Compilers, known: dict[SourceFile, Contexts]) -> None:
        self.questions: set[Question] = set()
        self._compilers, self._library = compilers, compilers.library
        self._contexts = known
        self._verdicts: dict[tuple[object, ...], bool] = {}

    def is_the_others(self, declaration: Declaration, vendor: Vendor, *, to_run: bool) -> bool:
        """Whether it has uses, and none in the vendor's code. Unless `to_run`, being compiled counts as a use."""
        return not self._reaches(declaration, vendor, to_run, 0)

    def vendors_of_output(self, script: str) -> set[Vendor]:
        """Generated files say in their heading which script wrote them. Empty if none does."""
        name = os.path.basename(script)
        self.questions.add(question := ("mentions", name.partition(".")[0]))
        paths = self._library.project.answer(question).split("\0")
        paths = [path for path in paths if path] if len(paths) <= _MOST_FILES else []
        self.questions.update(("text", path) for path in paths)
        outputs = (source for source in map(self._library.header, paths) if source and name in source.text[:_HEADING])
        return {vendor for source in outputs for vendor in self._vendors_taking(source.arms[0])}

    def _reaches(self, declaration: Declaration, vendor: Vendor, to_run: bool, steps: int) -> bool:
        if not _is_known_by_name(declaration) or _needs_no_caller(declaration, to_run):
            return True
        name = declaration.names[0 if declaration.is_record else -1]
        return self._is_used(name, declaration.source, vendor, to_run, steps)

    def _is_used(self, name: str, home: SourceFile, vendor: Vendor, to_run: bool, steps: int) -> bool:
        key = (name, home, vendor, to_run)
        if key not in self._verdicts:
            self._verdicts[key] = True
            self._verdicts[key] = steps > _MOST_STEPS or self._search(name, home, vendor, to_run, steps + 1)
        return self._verdicts[key]

    def _search(self, name: str, home: SourceFile, vendor: Vendor, to_run: bool, steps: int) -> bool:
        has_uses = False
        for source in self._files_naming(name, home):
            if source is None:
                return True
            for arm, user in self._uses(name, source):
                takers = self._vendors_taking(arm)
                has_uses |= bool(takers)
                if vendor in takers and (
                    user is None
                    or (isinstance(user, str) and self._is_used(user, source, vendor, to_run, steps))
                    or (isinstance(user, Declaration) and self._reaches(user, vendor, to_run, steps))
                ):
                    return True
        return not has_uses

    def _files_naming(self, name: str, home: SourceFile) -> Iterator[SourceFile | None]:
        """None stands for files that cannot be looked through."""
        yield home
        project = self._library.project
        if source_suffix(home.path) in UNIT_SUFFIXES:
            self.questions.add(("includers", home.path))
            if not project.includers(home.path) and not re.search(rf"__global__[^;{{}}]{{0,400}}\b{name}\b", home.code):
                return
        self.questions.add(question := ("mentions", name))
        paths = [path for path in project.answer(question).split("\0") if path and path != home.path]
        for path in paths if len(paths) <= _MOST_FILES else [""]:
            self.questions.add(("text", path))
            yield self._library.header(path) if path else None

    def _uses(self, name: str, source: SourceFile) -> Iterator[tuple[Arm, Declaration | str | None]]:
        """Each with what holds it: a declaration, the name of a macro, or something else."""
        for definition in source.definitions:
            if definition.macro and name in definition.macro.words and definition.name != name:
                yield definition.arm, definition.name
        seen: set[object] = set()
        for mention in re.finditer(rf"{name}\b", source.code):
            if re.match(r"\w", source.code[mention.start() - 1 : mention.start()]):
                continue
            user = None
            with suppress(PortlintError):
                user = self._library.outline(source).at(mention.start())
            use = (source.arm_at(mention.start()), user)
            if use not in seen and not (user and _declares(user, name)):
                seen.add(use)
                yield use

    def _vendors_taking(self, arm: Arm) -> set[Vendor]:
        if arm.source not in self._contexts:
            self._contexts[arm.source] = Contexts(self._compilers, arm.source)
        contexts, vendors = self._contexts[arm.source], set[Vendor]()
        self.questions |= contexts.questions
        for unit, configs, *_ in contexts.found:
            self.questions |= unit.questions
            takers = configs & (unit.takers(arm) or _could_take(arm, unit))
            vendors.update(vendor for vendor in VENDORS if takers & unit.configs.of_vendor(vendor))
        return vendors


def _is_known_by_name(declaration: Declaration) -> bool:
    """Operators, and members defined outside their class, may be used without being named."""
    if not declaration.has_body or not declaration.names or "operator" in declaration.shape:
        return False
    last_word = "".join(declaration.shape.partition("@")[0].split()[-1:])
    return declaration.is_record or (declaration.result is not None and "::" not in last_word)


def _needs_no_caller(declaration: Declaration, to_run: bool) -> bool:
    """A kernel is compiled anyway, and other programs may call a source file's host function."""
    if "__global__" in declaration.head:
        return not to_run and "template" not in declaration.head
    is_in_unit = source_suffix(declaration.source.path) in UNIT_SUFFIXES
    return is_in_unit and not declaration.is_record and not _IS_LOCAL.search(declaration.head)


def _could_take(arm: Arm, unit: Unit) -> int:
    """Under a guess, those that get as far as its conditional."""
    return (
        next(filter(None, map(unit.takers, (*arm.enclosing(), arm.source.arms[0]))), 0) if guess_for(unit, arm) else 0
    )


def _declares(declaration: Declaration, name: str) -> bool:
    """An explicit instantiation is a use, and so is a macro's argument."""
    is_a_definition = declaration.is_record or declaration.result is not None
    return name in declaration.names and is_a_definition and not declaration.is_instantiation
