"""The calls into libclang. Its own bindings cannot evaluate, and are too slow for a walk over every node."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from clang import cindex

from portlint.clang.model import ClangFailed

Cursor = Any
NativeType = Any

MAIN = __file__  # clang is given another text for it, but reuses includes only for a file that exists
NEXT, ENTER = 1, 2  # what a visitor returns

# Keep going after a fatal error; compile the leading includes once, and without their function bodies.
_KEEP_GOING = 0x200
_REUSE_INCLUDES = 0x04 | 0x100 | 0x40 | 0x800
_INTEGER_RESULT = 1


class _Cursor(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_int), ("xdata", ctypes.c_int), ("data", ctypes.c_void_p * 3))


class _Type(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_int), ("data", ctypes.c_void_p * 2))


class _String(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("flags", ctypes.c_uint))


_Visitor = ctypes.CFUNCTYPE(ctypes.c_int, _Cursor, _Cursor, ctypes.c_void_p)
_INT, _LONG, _POINTER = ctypes.c_int, ctypes.c_longlong, ctypes.c_void_p
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "getTranslationUnitCursor": (_Cursor, _POINTER),
    "visitChildren": (_INT, _Cursor, _Visitor, _POINTER),
    "getCursorLocation": (cindex.SourceLocation, _Cursor),
    "getCursorExtent": (cindex.SourceRange, _Cursor),
    "getRangeStart": (cindex.SourceLocation, cindex.SourceRange),
    "getRangeEnd": (cindex.SourceLocation, cindex.SourceRange),
    "getFile": (_POINTER, _POINTER, ctypes.c_char_p),
    "getFileLocation": (None, cindex.SourceLocation, _POINTER, _POINTER, _POINTER, _POINTER),
    "getCursorReferenced": (_Cursor, _Cursor),
    "getCursorDefinition": (_Cursor, _Cursor),
    "getSpecializedCursorTemplate": (_Cursor, _Cursor),
    "getCursorUSR": (_String, _Cursor),
    "getCursorSpelling": (_String, _Cursor),
    "getCursorType": (_Type, _Cursor),
    "getCursorResultType": (_Type, _Cursor),
    "getCanonicalType": (_Type, _Type),
    "getNonReferenceType": (_Type, _Type),
    "getUnqualifiedType": (_Type, _Type),
    "getPointeeType": (_Type, _Type),
    "getArrayElementType": (_Type, _Type),
    "getTypeDeclaration": (_Cursor, _Type),
    "getTypedefDeclUnderlyingType": (_Type, _Cursor),
    "getEnumDeclIntegerType": (_Type, _Cursor),
    "getTypeSpelling": (_String, _Type),
    "Type_getSizeOf": (_LONG, _Type),
    "Type_getAlignOf": (_LONG, _Type),
    "Cursor_Evaluate": (_POINTER, _Cursor),
    "EvalResult_getKind": (_INT, _POINTER),
    "EvalResult_getAsLongLong": (_LONG, _POINTER),
    "EvalResult_dispose": (None, _POINTER),
    "getCString": (ctypes.c_char_p, _String),
    "disposeString": (None, _String),
}


@cache
def library() -> Any:
    """The functions above, without their `clang_` prefix."""
    # The thread that libclang would start has a small stack, whose overflow it cannot recover from.
    os.environ.setdefault("LIBCLANG_NOTHREADS", "1")
    try:
        loaded = ctypes.CDLL(cindex.conf.get_filename())
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(loaded, f"clang_{name}")
            function.restype, function.argtypes = result, arguments
            setattr(loaded, name, function)
    except (OSError, AttributeError) as error:
        raise ClangFailed(f"libclang could not be loaded: {error}") from None
    return loaded


def text_of(string: Any) -> str:
    text: bytes | None = library().getCString(string)
    library().disposeString(string)
    return (text or b"").decode(errors="replace")


def visit(cursor: Cursor, visitor: Callable[[Cursor], int]) -> None:
    library().visitChildren(cursor, _Visitor(lambda child, _parent, _data: visitor(child)), None)


def evaluate(expression: Cursor) -> int | None:
    """The 64 bits of an integer constant, as a signed number."""
    clang = library()
    if not (result := clang.Cursor_Evaluate(expression)):
        return None
    value = clang.EvalResult_getAsLongLong(result) if clang.EvalResult_getKind(result) == _INTEGER_RESULT else None
    clang.EvalResult_dispose(result)
    return value


class Complaint(NamedTuple):
    text: str
    offset: int | None  # in the main file: of the error, or else of what led to it


class Parse:
    """One text as clang last read it. Cursors are valid until the next `read` or `close`."""

    def __init__(self, arguments: Sequence[str], headers: Mapping[str, str], reuse_includes: bool) -> None:
        self._clang = library()
        self._arguments = [os.fsencode(argument) for argument in arguments]
        self._headers = list(headers.items())
        self._options = _KEEP_GOING | (_REUSE_INCLUDES if reuse_includes else 0)
        self._unit: Any = None
        self._main = 0
        self._file, self._offset = ctypes.c_void_p(), ctypes.c_uint()

    def read(self, text: str) -> list[Complaint]:
        """Returns the errors."""
        files = [(MAIN, text), *self._headers]
        try:
            if self._unit is not None and self._options & _REUSE_INCLUDES:
                self._unit.reparse(files)
            else:
                self._unit = cindex.Index.create().parse(MAIN, self._arguments, files, self._options)
        except (cindex.TranslationUnitLoadError, cindex.LibclangError):
            raise ClangFailed("clang could not read it") from None
        self._main = self._clang.getFile(self._unit.obj, os.fsencode(MAIN))
        if not self._main:
            raise ClangFailed("clang could not read it")
        errors = (each for each in self._unit.diagnostics if each.severity >= cindex.Diagnostic.Error)
        return [self._complaint(error) for error in errors]

    def close(self) -> None:
        """Frees clang's memory now, since the objects round this one wait for the garbage collector."""
        self._unit = None

    def _complaint(self, error: Any) -> Complaint:
        offset = self.offset_of(error.location)
        if offset is None:
            offset = next(filter(None, (self.offset_of(note.location) for note in error.children)), None)
        return Complaint(error.spelling, offset)

    @property
    def root(self) -> Cursor:
        return self._clang.getTranslationUnitCursor(self._unit.obj)

    def offset_of(self, location: Any) -> int | None:
        """None outside the main file."""
        self._clang.getFileLocation(location, ctypes.byref(self._file), None, None, ctypes.byref(self._offset))
        return self._offset.value if self._file.value == self._main else None

    def includes(self) -> set[str]:
        return {inclusion.include.name for inclusion in self._unit.get_includes()}
