"""Worker processes. Each holds one file at a time, so the death of one is pinned on that file alone."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from portlint.scan.job import Job, Outcome

Check = Callable[[Job], Outcome]

# A fork inherits the imported engine. It is safe on Linux only.
_PROCESSES = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")


def _serve(check: Check, jobs: Sequence[Job], pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    parents_end.close()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(check(jobs[pipe.recv()]))


class _Worker:
    def __init__(self, check: Check, jobs: Sequence[Job]) -> None:
        self.pipe, own_end = _PROCESSES.Pipe()
        self.index = -1
        self._process = _PROCESSES.Process(target=_serve, args=(check, jobs, own_end, self.pipe), daemon=True)
        self._process.start()
        own_end.close()

    def give(self, index: int) -> None:
        self.index = index
        with suppress(OSError):  # a dead worker shows when its answer is read
            self.pipe.send(index)

    def stop(self) -> str:
        """Returns how the process ended."""
        self._process.kill()
        self._process.join()
        self.pipe.close()
        code = self._process.exitcode or 0
        return (signal.strsignal(-code) or "").lower() if code < 0 else f"exit code {code}"


def in_workers(check: Check, jobs: Sequence[Job], count: int) -> Iterator[tuple[Job, Outcome]]:
    """Jobs start in the order given. One whose worker dies gets a second try, since the cause may lie elsewhere."""
    waiting, retried = deque(range(len(jobs))), set[int]()
    workers: dict[object, _Worker] = {}
    try:
        while waiting or workers:
            while waiting and len(workers) < count:
                worker = _Worker(check, jobs)
                workers[worker.pipe] = worker
                worker.give(waiting.popleft())
            for worker in [workers[pipe] for pipe in wait([worker.pipe for worker in workers.values()])]:
                index = worker.index
                try:
                    outcome = worker.pipe.recv()
                except (EOFError, OSError):
                    cause = workers.pop(worker.pipe).stop()
                    if index not in retried:
                        retried.add(index)
                        waiting.appendleft(index)
                        continue
                    outcome = Outcome(failure=f"the process that checked it died twice ({cause})")
                else:
                    if waiting:
                        worker.give(waiting.popleft())
                    else:
                        workers.pop(worker.pipe).stop()
                yield jobs[index], outcome
    finally:
        for worker in workers.values():
            worker.stop()
