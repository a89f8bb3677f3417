"""What the probes of the chief justice share."""

from collections.abc import Callable, Iterator

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Guard
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.findings import hides_role
from courtroom.assignments.auditor.code.scoring import ConditionalScore, Scoring
from courtroom.assignments.auditor.code.state import state_class
from courtroom.detectives.code_findings import no
from courtroom.detectives.probe import GUESS, LIKELY, Finding

NO_JUSTICE = "The program has no chief justice: nothing that it runs turns opinions into final scores."
hides_justice = hides_role("justice")


@shared
def scorings(case: Casefile) -> list[Scoring]:
    """The code that settles scores: in the chief justice's nodes, or in a script once the graph has run."""
    system, state = auditor(case), state_class(case)
    fields = state.fields if state and not system.outside else None
    return [Scoring(run, fields) for run in system.runs("justice")]


def justice_site(case: Casefile) -> Site | None:
    return next((node.site for node in auditor(case).nodes("justice")), None)


def lacking(case: Casefile, rationale: str, confidence: float = LIKELY) -> Finding:
    if not scorings(case):
        return no(NO_JUSTICE, confidence=LIKELY)
    # Scores that go in and are not seen to come out may have gone a way that could not be followed.
    is_lost = any(one.run.score_reads for one in scorings(case)) and not any(one.finals for one in scorings(case))
    return no(rationale, justice_site(case), GUESS if is_lost else confidence)


def rulings_on(
    case: Casefile, rests_on: Callable[[Scoring, Guard], object]
) -> Iterator[tuple[Scoring, ConditionalScore, Guard]]:
    """Each score that is set because of such a condition, and not merely after an earlier one has let it pass."""
    for scoring in scorings(case):
        for ruling in scoring.rulings:
            for guard in ruling.guards:
                is_cause = not guard.implied or guard.invocation is ruling.guards[0].invocation
                if is_cause and rests_on(scoring, guard):
                    yield scoring, ruling, guard
