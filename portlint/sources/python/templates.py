"""The placeholders of `%`, `str.format`, `string.Template` and Jinja, filled in."""

import re
from collections.abc import Callable
from itertools import count

from portlint.sources.python.excerpt import Excerpt

# Each has a group `escape` for a doubled marker, and a group `key` for a placeholder's name.
PERCENT = re.compile(r"(?P<escape>%%)|%(?:\((?P<key>\w+)\))?[#0+-]*\d*(?:\.\d+)?[sdrifgeuxX]")
BRACES = re.compile(r"(?P<escape>\{\{|\}\})|\{(?P<key>[\w.\[\]]*)(?:![rsa])?(?::[^{}\s]*)?\}")
DOLLAR = re.compile(r"(?P<escape>\$\$)|\$(\{)?(?P<key>[A-Za-z_]\w*)(?(2)\})")
JINJA = re.compile(r"(?P<escape>(?!))|\{\{ *(?P<key>[A-Za-z_][\w.]*) *(?:\|[^{}\n]*)?\}\}")

# Given a placeholder's name or number and its range in the file, returns what to put there.
Values = Callable[[str, int, int], Excerpt]

_UNKNOWN = "py_"
_UNKNOWN_LINE = re.compile(rf"^[ \t]*{_UNKNOWN}\w+[ \t]*$", re.MULTILINE)


def unknown_value(expression: str, start: int, end: int) -> Excerpt:
    """A name that nothing declares, so that no finding can rest on its value."""
    name = "_".join(re.findall(r"\w+", expression, re.ASCII)[:3])
    return Excerpt.standing_for(_UNKNOWN + (name or "value"), start, end)


def filled(template: Excerpt, style: re.Pattern[str], values: Values) -> Excerpt:
    parts, done, numbers = [], 0, count()
    for field in style.finditer(template.text):
        place = template.file_range(*field.span())
        parts.append(template.part(done, field.start()))
        if field["escape"]:
            parts.append(Excerpt.standing_for(field[0][0], *place))
        else:
            parts.append(values(field["key"] or str(next(numbers)), *place))
        done = field.end()
    return Excerpt.joined([*parts, template.part(done, len(template.text))])


def filled_later(template: Excerpt) -> Excerpt:
    """For a string that is filled in out of sight: only placeholders that cannot be C++ are taken for such."""
    text = template.text
    if re.search(r"\)\s*\{\{", text):
        template = filled(template, BRACES, unknown_value)
    elif JINJA.search(text):
        template = filled(template, JINJA, unknown_value)
    if re.search(r"%\(\w+\)[sd]\b", text):
        template = filled(template, PERCENT, unknown_value)
    return filled(template, DOLLAR, unknown_value) if "$" in text else template


def without_unknown_lines(code: Excerpt) -> Excerpt:
    """A placeholder alone on its line stands for whole statements, and a name there would not parse."""
    return code._replace(text=_UNKNOWN_LINE.sub(lambda line: " " * len(line[0]), code.text))
