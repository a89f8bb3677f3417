"""What leaves a fact about the report undetermined: there is none, or it is in another language."""

from collections.abc import Callable
from functools import wraps

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.prose.language import NOT_ENGLISH, foreign_language
from courtroom.detectives.probe import Finding
from courtroom.records.report import Report

Find = Callable[[Casefile], Finding]


def needs_report(find: Callable[[Casefile, Report], Finding]) -> Callable[[Casefile], Finding]:
    """With no readable report, nothing is known about it."""

    @wraps(find)
    def guarded(case: Casefile) -> Finding:
        report = case.submission.report
        return find(case, report) if report else Finding(None, "There is no readable report.")

    return guarded


def reads_english(trust: bool | None = None) -> Callable[[Find], Find]:
    """In another language the fact is undetermined, unless the answer is `trust`, which holds in any language."""

    def guard(find: Find) -> Find:
        @wraps(find)
        def guarded(case: Casefile) -> Finding:
            finding = find(case)
            if finding.found in (None, trust) or not foreign_language(case):
                return finding
            return Finding(None, f"{NOT_ENGLISH}, and this check reads only English.")

        return guarded

    return guard
