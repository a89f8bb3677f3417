"""Trying a check on stored work: who matches, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from courtroom.authoring.stored_work import casefile_of, evidence_of
from courtroom.detectives.catalog import BUILT_IN
from courtroom.detectives.checks import COUNTING, probe_of
from courtroom.detectives.probe import Excerpt
from courtroom.question import Ask
from courtroom.record import Evidence
from courtroom.rubric import Check, Dimension, Target
from courtroom.store import Store

MATCHES_KEPT = 20


@dataclass(frozen=True)
class Trial:
    evidence: Evidence
    matches: tuple[Excerpt, ...] = ()  # The first few, of a check that counts them.


def try_check(store: Store, hearing_id: str, check: Check, target: Target, ask: Ask | None = None) -> Trial:
    """`check` must be valid. Only a question needs `ask`."""
    case = replace(casefile_of(store, hearing_id), ask=ask)
    criterion = Dimension(id="trial", name="Trial", target_artifact=target)
    evidence = evidence_of(case, probe_of(check, criterion) if check.probe else BUILT_IN[check.id])
    if check.probe is None or check.probe not in COUNTING or evidence.found is None:
        return Trial(evidence)
    return Trial(evidence, tuple(COUNTING[check.probe].search(case, check).matches[:MATCHES_KEPT]))


def warning_about(trials: Sequence[Trial]) -> str:
    """Why the check may not be the one that the instructor meant. Empty if it tells submissions apart."""
    answers = {trial.evidence.found for trial in trials}
    if answers == {None}:
        return "It is undetermined for everyone, so it would not count."
    if trials and True not in answers:
        return "No one matches. If someone should, check the spelling and where it looks."
    if len(trials) > 1 and answers == {True}:
        return "Everyone matches, so it does not tell these submissions apart. It may be too loose."
    return ""
