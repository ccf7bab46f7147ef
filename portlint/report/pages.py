"""What the formats say about a rule."""

from typing import NamedTuple

from portlint.engine.catalogue import rule_names, rule_page, rule_summary
from portlint.report.model import Report


class Page(NamedTuple):
    summary: str
    description: str  # the first paragraph below the first heading
    markdown: str


def rule_pages(report: Report) -> dict[str, Page]:
    """The selected rules, and those without a page that findings name, such as unused suppressions."""
    return {name: _page(name) for name in sorted({*report.rules, *(finding.rule for finding in report.findings)})}


def _page(name: str) -> Page:
    if name not in rule_names():
        title = name.replace("-", " ").capitalize() + "."
        return Page(title, title, title)
    markdown, summary = rule_page(name), rule_summary(name)
    first_section = markdown.partition("\n## ")[2].partition("\n")[2]
    return Page(summary, " ".join(first_section.strip().partition("\n\n")[0].split()) or summary, markdown)
