"""A student's feedback in a few lines of plain text, for the comment box of a course system."""

from courtroom.export.phrases import headline, score_phrase
from courtroom.export.standing import standing_phrase
from courtroom.justice.corrections import is_of_other_work, pins_on
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Verdict
from courtroom.store.classes import Student

_REPAIRS = 5


def brief_feedback(student: Student, verdict: Verdict) -> list[str]:
    """Like the feedback file, it has no ruling, no flags and none of the instructor's reasons."""
    lines = [f"{verdict.rubric_name}: {headline(verdict)}"]
    lines += filter(None, [standing_phrase(student)])
    lines += [*verdict.comment.splitlines(), ""]
    for result in verdict.criteria:
        label = f" ({result.label})" * bool(result.label)
        lines.append(f"{result.name}: {score_phrase(result)}{label}{', a bonus' * result.bonus}")
        lines += result.comment.splitlines()
        for pin in pins_on(verdict.corrections, result.criterion_id):
            earlier = ", of an earlier hand-in" * is_of_other_work(pin, verdict.submission.hand_in)
            lines.append(f"On {parse_location(pin.location).label}{earlier}: {pin.reason}")
    if verdict.remediation:
        lines += ["", "What to fix first:"]
    for remedy in verdict.remediation[:_REPAIRS]:
        lines.append(f"• {remedy.action}" + f" ({remedy.location})" * bool(remedy.location))
    return lines
