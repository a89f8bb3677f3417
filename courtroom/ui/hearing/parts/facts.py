"""Evidence as a reader needs it: what was found, and whether that is good for the work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from courtroom.justice.wording import FINDINGS, quoted
from courtroom.records.locations import Location, link, parse_location
from courtroom.records.rubric import Check, Dimension
from courtroom.records.verdict import CONFIDENT, Evidence, Filing
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts.excerpts import SourceLine, code_lines

Bearing = Literal["unmet", "open", "met", "aside"]  # aside: the judges see it, and it is not counted.


@dataclass(frozen=True)
class Fact:
    evidence: Evidence
    filing: Filing
    bearing: Bearing
    remark: str = ""  # Why the bearing is not what the finding alone suggests.

    @property
    def finding(self) -> str:
        return FINDINGS[self.evidence.found].capitalize()

    @property
    def unsure(self) -> bool:
        return self.evidence.found is not None and self.evidence.confidence < CONFIDENT

    @property
    def place(self) -> Location:
        return parse_location(self.evidence.location)

    @property
    def url(self) -> str | None:
        return link(self.filing, self.evidence.location)

    @property
    def code(self) -> tuple[SourceLine, ...]:
        """Empty unless the excerpt is from a file."""
        item = self.evidence
        is_code = self.place.kind == "file" and item.content.strip()
        return code_lines(item.content, item.location, item.first_line) if is_code else ()


def facts_of(view: HearingView, criterion_id: str) -> list[Fact]:
    criterion = view.rubric.dimension(criterion_id)
    return _weighed(view, criterion.evidence_among(view.evidence), [criterion])


def worst_first(facts: Iterable[Fact]) -> list[Fact]:
    """Unmet, undetermined, met, and then what is not counted. Security findings lead."""

    def rank(fact: Fact) -> tuple[int, bool]:
        is_alarm = fact.evidence.evidence_class == "SAFE_TOOLING" and fact.evidence.found
        return get_args(Bearing).index(fact.bearing), not is_alarm

    return sorted(facts, key=rank)


def all_facts(view: HearingView) -> list[Fact]:
    return _weighed(view, view.evidence, view.rubric.dimensions)


def _weighing(criterion: Dimension) -> tuple[Check, ...]:
    """The checks that count, with the alternatives that they count through."""
    ids = {check.id for check in criterion.counted_checks}
    for check in reversed(criterion.checks):
        ids.update(check.any_of if check.id in ids else ())
    return tuple(check for check in criterion.checks if check.id in ids)


def _weighed(view: HearingView, evidence: tuple[Evidence, ...], criteria: Sequence[Dimension]) -> list[Fact]:
    counted = {check.id: check for criterion in criteria for check in _weighing(criterion)}
    needed = {check.id for criterion in criteria for check in criterion.counted_checks}
    by_id = {item.evidence_id: item for item in (*view.evidence, *evidence)}
    ways_to = {way: item for item in evidence for way in item.follows_from if way not in needed}
    found = {key: item.found for key, item in by_id.items()}

    def weigh(item: Evidence) -> Fact:
        check = counted.get(item.evidence_id)
        if item.evidence_class == "READING":
            return Fact(item, view.filing, "open" if item.found is None else "met" if item.found else "unmet")
        if check is None:
            alarming = item.found and item.evidence_class in ("SAFE_TOOLING", "INTEGRITY")
            return Fact(item, view.filing, "unmet" if alarming else "open" if item.found is None else "aside")
        met = check.met(found)
        bearing: Bearing = "open" if met is None else "met" if met else "unmet"
        if end := ways_to.get(item.evidence_id):
            if end.found and not met:
                return Fact(item, view.filing, "aside", f"Not needed: {quoted(end.goal)} is met in another way.")
            if check.expect and not check.requires:
                return Fact(item, view.filing, bearing, f"It is one way to meet {quoted(end.goal)}.")
        if item.found is check.expect and not met and check.requires in by_id:
            return Fact(item, view.filing, bearing, f"It counts only with {quoted(by_id[check.requires].goal)}.")
        remarks = {True: "The rubric wants this absent.", False: "Good: the rubric wants this absent.", None: ""}
        return Fact(item, view.filing, bearing, "" if check.expect else remarks[item.found])

    return list(map(weigh, evidence))
