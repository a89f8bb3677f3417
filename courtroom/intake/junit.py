"""Test results that the instructor supplies, as JUnit XML."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from courtroom.errors import CourtroomError
from courtroom.intake.secrets import mask
from courtroom.records.request import Attachment
from courtroom.records.submission import JUnitCase
from courtroom.text import shorten

# Runners give an outcome as a child element, as a `status` or `result`, or as an attribute that is "true".
_PASSED = {"run", "completed", "pass", "passed", "success", "successful", "ok", "flaky"}
_FAILED = {"failure", "error", "fail", "failed", "errored", "broken", "timeout", "timedout", "crashed"}
_SKIPPED = {"skipped", "skip", "ignored", "pending", "todo", "xfail"}
_NOT_RUN = {"notrun", "disabled", "suppressed", "untested", "incomplete", "aborted", "cancelled", "interrupted"}
_BROKEN_OFF = JUnitCase(name="", passed=None, gap="rest of the run")


def read_junit(file: Attachment) -> tuple[JUnitCase, ...]:
    try:
        root = ElementTree.fromstring(file.data)  # Expat fetches no entity, and bounds their expansion.
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise CourtroomError(f"{file.name}: this is not JUnit XML ({error}).") from error
    if root.tag not in ("testsuites", "testsuite"):
        raise CourtroomError(f"{file.name}: this is not JUnit XML: it has no testsuite.")
    results = [_result(case) for case in root.iter("testcase")]
    suites = [*root.iter("testsuites"), *root.iter("testsuite")]
    results += [_failure(suite) for suite in suites if _fault(suite) is not None]  # It failed to load or to set up.
    if any(map(_counts_faults, suites)) and not any(result.passed is False for result in results):
        results.append(_BROKEN_OFF)  # What went wrong is in the totals alone, so tests are missing from the list.
    return tuple(results)


def masked_junit(file: Attachment) -> Attachment:
    """As it may be stored: the results alone, without the logs and settings that test runners put beside them."""
    suite = Element("testsuite")
    for result in read_junit(file):
        case = ElementTree.SubElement(suite, "testcase", name=result.name)
        if result.gap:
            case.set("status", "notrun")
        elif not result.passed:
            ElementTree.SubElement(case, "skipped" if result.passed is None else "failure", message=result.message)
    return Attachment(name=file.name, data=ElementTree.tostring(suite))


def _result(case: Element) -> JUnitCase:
    name = _name(case)
    stated = {re.sub(r"[^a-z]", "", case.get(key, "").lower()) for key in ("status", "result")} - {""}
    marks = stated | {child.tag for child in case} | {key for key, value in case.items() if value.lower() == "true"}
    if marks & _FAILED:
        return _failure(case)
    if not name:  # pytest leaves a nameless case for the test that it was stopped in.
        return _BROKEN_OFF
    if marks & _NOT_RUN or stated - _PASSED - _SKIPPED:  # An outcome that we do not know is no pass.
        return JUnitCase(name=name, passed=None, gap="this test")
    return JUnitCase(name=name, passed=None if marks & _SKIPPED else True)


def _name(element: Element) -> str:
    return mask(".".join(filter(None, (element.get("classname"), element.get("name")))))[0]


def _fault(element: Element) -> Element | None:
    return next((child for child in element if child.tag in _FAILED), None)


def _failure(element: Element) -> JUnitCase:
    fault = _fault(element)
    message = "" if fault is None else fault.get("message") or fault.text or ""
    return JUnitCase(name=_name(element), passed=False, message=shorten(mask(message)[0], 300))


def _counts_faults(suite: Element) -> bool:
    return any(re.fullmatch(r"0*[1-9]\d*", suite.get(key, "")) for key in ("failures", "errors"))
