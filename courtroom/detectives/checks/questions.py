"""`question`: a model's yes or no, which stands only on what code can verify."""

import re

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.checks.globs import is_in_scope
from courtroom.detectives.probe import Finding
from courtroom.detectives.reading.calls import put_to_model
from courtroom.detectives.reading.facts import settled
from courtroom.detectives.reading.quotations import Quotation
from courtroom.detectives.reading.topics import FactTopic
from courtroom.records.locations import parse_location
from courtroom.records.rubric import Check
from courtroom.text import listed

_ABOUT_WORDING = re.compile(r"comment|docstring|document|javadoc", re.IGNORECASE)


def answer(case: Casefile, check: Check, in_report: bool) -> Finding:
    """A hearing gives its probes no model, and puts all its questions in one reading afterwards."""
    if case.ask is None:
        return Finding(None, "This question needs a model, and the rule bench has none.")
    topic = topic_of(check, in_report)
    return settled(case, topic, put_to_model(case, [topic])[topic])


def topic_of(check: Check, in_report: bool) -> FactTopic:
    question = " Or: ".join(check.values) or check.goal

    def counts(quotation: Quotation) -> bool:
        place = parse_location(quotation.excerpt.location)
        if in_report or place.kind == "report":
            return in_report and place.kind == "report"
        is_inert = quotation.is_comment and not _ABOUT_WORDING.search(question)
        return is_in_scope(place.path, check.path_globs) and not is_inert

    scope = "the report" if in_report else listed(check.path_globs)
    return FactTopic(f"{question} Answer from {scope} alone." if scope else question, counts, check.expect)
