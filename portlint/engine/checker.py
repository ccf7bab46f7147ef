"""Checks one file: in each unit that it belongs to, under each guess, for each target."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from portlint.builds.project import BuiltProject
from portlint.diagnostic import Effect, Finding, Level
from portlint.engine.catalogue import load_rule
from portlint.engine.compilers import AskedCompilers, Preprocessors
from portlint.engine.gaps import gaps_in, reads_gpu_code
from portlint.engine.merging import anchored, merged
from portlint.engine.reach import Reach
from portlint.engine.result import FileResult, Gap, KernelRun
from portlint.engine.room import make_room
from portlint.facts.caches import forget_the_file
from portlint.facts.facts import Facts
from portlint.facts.memory.survey import Survey
from portlint.facts.running.roots import Roots
from portlint.preprocess.context import Context, Contexts
from portlint.preprocess.guesses import guess_for
from portlint.preprocess.source import SourceFile
from portlint.program.program import Parses, Program
from portlint.sources.kinds import holds_gpu_code
from portlint.targets import Target, resolve_targets
from portlint.targets.build import Build, vendor_of


class Checker:
    """Keep one per project: it remembers the headers that it has read."""

    def __init__(self, project: BuiltProject) -> None:
        self._preprocessors = Preprocessors(project)
        self._library = self._preprocessors.library
        self._parses = Parses()

    def forget(self, path: str) -> None:
        """Drop all that rests on the text of a file that has changed."""
        self._preprocessors.forget(path)
        self._parses.keep_only(self._library.views)

    def contexts(self, path: str, build: Build) -> Contexts:
        """The units in which `check` judges the file."""
        return Contexts(AskedCompilers(self._preprocessors, build), self._library.file(path))

    def check(self, path: str, build: Build, rules: tuple[str, ...], text: str | None = None) -> FileResult:
        """`text` stands in for the file's content."""
        questions: set[tuple[str, ...]] = {("text", path)} if text is None else set()
        if text is None and not holds_gpu_code(path, self._library.project.text(path)):
            return FileResult(questions=frozenset(questions), holds_gpu_code=False)
        make_room(self._preprocessors, self._parses)
        source = self._library.file(path) if text is None else self._library.add(path, text)
        compilers = AskedCompilers(self._preprocessors, build)
        contexts = Contexts(compilers, source)
        findings: list[Finding] = []
        gaps: set[Gap] = set()
        kernels: dict[tuple[int, str], str] = {}
        runs = list(contexts.with_guesses())
        for run in runs:
            roots = Roots(Program(run.unit, source, self._parses), source, run.configs, run.new_arms)
            survey = Survey(roots)
            found = list(_judge(roots, survey, run, rules))
            for kernel, failure in survey.failures.items():
                place = kernel.span.line, kernel.name
                kernels[place] = kernels.get(place) or failure
            if build.deep and text is None:
                deep = self._deepened(found, run, source, rules)
                found += deep.findings
                gaps.update(deep.gaps)
                questions |= deep.questions
            for finding in found:
                # With several includers, a fault that one of them brings about is that one's to report.
                if not (
                    contexts.several_includers
                    and finding.cause
                    and finding.cause.span.path == run.unit.top.path != path
                ):
                    findings.append(finding)
            gaps.update(gaps_in(roots, self._parses))
            questions |= run.unit.questions
        forget_the_file()
        gaps.update(_unreached(runs, source))
        targets = {target.name: target for run in runs for target in run.unit.configs.build.targets}
        reach = Reach(compilers, {source: contexts})
        if text is None and build.fitting.reads_build:
            findings = [each for each in findings if not self._is_out_of_reach(each, targets, source, reach)]
        elif findings and build.fitting.targets != "fixed" and (vendors := reach.vendors_of_output(path)):
            findings = [each for each in findings if vendor_of(targets[each.targets[0]]) in vendors]
        order = [target.name for target in resolve_targets(targets)]
        located = [self._with_scope(finding, source) for finding in merged(findings, order)]
        is_parsed = all(gap.kind != "syntax" for gap in gaps)
        was_read = is_parsed or any(reads_gpu_code(run.unit, source, self._parses) for run in runs)
        asked = frozenset(questions | contexts.questions | compilers.questions | reach.questions)
        ran = tuple(KernelRun(*place, failure) for place, failure in sorted(kernels.items()))
        return FileResult(
            tuple(located), tuple(sorted(gaps)), asked, was_read=was_read, targets=tuple(order), kernels=ran
        )

    def _is_out_of_reach(self, finding: Finding, targets: dict[str, Target], source: SourceFile, reach: Reach) -> bool:
        around = self._library.outline(source).at(source.offset_of(finding.primary.span))
        vendor = vendor_of(targets[finding.targets[0]])
        if around is None or (load_rule(finding.rule).needs_no_caller and "template" not in around.head):
            return False
        return reach.is_the_others(around, vendor, to_run=finding.effect is not Effect.BUILD)

    def _deepened(
        self, ordinary: list[Finding], run: Context, source: SourceFile, rules: tuple[str, ...]
    ) -> FileResult:
        from portlint.engine.deep import second_look
        from portlint.facts.running.exact_roots import ExactRoots  # loads libclang

        roots = ExactRoots(Program(run.unit, source, self._parses, is_exact=True), source, run.configs, run.new_arms)
        return second_look(roots, lambda anchor: _judge(roots, Survey(roots), run, rules, anchor), ordinary)

    def _with_scope(self, finding: Finding, source: SourceFile) -> Finding:
        around = self._library.outline(source).at(source.offset_of(finding.primary.span))
        return replace(finding, scope=around.names[0] if around and around.names else "")


def _judge(
    roots: Roots,
    survey: Survey,
    run: Context,
    rules: tuple[str, ...],
    anchor: Callable[[Finding, str], Finding | None] = anchored,
) -> Iterator[Finding]:
    configs, source = run.unit.configs, roots.source
    for target in (target for target in configs.build.targets if configs.of_target[target] & roots.configs):
        run.unit.library.project.files.require_current()
        facts = Facts(roots, survey, target, run.new_arms)
        for name in rules:
            for raw in load_rule(name).check(facts):
                if finding := anchor(raw, source.path):
                    guesses = _guesses_behind(finding, run, source) if run.unit.guess else ()
                    level = Level.WARNING if guesses and finding.level is Level.ERROR else finding.level
                    yield replace(finding, rule=name, targets=(target.name,), level=level, guesses=guesses)


def _guesses_behind(finding: Finding, run: Context, source: SourceFile) -> tuple[str, ...]:
    arm = source.arm_at(source.offset_of(finding.primary.span))
    tested = {word for decider in arm.deciders() for word in decider.words}
    return tuple(name for name in run.unit.guess if name in tested) or run.guessed[:3]


def _unreached(runs: list[Context], source: SourceFile) -> Iterator[Gap]:
    """Arms that some build could take, and that no guess within the budget did."""
    for arm in source.arms:
        if arm.parent and arm.body.strip() and not any(run.unit.takers(arm) for run in runs):
            guess = guess_for(runs[0].unit, arm) if runs[0].unit.takers(arm.parent) else {}
            if guess and not any(guess.items() <= run.unit.guess.items() for run in runs) and len(runs) > 2:
                yield Gap("unreached", source.line_at(arm.start), "no macros were found that lead into this arm")
