"""What a result rests on: the questions that were put to the project for it."""

import os
from collections.abc import Iterable

# ("text", path), ("includers", path), ("suppliers", path), ("mentions", word),
# or ("include", folder, name as written, search folders)
# A list in a question or an answer has a zero character between its parts.
Question = tuple[str, ...]

# ("texts", folder, names) and ("includes", folder, names, search folders) stand for one question for each name.
BUNDLES = ("texts", "includes")
_FEW = 8


def bundled(questions: Iterable[Question]) -> list[Question]:
    """In a large library a file rests on thousands, most of them about a few folders."""
    kept: list[Question] = []
    by_folder: dict[Question, list[str]] = {}
    for question in questions:
        if question[0] == "include":
            by_folder.setdefault(("includes", question[1], question[3]), []).append(question[2])
        elif question[0] == "text" and os.sep in question[1]:
            folder, _, name = question[1].rpartition(os.sep)
            by_folder.setdefault(("texts", folder), []).append(name)
        else:
            kept.append(question)
    for (kind, folder, *search), names in by_folder.items():
        bundle = (kind, folder, "\0".join(sorted(names)), *search)
        kept += [bundle] if len(names) > _FEW else members_of(bundle)
    return kept


def members_of(bundle: Question) -> list[Question]:
    kind, folder, names, *search = bundle
    if kind == "texts":
        return [("text", f"{folder}{os.sep}{name}") for name in names.split("\0")]
    return [("include", folder, name, *search) for name in names.split("\0")]
