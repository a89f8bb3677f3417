"""The rubric's terms in an instructor's words."""

from collections.abc import Iterable
from typing import NamedTuple

from courtroom.records.rubric import ProbeKind, Target


class Kind(NamedTuple):
    title: str
    field: str  # The label of its values.
    example: str
    advice: str  # Markdown.


_NAMES = "Use the library's own name, whatever the student calls it. `*` stands for any part."
KINDS: dict[ProbeKind, Kind] = {
    "file": Kind("A file exists", "File names", "Dockerfile\ndocs/*.md", "`*` is any text. Empty files do not count."),
    "text": Kind(
        "A file holds some words",
        "Words",
        "docker build\ndocker compose up",
        "Any file is searched, comments and notebooks' prose too. Case does not matter, and `*` is any text in a line.",
    ),
    "dependency": Kind(
        "A package is declared", "Packages", "fastapi\npytest*", "As in requirements.txt or package.json."
    ),
    "import": Kind("The code imports a library", "Libraries", "sqlalchemy\nfastapi.security", _NAMES),
    "call": Kind("The code calls a function", "Functions", "pandas.read_csv\npandas.*.groupby", _NAMES),
    "decorator": Kind(
        "The code uses a decorator or annotation",
        "Decorators",
        "fastapi.*.get\nEntity",
        f"For `@app.get`, `fastapi.*.get`. {_NAMES}",
    ),
    "base_class": Kind("A class extends another", "Base classes", "pydantic.BaseModel", _NAMES),
    "pattern": Kind(
        "The code matches a pattern",
        "Patterns",
        "app.get($PATH, $$$)",
        "Write it as code. `$NAME` stands for any one part, and `$$$` for any number of parts.",
    ),
    "commits": Kind(
        "Commit messages match", "Messages", "feat*\ntest", "Plain words may stand anywhere. `feat*` starts so."
    ),
    "report_section": Kind(
        "The report or README has a heading", "Headings", "Limitations\nMethod*", "Case does not matter."
    ),
    "report_text": Kind(
        "The report or README says something", "Phrases", "cross-validation", "Hidden text does not count."
    ),
    "question": Kind(
        "A model answers a yes-or-no question",
        "Question",
        "Are passwords hashed before they are stored?",
        "The answer counts only if its quotation is found in the work. The rule bench leaves it undetermined.",
    ),
}
TARGETS: dict[Target, str] = {
    "github_repo": "The repository",
    "readme": "The README",
    "pdf_report": "The report",
    "pdf_images": "The diagrams",
}
FIELDS = {
    "value": "What to look for",
    "paths": "Where to look",
    "when": "Condition",
    "any_of": "Alternatives",
    "requires": "Counts only if",
}


def fact_labels(facts: Iterable[str], goals: dict[str, str]) -> dict[str, str]:
    return {fact: _fact_label(fact, goals) for fact in facts}


def _fact_label(fact: str, goals: dict[str, str]) -> str:
    goal = goals.get(fact, "A check that was removed")
    return fact if goal == fact else f"{goal} ({fact})"
