"""From a file to a rubric with checks, and what the instructor should know about them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event

from courtroom.authoring.drafting.checks import Request, propose_checks
from courtroom.authoring.drafting.drafter import Drafter
from courtroom.authoring.drafting.proposals import applied
from courtroom.authoring.drafting.starting_point import starting_point
from courtroom.errors import CourtroomError
from courtroom.records.rubric import Rubric, rubric_from
from courtroom.records.verdict import BenchChoice, Usage
from courtroom.text import counted


@dataclass(frozen=True)
class Draft:
    rubric: Rubric
    notes: list[str]
    usage: Usage

    @property
    def summary(self) -> str:
        criteria = self.rubric.dimensions
        checked = sum(bool(criterion.checks) for criterion in criteria)
        return f"There are checks for {checked} of {counted(len(criteria), 'criterion', 'criteria')}."


def draft_rubric(choice: BenchChoice, name: str, data: bytes, stop: Event, tell: Callable[[str], None]) -> Draft:
    """`tell` hears of each step. Criteria that have checks, or that the instructor scores, stay as they are."""
    drafter = Drafter(choice, stop)
    document, notes = starting_point(drafter, name, data, tell)
    criteria = document["dimensions"]
    bare = [criterion for criterion in criteria if not (criterion.get("checks") or criterion.get("manual"))]
    if not bare:
        notes.append("Every criterion already has checks, or is yours to score, so nothing was drafted.")
    requests = propose_checks(drafter, bare, document.get("brief", ""), tell)
    if requests and all(request.faults for request in requests):
        raise CourtroomError(f"No checks could be drafted. {requests[0].faults[0]} Try a more capable model.")
    for request in requests:
        if request.proposal and not request.faults:
            request.criterion.update(applied(request.proposal, request.criterion))
        notes += (f"{request.criterion['name']}: {remark}" for remark in _remarks(request))
    return Draft(rubric_from(document, name), notes, drafter.usage)


def _remarks(request: Request) -> Iterator[str]:
    criterion = request.criterion
    if request.faults or request.proposal is None:
        yield f"has no checks, as the model gave no valid ones. {request.faults[0]}"
        return
    why = request.proposal.blind_spot
    left_open = [level["points"] for level in criterion.get("scale", ())[1:] if not level.get("needs")]
    if not criterion.get("checks"):
        yield f"is a matter of judgement, for you or a model bench. {why}".strip()
    elif left_open:
        points = " or ".join(f"{number:g}" for number in left_open)
        yield f"the level worth {points} is a matter of judgement, which the rule bench never gives. {why}".strip()
    elif why:
        yield why
