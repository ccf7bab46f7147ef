"""CUDA and HIP turned into plain C++, which clang reads without an SDK and for no GPU in particular."""

import re
from collections.abc import Iterator

from portlint.clang.passage import Change, Passage

_LAUNCH = re.compile(r"(?<!operator)<\s*<\s*<([^;]*?)>\s*>\s*>\s*(?=\()")
_ASSEMBLY = re.compile(r"\b(?:asm|__asm|__asm__)\b(?:\s*(?:volatile|__volatile__|inline|goto)\b)*\s*(?=\()")
_INSTANTIATION = re.compile(r"(?:^|(?<=[;}]))\s*(extern\s+)?(template)\s+(?!\s*<|struct\b|class\b)[^;{}]*;")
_QUALIFIED = re.compile(r"(?:\w+\s*(?:<@*>\s*)?::\s*)*\w+\s*(<@*>\s*)?\Z")


def as_plain_cpp(passage: Passage, number: int) -> Passage:
    """`number` is unique to the passage."""
    passage = passage.changed(_assembly(passage))
    passage = passage.changed(_launches(passage))
    return passage.changed(_instantiations(passage, number))


def _assembly(passage: Passage) -> Iterator[Change]:
    for head in _ASSEMBLY.finditer(passage.text):
        yield Change(head.start(), passage.closing[head.end()] + 1, ())


def _launches(passage: Passage) -> Iterator[Change]:
    """`kernel<<<a, b>>>(x)` becomes `kernel(x), __launch(a, b)`."""
    for launch in _LAUNCH.finditer(passage.text):
        end = passage.closing[launch.end()] + 1
        yield Change(launch.start(), end, (range(launch.end(), end), ", __launch(", range(*launch.span(1)), ")"))


def _instantiations(passage: Passage, number: int) -> Iterator[Change]:
    """libclang shows no explicit instantiation, so each becomes a function that takes the instance's address."""
    for found in _INSTANTIATION.finditer(passage.text):
        start, end = found.end(2), found.end() - 1
        lists = [at for at, mark in passage.outermost(start, end) if mark == "("]
        name = _QUALIFIED.search(_without_arguments(passage.text[start : lists[-1]])) if lists else None
        if found[1] or name is None:
            yield Change(found.start(), found.end(), ())
            continue
        result, function = range(start, start + name.start()), range(start + name.start(), lists[-1])
        # Explicit arguments name the instance even where the type of a parameter is unknown.
        is_named = "@" in (name[1] or "") or "> ::" in name[0] or ">::" in name[0]
        pointer = ("auto instance",) if is_named else (result, " (*instance)", range(lists[-1], end))
        head = f"void __instance_{number}_{start}() {{ "
        yield Change(found.start(2), found.end(), (head, *pointer, " = &", function, "; }"))


def _without_arguments(text: str) -> str:
    """Of the same length, with `@` for all that template brackets hold."""
    depth, characters = 0, []
    for character in text:
        depth -= character == ">"
        characters.append("@" if depth > 0 else character)
        depth += character == "<"
    return "".join(characters)
