"""What a piece of code may do by its own words, as the knowledge tables list them."""

from collections.abc import Iterator
from functools import cache, lru_cache

from portlint.knowledge import fp8, intrinsics
from portlint.knowledge.intrinsics import ASSEMBLY
from portlint.knowledge.macros import WAVEFRONT_MACROS
from portlint.knowledge.names import names_a_unit_count, names_shared_memory
from portlint.knowledge.nvidia import trigger_words
from portlint.knowledge.ordering import COUNTERS, FENCES
from portlint.preprocess.lexer import show

THREADS = 1  # reads a thread index, or does something else for which a trace follows calls into it
TOGETHER = 2  # does something that threads do together, so that its callers matter
UNPORTABLE = 4  # uses something that a target may lack, whoever calls it
HOST = 8  # launches a kernel or asks about the device

_ASM = frozenset({"asm", "__asm", "__asm__"})
_FP8_WORDS = frozenset((*fp8.FORMATS, *fp8.CONVERTERS))
_FP8_LIMIT = str(fp8.largest("OCP", "e4m3"))
_EXTREMA = intrinsics.named("extremum")


@cache
def _by_word() -> dict[str, int]:
    return {
        **dict.fromkeys(intrinsics.concerning("threads"), THREADS),
        **dict.fromkeys((*intrinsics.concerning("unportable"), *_ASM, *trigger_words()), UNPORTABLE),
        **{name: UNPORTABLE for name, each in fp8.FORMATS.items() if each.family == "FNUZ"},
        **dict.fromkeys((*intrinsics.concerning("together"), *FENCES), TOGETHER | THREADS),
        **dict.fromkeys(intrinsics.concerning("host"), HOST),
        **dict.fromkeys(("warpSize", *WAVEFRONT_MACROS), TOGETHER | UNPORTABLE | HOST),
    }


@cache
def _words() -> frozenset[str]:
    return frozenset(_by_word())


@cache
def _halves() -> frozenset[str]:
    """What a macro may paste the name of a shuffle from."""
    names = intrinsics.named("shuffle")
    return frozenset({*names, *(f"{name}_" for name in names), "_sync"})


def in_any_pass(words: frozenset[str], text: str) -> int:
    reach = _on_either_side(words, text)
    if not words.isdisjoint(_FP8_WORDS):
        reach |= THREADS | UNPORTABLE
    if _FP8_LIMIT in text and not all(_continues(before) for before, _ in _around(_FP8_LIMIT, text)):
        reach |= THREADS | (UNPORTABLE if f"{_FP8_LIMIT}." in text else 0)
    if any(_uses_the_result(name, text) for name in words & COUNTERS):
        reach |= THREADS | UNPORTABLE
    return reach


def _on_either_side(words: frozenset[str], text: str) -> int:
    by_word, reach = _by_word(), 0
    for word in words & _words():
        reach |= by_word[word]
    if "volatile" in words and any(not after.startswith("(") for _, after in _around("volatile", text)):
        reach |= TOGETHER
    if not _ASM.isdisjoint(words) and ASSEMBLY["waits"].search(show(text)):
        reach |= TOGETHER
    if "__builtin_amdgcn_" in text or ("blockIdx" in words and any(map(names_a_unit_count, words))):
        reach |= UNPORTABLE
    if "##" in text and not words.isdisjoint(_halves()):
        reach |= TOGETHER | THREADS
    return reach


def on_the_host(words: frozenset[str], text: str) -> int:
    reach = _on_either_side(words, text)
    if "<" in text and _has_a_notable_launch(words, text):
        return reach | HOST
    reach |= HOST if "<<<" in text else 0
    calls = (place for name in words & _EXTREMA for place in _around(name, text))
    if any(after.startswith("(") and not _continues(before) for before, after in calls):
        return reach | UNPORTABLE
    may_hold_a_budget = ("<" in text or ">" in text) and any(map(names_shared_memory, words))
    return reach | UNPORTABLE if may_hold_a_budget else reach


def is_for_amd(words: frozenset[str], text: str) -> bool:
    return "amdgcn" in text or (not _ASM.isdisjoint(words) and ASSEMBLY["is_for_amd"].search(show(text)) is not None)


def _around(word: str, text: str) -> Iterator[tuple[str, str]]:
    """At each place of a word: the character before it, and what follows."""
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        yield text[at - 1 : at], text[end : end + 80].lstrip()
        at = text.find(word, end)


def _uses_the_result(function: str, text: str) -> bool:
    return any(
        before.rstrip().endswith(("=", "(", "return", "!", "+", "&", "|", "?")) for before in text.split(function)[:-1]
    )


def _continues(before: str) -> bool:
    """What follows is part of a longer name, a qualified one or a member."""
    return before.isalnum() or before in ("_", ":", ".", ">")


def _has_a_notable_launch(words: frozenset[str], text: str) -> bool:
    """Whatever its kernel does: it asks for shared memory, has split brackets, or may count on a number of units."""
    if "<<<" not in text:
        return "<<<" in "".join(text.split())
    return asks_for_shared_memory(text) or any(map(names_a_unit_count, words))


@lru_cache(maxsize=4)
def asks_for_shared_memory(text: str) -> bool:
    sizes = (_dynamic_size(rest.partition(">>>")[0]) for rest in text.split("<<<")[1:])
    return any(size not in ("", "0") for size in sizes)


def _dynamic_size(configuration: str) -> str:
    depth = commas = 0
    for piece in configuration.split(","):
        if commas == 2:
            return piece.strip()
        depth += piece.count("(") - piece.count(")")
        commas += not depth
    return ""
