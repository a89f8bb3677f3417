"""Which criteria rest on a guess about which work to grade."""

from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import sentence
from courtroom.records.verdict import EvidenceClass, Filing

# The work that each kind of fact is read from. A passage is from whatever its criterion grades.
_READ_FROM: dict[EvidenceClass, tuple[str, ...]] = {
    "CODE": ("code",),
    "SAFE_TOOLING": ("code",),
    "HISTORY": ("history", "code"),  # It is the history of the code that was chosen.
    "REPORT": ("report",),
    "DIAGRAM": ("report",),
    "CLAIM": ("report", "code"),
}


def guesses_behind(inputs: CriterionInputs, filing: Filing) -> tuple[str, ...]:
    """The reason for each guess about work that this criterion grades, or that one of its facts is read from."""
    work = {"report" if inputs.dimension.needs_report else "code"}
    for item in inputs.evidence.values():
        work.update(_READ_FROM.get(item.evidence_class, ()))
    return tuple(dict.fromkeys(sentence(guess.reason) for guess in filing.guesses if guess.about in work))
