"""Which AMD targets have which builtins, instructions and modifiers."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from portlint.knowledge.tables import load_table
from portlint.targets import Target

BUILTIN_PREFIX = "__builtin_amdgcn_"
_SPIRV = "amdgcnspirv"
_UNITS = "v|s|ds|lds|global|flat|buffer|tbuffer|scratch|image|cluster|tensor"
# A line's mnemonic, past any label, and its operands up to a comment.
_INSTRUCTION = re.compile(rf"^[ \t]*(?:[\w.$%=]+:[ \t]*)?((?:{_UNITS})_\w+)(?![\w.:])([^;/\n]*)", re.M)
_ENCODING = re.compile(r"(_e32|_e64)?(_dpp|_sdwa)?$")
_MODIFIER = re.compile(r"(?<![\w%\[])[a-z]\w*")
_ASSEMBLER_CONDITION = re.compile(r"^[ \t]*\.(if|macro)", re.M)
_CACHE_MODIFIERS = frozenset({"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"})
_VECTOR_MEMORY = ("global_", "flat_", "buffer_", "scratch_")
_REGISTER_CONSTRAINTS = frozenset("vsa")


def has_builtin(name: str, target: Target) -> bool | None:
    """None where the table does not know."""
    return _has("builtins", name.removeprefix(BUILTIN_PREFIX), target)


def has_dpp_control(control: int, target: Target) -> bool | None:
    """For the control argument of `update_dpp` and `mov_dpp`. None for a value that no target takes."""
    names = (name for name, (low, high) in load_table("amdgpu")["dpp_ranges"].items() if low <= control <= high)
    return _has("dpp_controls", next(names, ""), target)


def is_amdgcn(template: str) -> bool:
    return _INSTRUCTION.search(template) is not None


def missing_instructions(template: str, constraints: Iterable[str], target: Target) -> list[str]:
    """The mnemonics, modifiers and quoted constraints of an `asm` statement that the target lacks, as written."""
    if template.strip() and not is_amdgcn(template):
        return []
    if target.amd and _ASSEMBLER_CONDITION.search(template):
        return []
    missing = [name for match in _INSTRUCTION.finditer(template) for name in _missing_in(match[1], match[2], target)]
    for constraint in constraints:
        written = constraint.strip('"')
        letter = written.strip("=+&")
        if letter in _REGISTER_CONSTRAINTS and _has("constraints", letter, target) is False:
            missing.append(f'"{written}"')
    return list(dict.fromkeys(missing))


def _missing_in(mnemonic: str, operands: str, target: Target) -> Iterator[str]:
    if _has("mnemonics", _ENCODING.sub("", mnemonic, count=1), target) is False:
        yield mnemonic
        return
    # Scalar memory instructions have cache modifiers of their own.
    unjudged = () if mnemonic.startswith(_VECTOR_MEMORY) else _CACHE_MODIFIERS
    for word in _MODIFIER.findall(operands):
        if word not in unjudged and _has("modifiers", word, target) is False:
            yield word


@lru_cache(maxsize=4096)
def _has(section: str, name: str, target: Target) -> bool | None:
    if not target.amd or target.arch == _SPIRV:
        return target.amd
    owners = _owners(section, name)
    data = load_table("amdgpu")
    lacking = data["generic_lacks"].get(target.arch, {}).get(section, "").split()
    if any(spelling in lacking for spelling in spellings(name)):
        return False
    if owners is None:
        return None
    instruction_sets = target.stands_for or (target.isa,)
    if not set(instruction_sets) <= set(data["targets"].split()):
        # Of a processor that is newer than clang, only this much is certain.
        return False if "mfma" in name and "MFMA" not in target.matrix else None
    return all(isa in owners for isa in instruction_sets)


def _owners(section: str, name: str) -> list[str] | None:
    index = _index(section)
    return next((index[spelling] for spelling in spellings(name) if spelling in index), None)


def spellings(name: str) -> list[str]:
    """The name, and each family that it would belong to: `a_b_c`, `a_b_*`, `a_*`."""
    return [name, *(name[: match.end()] + "*" for match in reversed(list(re.finditer("_", name))))]


@cache
def _index(section: str) -> dict[str, list[str]]:
    groups = ((targets.split(), names.split()) for targets, names in load_table("amdgpu")[section].items())
    return {name: targets for targets, names in groups for name in names}
