"""Macros that nobody defines: which of them to try, so that the arms behind them get checked too."""

import re
from collections.abc import Iterator
from itertools import islice

from portlint.preprocess.lexer import integer
from portlint.preprocess.source import Arm, Error, SourceFile
from portlint.preprocess.unit import Guess, Preprocessor, Unit

_MOST_RUNS = 10
_MOST_INDIRECTIONS = 3
_MOST_DEFINING_ARMS = 12


def guess_for(unit: Unit, arm: Arm, depth: int = 0) -> dict[str, int]:
    """Values for unknown macros that may lead into an arm that no config takes."""
    guess: dict[str, int] = {}
    for step in (step for step in arm.enclosing() if not unit.takers(step)):
        # An `#else` is entered by failing the tests above it.
        for test, wanted in [(step, True)] if step.keyword != "else" else [(arm, False) for arm in step.siblings[:-1]]:
            for name in test.words:
                if _is_negated(test, name) != wanted:
                    guess |= _guess_name(unit, test, name, depth)
    return guess


def _guess_name(unit: Unit, test: Arm, name: str, depth: int) -> dict[str, int]:
    definitions = [definition for definition in unit.definitions(name) if definition.macro]
    if not definitions:
        return {name: _wanted_value(test.condition, name)} if unit.configs.is_unknown(name) else {}
    if depth == _MOST_INDIRECTIONS:
        return {}
    arms = dict.fromkeys(definition.arm for definition in definitions)
    untaken = islice((arm for arm in arms if not unit.takers(arm)), _MOST_DEFINING_ARMS)
    return next((guess for arm in untaken if (guess := guess_for(unit, arm, depth + 1))), {})


def _is_negated(test: Arm, name: str) -> bool:
    return test.keyword.endswith("ndef") or bool(re.search(rf"!\s*(defined)?[\s(]*{name}\b", test.condition))


def _wanted_value(condition: str, name: str) -> int:
    comparison = re.search(rf"\b{name}\s*(==|>=|>)\s*(\d\w*)", condition)
    return (integer(comparison[2]) or 0) + (comparison[1] == ">") if comparison else 1


def guessed_units(preprocessor: Preprocessor, base: Unit, source: SourceFile) -> Iterator[tuple[Unit, set[Arm]]]:
    """Yield further units, each with the arms of `source` that it is the first to reach."""
    wanted = {
        arm: guess
        for arm in source.arms
        if not base.takers(arm) and (arm.items or arm.body.strip()) and (guess := guess_for(base, arm))
    }
    tried: list[Guess] = []
    together = True
    while wanted and len(tried) < _MOST_RUNS:
        first = next(iter(wanted))
        guess = _combined(wanted) if together else wanted[first]
        reached: set[Arm] = set()
        if guess not in tried:
            tried.append(guess)
            unit = preprocessor.unit(base.top, {**base.guess, **guess}, base.before)
            news = {error for error, _ in unit.errors} - {error for error, _ in base.errors}
            if all(_asks_for_a_setting(error, unit) for error in news):
                reached = {arm for arm in wanted if unit.takers(arm)}
            if reached:
                yield unit, reached
        for arm in reached or ([] if together else [first]):
            del wanted[arm]
        together = together and bool(reached)


def _asks_for_a_setting(error: Error, unit: Unit) -> bool:
    """Such an `#error` says that the build defines yet another macro, not that the guess is wrong."""
    tested = (word for arm in error.arm.siblings if arm.index <= error.arm.index for word in arm.words)
    return any(not unit.macros.get(word) and unit.configs.is_unknown(word) for word in tested)


def _combined(wanted: dict[Arm, dict[str, int]]) -> dict[str, int]:
    """One guess for as many arms as possible: the first of each conditional, where their values agree."""
    combined: dict[str, int] = {}
    conditionals: set[Arm] = set()
    for arm, guess in wanted.items():
        if arm.siblings[0] not in conditionals and all(
            combined.get(name, value) == value for name, value in guess.items()
        ):
            conditionals.add(arm.siblings[0])
            combined |= guess
    return combined
