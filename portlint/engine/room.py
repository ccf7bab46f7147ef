"""Bounds what is kept from one file for the next. No result depends on what is dropped."""

import gc
from itertools import accumulate

from portlint.engine.compilers import Preprocessors
from portlint.preprocess.lexer import bulk
from portlint.preprocess.view import View
from portlint.program.program import Parses

_MOST_REMEMBERED = 6_000_000  # macro names, about 250 MB
_MOST_VIEW_BYTES = 800 << 20
_KEPT_SHARE = 0.3

# Rough figures, which keep a worker under 2 GB on CUTLASS and CCCL.
# A parse holds its tree until the last function body is lowered.
_BYTES_PER_BULK = 1500
_BYTES_PER_TOKEN = 100


def make_room(preprocessors: Preprocessors, parses: Parses) -> None:
    library = preprocessors.library
    # Each header keeps the macros of all that it includes, which adds up in a deep library.
    if library.remembered > _MOST_REMEMBERED:
        preprocessors.forget_all()
    if parses.bulk * _BYTES_PER_BULK + library.tokens_made * _BYTES_PER_TOKEN > _MOST_VIEW_BYTES:
        library.keep_only(_last_used(library.views, parses))
        parses.keep_only(library.views)
        gc.collect()


def _last_used(views: list[View], parses: Parses) -> list[View]:
    sizes = (
        view.tokens_made * _BYTES_PER_TOKEN + (bulk(view.text) * _BYTES_PER_BULK if view in parses.by_view else 0)
        for view in reversed(views)
    )
    count = sum(total <= _MOST_VIEW_BYTES * _KEPT_SHARE for total in accumulate(sizes))
    return views[len(views) - count :]
