"""Room for the engine, which recurses as deeply as the code nests and keeps many objects for long."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_STACK_BYTES = 256 << 20  # reserved; only what is touched takes memory
_RECURSION_LIMIT = 60_000
_GC_THRESHOLDS = (200_000, 50, 1000)

_Result = TypeVar("_Result")


@contextmanager
def _tuned() -> Iterator[None]:
    """All is put back, since the process may be someone else's."""
    limit, thresholds, stack = sys.getrecursionlimit(), gc.get_threshold(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.set_threshold(*_GC_THRESHOLDS)
    try:
        yield
    finally:
        threading.stack_size(stack)
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)


def on_deep_stack(work: Callable[[], _Result]) -> _Result:
    """Only a new thread can be given a larger stack. The caller waits, and stays open to Ctrl-C."""
    results: list[_Result] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    with _tuned():
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join()
    if errors:
        raise errors[0]
    return results[0]
