"""Test results that the instructor supplies, as JUnit XML."""

from xml.etree import ElementTree

from courtroom.errors import CourtroomError
from courtroom.intake.secrets import mask
from courtroom.request import Attachment
from courtroom.submission import JUnitCase
from courtroom.text import shorten


def read_junit(file: Attachment) -> tuple[JUnitCase, ...]:
    try:
        root = ElementTree.fromstring(file.data)  # Expat fetches no entity, and bounds their expansion.
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise CourtroomError(f"{file.name}: this is not JUnit XML ({error}).") from error
    if root.tag not in ("testsuites", "testsuite"):
        raise CourtroomError(f"{file.name}: this is not JUnit XML: it has no testsuite.")
    return tuple(map(_result, root.iter("testcase")))


def masked_junit(file: Attachment) -> Attachment:
    """As it may be stored: the results alone, without the logs and settings that test runners put beside them."""
    suite = ElementTree.Element("testsuite")
    for result in read_junit(file):
        case = ElementTree.SubElement(suite, "testcase", name=result.name)
        if not result.passed:
            ElementTree.SubElement(case, "skipped" if result.passed is None else "failure", message=result.message)
    return Attachment(name=file.name, data=ElementTree.tostring(suite))


def _result(case: ElementTree.Element) -> JUnitCase:
    name = mask(".".join(filter(None, (case.get("classname"), case.get("name")))))[0]
    for fault in case:
        if fault.tag in ("failure", "error"):
            message = mask(fault.get("message") or fault.text or "")[0]
            return JUnitCase(name=name, passed=False, message=shorten(message, 300))
    return JUnitCase(name=name, passed=None if case.find("skipped") is not None else True)
