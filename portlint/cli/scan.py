"""`portlint scan`."""

import os
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from portlint import limits
from portlint.cli import terminal
from portlint.cli.outputs import Outputs, check_destination, show_patch
from portlint.diagnostic import Level
from portlint.errors import PortlintError
from portlint.findings.baseline import read_baseline, write_baseline
from portlint.report import Report
from portlint.report.wording import counted
from portlint.scan import accepting
from portlint.scan.fixing import repair, write_repairs
from portlint.scan.session import Request, Session
from portlint.settings.model import Values
from portlint.settings.values import SETTING_NAMES, checked

_STDIN_NAME = "stdin.cu"


def scan(options: Namespace) -> int:
    request = _request(options)
    session = Session(request)
    outputs = Outputs(options.output, session.settings.format, options.color, session.workspace.store)
    _prepare_baseline(options, session)
    with closing(terminal.ProgressBar()) as bar:
        session.check(bar.update)
    if options.diff:
        return _show_fixes(session, outputs)
    fixed = _apply_fixes(session, request) if options.fix else 0
    _update_baseline(options, session)
    report = session.report(fixed)
    if unwritten := outputs.write_files(report):
        session.errors += unwritten
        report = replace(report, failed=True)
    # Standard output then holds the fixed source.
    outputs.show(report, sys.stderr if options.fix and request.contents else sys.stdout)
    return _conclude(session, report)


def given_settings(options: Namespace) -> Values:
    given = {name.replace("_", "-"): value for name, value in vars(options).items()}
    settings = {name: value for name, value in given.items() if name in SETTING_NAMES}
    for name, value in settings.items():
        # Usually a shell variable that is not set.
        if "" in (value if isinstance(value, list | tuple) else [value]):
            raise PortlintError(f"the value of --{name} is empty")
    return checked(settings, os.getcwd())


def _request(options: Namespace) -> Request:
    flags = given_settings(options)
    if options.diff and (options.write_baseline or options.prune_baseline):
        raise PortlintError("--diff changes no file, so it cannot write or prune a baseline")
    if "-" not in options.paths and options.stdin_filename is None:
        return Request(
            paths=options.paths or ["."], flags=flags, config=options.config, with_includers=options.with_includers
        )
    if set(options.paths) - {"-"}:
        raise PortlintError("standard input cannot be scanned together with other paths")
    name = options.stdin_filename or _STDIN_NAME
    if os.path.isdir(name):
        raise PortlintError(f"--stdin-filename names a folder: {name}")
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    return Request(paths=[name], flags=flags, config=options.config, contents={name: data})


def _prepare_baseline(options: Namespace, session: Session) -> None:
    if options.write_baseline is None:
        if options.prune_baseline and not session.settings.baseline:
            raise PortlintError("--prune-baseline needs a baseline: add --baseline FILE")
        session.load_baseline()
        return
    check_destination(options.write_baseline)
    if os.path.isfile(options.write_baseline) and os.path.getsize(options.write_baseline):
        try:
            session.accept(read_baseline(options.write_baseline), options.write_baseline)
        except PortlintError as error:
            raise PortlintError(f"{error}; delete it to start afresh") from None


def _update_baseline(options: Namespace, session: Session) -> None:
    path = str(options.write_baseline or session.settings.baseline)
    if options.write_baseline:
        baseline = accepting.with_todays_findings(session)
        write_baseline(path, baseline)
        session.accept(baseline, path)
        terminal.tell("", f"{path} now accepts {counted(accepting.size(baseline), 'finding')}")
    elif options.prune_baseline:
        pruned = accepting.without_stale(session)
        write_baseline(path, pruned)
        stale = accepting.size(session.filed.entries) - accepting.size(pruned)
        terminal.tell("", f"dropped {counted(stale, 'finding')} from {path}, and kept {accepting.size(pruned)}")
    elif session.filed.entries and (stale := accepting.count_stale(session)):
        terminal.tell("note", f"{path} holds {counted(stale, 'finding')} now gone; --prune-baseline drops them")


def _apply_fixes(session: Session, request: Request) -> int:
    repairs = repair(session)
    if request.contents is None:
        return write_repairs(session, repairs)
    terminal.show(next((each.after for each in repairs.values()), b"".join(request.contents.values())))
    return sum(each.count for each in repairs.values())


def _show_fixes(session: Session, outputs: Outputs) -> int:
    report = session.report()
    session.errors += outputs.write_files(report)
    repairs = repair(session)
    show_patch(repairs, report)
    findings = counted(sum(each.count for each in repairs.values()), "finding")
    terminal.tell("", f"would fix {findings} in {counted(len(repairs), 'file')}")
    unsafe = sum(not finding.fix.safe for finding in report.findings if finding.fix)
    if unsafe and not session.settings.unsafe_fixes:
        terminal.tell("note", f"--unsafe-fixes would fix {counted(unsafe, 'more finding')}")
    return _conclude(session, report)


def _conclude(session: Session, report: Report) -> int:
    """Says what else there is to say, and returns the exit code."""
    settings = session.settings
    unused = list(session.remarks("unused")) if settings.report_unused_suppressions else []
    skipped = [f"{source.path}: skipped: {session.outcomes[source.path].failure}" for source in session.passed_over()]
    for warning in dict.fromkeys([*session.warnings, *session.build_problems(session.checked_jobs), *skipped, *unused]):
        terminal.tell("warning", warning)
    for failure in (failures := session.failures(report)):
        terminal.tell("error", failure)
    if failures:
        return 2
    levels = {entry.finding.level for entry in report.entries} | ({Level.WARNING} if unused else set())
    return int(settings.fail_on != "never" and any(lv.severity >= Level(settings.fail_on).severity for lv in levels))
