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


def _result(case: ElementTree.Element) -> JUnitCase:
    name = mask(".".join(filter(None, (case.get("classname"), case.get("name")))))[0]
    for fault in case:
        if fault.tag in ("failure", "error"):
            message = mask(fault.get("message") or fault.text or "")[0]
            return JUnitCase(name=name, passed=False, message=shorten(message, 300))
    return JUnitCase(name=name, passed=None if case.find("skipped") is not None else True)
