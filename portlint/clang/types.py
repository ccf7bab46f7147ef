"""clang's types, as far as widths and sizes go."""

from collections.abc import Callable, Iterator
from typing import Literal

from portlint.clang.model import Definition, ExactType
from portlint.clang.native import Cursor, NativeType, library, text_of
from portlint.clang.pruning import UNKNOWN

# The numbers are those of CXTypeKind and CXCursorKind.
_BOOL, _POINTER, _ENUM, _ARRAY = 3, 101, 106, 112
_UNSIGNED, _SIGNED, _FLOATING = range(4, 13), range(13, 21), (21, 22, 31, 32, 39)
_RECORDS_AND_VECTORS = (105, 113, 176)
_TYPEDEFS = (20, 36)
_MOST_ALIASES = 16

Locate = Callable[[Cursor], Definition | None]


def exact_type(written: NativeType, locate: Locate) -> ExactType | None:
    """None for a type that is incomplete, depends on a template parameter, or stands in for something unknown."""
    clang = library()
    if not written.kind:
        return None
    written = clang.getNonReferenceType(written)
    canonical = clang.getUnqualifiedType(clang.getCanonicalType(written))
    if canonical.kind == _ENUM:
        return exact_type(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(canonical)), locate)
    name, kind = text_of(clang.getTypeSpelling(canonical)), _kind_of(canonical.kind)
    # Other kinds, such as functions and the placeholders in templates, have no size worth knowing.
    if UNKNOWN in name or (kind == "other" and canonical.kind not in _RECORDS_AND_VECTORS):
        return None
    size = clang.Type_getSizeOf(canonical)
    if size < 0:
        return None
    element = None
    if kind in ("pointer", "array"):
        inner = clang.getPointeeType if kind == "pointer" else clang.getArrayElementType
        element = exact_type(inner(written if written.kind == canonical.kind else canonical), locate)
    aliases = tuple(_aliases(written, locate)) if kind == "int" else ()
    return ExactType(kind, name, size, clang.Type_getAlignOf(written), canonical.kind in _SIGNED, element, aliases)


def _kind_of(kind: int) -> Literal["int", "bool", "float", "pointer", "array", "other"]:
    if kind in _UNSIGNED or kind in _SIGNED:
        return "int"
    if kind in _FLOATING:
        return "float"
    return "bool" if kind == _BOOL else "pointer" if kind == _POINTER else "array" if kind == _ARRAY else "other"


def _aliases(written: NativeType, locate: Locate) -> Iterator[Definition]:
    clang = library()
    for _ in range(_MOST_ALIASES):
        declaration = clang.getTypeDeclaration(written)
        if declaration.kind not in _TYPEDEFS:
            return
        if definition := locate(declaration):
            yield definition
        written = clang.getTypedefDeclUnderlyingType(declaration)
