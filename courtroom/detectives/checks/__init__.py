"""The facts that a rubric defines for itself. Each kind searches the submission, and the matches are counted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.checks import commits, dependencies, files, names, patterns, questions, readme, report, text
from courtroom.detectives.checks.search import Search, finding_of, quoted
from courtroom.detectives.probe import Finding, Probe
from courtroom.records.rubric import Check, Dimension, ProbeKind, Target
from courtroom.records.verdict import Detective, EvidenceClass


@dataclass(frozen=True)
class Counting:
    search: Callable[[Casefile, Check], Search]
    noun: str  # What is counted, with the values to follow. Its first word takes the plural.
    evidence_class: EvidenceClass = "CODE"


COUNTING: dict[ProbeKind, Counting] = {
    "file": Counting(files.search, "file matching"),
    "text": Counting(text.search, "line holding"),
    "dependency": Counting(dependencies.search, "package declared as"),
    "import": Counting(partial(names.search, "import"), "import of"),
    "call": Counting(partial(names.search, "call"), "call to"),
    "decorator": Counting(partial(names.search, "decorator"), "use of the decorator"),
    "base_class": Counting(partial(names.search, "base_class"), "class based on"),
    "pattern": Counting(patterns.search, "match of the pattern"),
    "commits": Counting(commits.search, "commit with a message matching", "HISTORY"),
    "report_section": Counting(report.search_headings, "heading in the report matching", "REPORT"),
    "report_text": Counting(report.search_text, "passage in the report matching", "REPORT"),
}
IN_THE_README: dict[ProbeKind, Counting] = {
    "text": Counting(text.search_readme, "line of the README holding"),
    "report_section": Counting(readme.search_headings, "heading in the README matching"),
    "report_text": Counting(readme.search_text, "passage in the README matching"),
}


def probe_of(check: Check, criterion: Dimension) -> Probe:
    """The probe of a check that defines a fact. A question is about what its criterion is about."""
    assert check.probe
    find: Callable[[Casefile], Finding]
    evidence_class: EvidenceClass
    if check.probe == "question":
        in_report = criterion.needs_report and not check.path_globs
        if criterion.target_artifact == "readme" and not check.path_globs:
            check = check.model_copy(update={"paths": "readme*"})
        find = partial(questions.answer, check=check, in_report=in_report)
        evidence_class = "REPORT" if in_report else "CODE"
    else:
        counting = _counting(check.probe, check, criterion.target_artifact)
        assert counting
        find = partial(_count, check=check, counting=counting)
        evidence_class = counting.evidence_class
    detective: Detective = "doc_analyst" if evidence_class == "REPORT" else "repo_investigator"
    return Probe(
        check.id, goal_of(check, criterion.target_artifact), check.remediation, find, evidence_class, detective
    )


def _counting(kind: ProbeKind, check: Check, target: Target) -> Counting | None:
    in_readme = IN_THE_README.get(kind) if target == "readme" and not check.path_globs else None
    return in_readme or COUNTING.get(kind)


def goal_of(check: Check, target: Target = "github_repo") -> str:
    """The rubric's words, or else what the check counts."""
    counting = _counting(check.probe, check, target) if check.probe else None
    return check.goal.strip() or (
        f"Has {quoted(check.values, counting.noun, check.at_least)}" if counting else " ".join(check.values)
    )


def _count(case: Casefile, check: Check, counting: Counting) -> Finding:
    return finding_of(check, counting.noun, counting.search(case, check))
