"""Facts about tests: those in the repository, which are only read, and a run that the instructor supplies."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt, shared
from courtroom.analysis.languages.tests import asserting_tests, files_with_tests, tests_in_unknown_form
from courtroom.analysis.program.source import Site, text_of
from courtroom.detectives.general.own_work import (
    constructs,
    own_sources,
    undetermined_by,
    unless_unparsed,
    unless_unread,
)
from courtroom.detectives.probe import LIKELY, Finding, probe
from courtroom.records.submission import JUnitCase
from courtroom.text import counted

MANY = 10
_NOT_RUN = "The code was read, not run."
_ASSERTING = re.compile(r"(^|\.)(_?assert\w*|raises|warns|fail|expect)$")
_ALWAYS_TRUE = re.compile(r"""(assert|self\.assert\w+)[ (]+(True|\d)([\s\d=+*(),-]|True)*(, *["'].*)?""")


@shared
def _tests(case: Casefile) -> tuple[int, Excerpt]:
    """How many assert something, themselves or through a helper among the tests, and the first."""
    sources = own_sources(case, tests=True)
    calls = [(text_of(site.node.child_by_field_name("function")), site) for site in constructs(sources, "call")]
    assertions = [*constructs(sources, "assert_statement"), *(site for name, site in calls if _ASSERTING.search(name))]
    asserting = _functions_around(site for site in assertions if not _ALWAYS_TRUE.fullmatch(site.code))
    helpers = set(map(_name, asserting))
    asserting |= _functions_around(site for name, site in calls if name.rpartition(".")[2] in helpers)
    functions = [one for one in constructs(sources, "function_definition") if one in asserting and _is_test(one)]
    others = asserting_tests(case)
    first = functions[0].excerpt if functions else code_excerpt(case.submission, *others[0]) if others else Excerpt()
    return len(functions) + len(others), first


def _functions_around(sites: Iterable[Site]) -> set[Site]:
    found = set()
    for site in sites:
        function = site.within("function_definition")
        while function:
            found.add(function)
            function = function.within("function_definition")
    return found


def _name(function: Site) -> str:
    return text_of(function.node.child_by_field_name("name"))


def _is_test(function: Site) -> bool:
    """Named as one, and not a fixture."""
    decorated = function.within("decorated_definition")
    if decorated and decorated.node == function.node.parent and re.search(r"@[\w.]*fixture\b", decorated.code):
        return False
    return _name(function).startswith("test")


def _at_least(case: Casefile, wanted: int) -> Finding:
    count, first = _tests(case)
    rationale = f"Found {counted(count, 'test') if count else 'no test'} with an assertion that can fail. {_NOT_RUN}"
    finding = Finding(count >= wanted, rationale, first, LIKELY)
    if finding.found:
        return finding
    doubtful = [source for source in own_sources(case, tests=True) if not source.text or "def test" in source.text]
    if unknown := tests_in_unknown_form(case):
        finding = undetermined_by(unknown[0], "its tests are in a form that Courtroom does not know")
    return unless_unparsed(doubtful, unless_unread(case, files_with_tests(case), finding))


@probe(
    "general.tests", "There are tests that assert something", "Write tests that call the code and check its results."
)
def tests(case: Casefile) -> Finding:
    """A test function holds an assertion. Empty test files and `assert True` do not count. Tests are not run.

    The usual frameworks of Python, JavaScript, TypeScript, Java, Kotlin, Go, C#, C, C++, Rust, Ruby and R are known.
    """
    return _at_least(case, 1)


@probe("general.many_tests", "There are ten or more tests", "Test each behaviour, failures included.")
def many_tests(case: Casefile) -> Finding:
    """Ten or more test functions hold an assertion."""
    return _at_least(case, MANY)


@dataclass(frozen=True)
class _Run:
    passed: int
    failures: list[JUnitCase]
    not_run: int
    is_broken_off: bool

    @classmethod
    def of(cls, results: tuple[JUnitCase, ...]) -> "_Run":
        gaps = [one.gap for one in results]
        failures = [one for one in results if one.passed is False]
        passed = sum(one.passed is True for one in results)
        return cls(passed, failures, gaps.count("this test"), "rest of the run" in gaps)

    @property
    def total(self) -> int:
        return self.passed + len(self.failures) + self.not_run

    def reaches(self, share: float) -> bool | None:
        """None where the tests that have no result could decide it."""
        if self.is_broken_off:  # Any number of tests may have been still to come.
            return False if self.failures and share == 1 else None
        if self.passed >= share * self.total:
            return True
        return None if self.passed + self.not_run >= share * self.total else False

    def finding(self, found: bool | None) -> Finding:
        words = f"In the run that the instructor supplied, {self.passed:,} of {counted(self.total, 'test')} passed."
        if self.not_run:
            words += f" Disabled or not run: {self.not_run:,}."
        if self.is_broken_off:
            words += " The run was interrupted, or some of its results are missing."
        failures = "\n".join(f"{one.name}: {one.message}" for one in self.failures[:6])
        return Finding(found, words, Excerpt(content=failures))


def _share_passes(case: Casefile, share: float) -> Finding:
    if case.submission.test_results is None:
        return Finding(None, f"No test results were supplied. {_NOT_RUN}")
    run = _Run.of(case.submission.test_results)
    if not run.passed and not run.failures:
        return Finding(None, "No test ran in the results that the instructor supplied.")
    return run.finding(run.reaches(share))


@probe("general.tests_pass", "Every test passes in the instructor's run", "Mend what the failing tests show.")
def tests_pass(case: Casefile) -> Finding:
    """No test fails in the JUnit file that the instructor supplied. Skips do not count.

    Undetermined without one, or if none fails but the run was interrupted or a test was disabled or not run.
    """
    return _share_passes(case, 1)


@probe("general.most_tests_pass", "Most tests pass in the instructor's run", "Mend what the failing tests show.")
def most_tests_pass(case: Casefile) -> Finding:
    """Three in four tests pass in the JUnit file that the instructor supplied.

    Undetermined without one, or if tests that never ran could decide it.
    """
    return _share_passes(case, 3 / 4)


@probe("general.failed_test_run", "A test run with failures was supplied", "Mend what the failing tests show.")
def failed_test_run(case: Casefile) -> Finding:
    """The instructor supplied a JUnit file, and a test in it fails. False without one, so a statute can rest on it."""
    if case.submission.test_results is None:
        return Finding(False, f"No test results were supplied. {_NOT_RUN}")
    run = _Run.of(case.submission.test_results)
    return run.finding(bool(run.failures))


JUNIT_PROBES = (tests_pass, most_tests_pass, failed_test_run)
