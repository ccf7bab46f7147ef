"""Worker processes. Each holds one file at a time, so the death of one is pinned on that file alone."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from typing import Any

from pebble import CONSTS, ProcessExpired, ProcessPool

from portlint.scan.job import Job, Outcome

Check = Callable[[Job], Outcome]

# A fork inherits the imported engine. It is safe on Linux only.
_PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
CONSTS.sleep_unit = 0.02  # stopping the pool waits this long

_work: tuple[Check, Sequence[Job]]  # in a worker, which keeps what `check` learns from one file for the next


def _take_over(check: Check, jobs: Sequence[Job]) -> None:
    global _work
    _work = check, jobs


def _do(index: int) -> Outcome:
    check, jobs = _work
    return check(jobs[index])


def in_workers(check: Check, jobs: Sequence[Job], count: int, *, retry: bool = True) -> Iterator[tuple[Job, Outcome]]:
    """Jobs start in the order given. One whose worker dies gets a second try, since the cause may lie elsewhere."""
    pool, lost = ProcessPool(count, initializer=_take_over, initargs=(check, jobs), context=_PROCESSES), []
    try:
        futures: dict[Future[Outcome], Job] = {pool.schedule(_do, [index]): job for index, job in enumerate(jobs)}
        for future in as_completed(futures):
            job, error = futures.pop(future), future.exception()
            if error is None:
                yield job, future.result()
            elif retry:
                lost.append(job)
            else:
                yield job, Outcome(failure=f"the process that checked it died twice ({_cause(error)})")
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
    if lost:
        yield from in_workers(check, lost, 1, retry=False)


def _cause(error: BaseException) -> str:
    if not isinstance(error, ProcessExpired):
        return str(error)
    return (signal.strsignal(-error.exitcode) or "").lower() if error.exitcode < 0 else f"exit code {error.exitcode}"
