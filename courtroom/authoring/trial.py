"""Trying a check on stored work: who matches, and where."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import get_args

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.program import UseKind, uses
from courtroom.authoring.stored_work import casefile_of
from courtroom.detectives.checks import COUNTING, probe_of
from courtroom.detectives.checks.dependencies import declared
from courtroom.detectives.checks.search import MOST_QUOTED
from courtroom.detectives.facts import BUILT_IN
from courtroom.detectives.investigation import evidence_of
from courtroom.records.question import Ask
from courtroom.records.rubric import Check, Dimension, Target
from courtroom.records.verdict import Evidence
from courtroom.store import Store

SUGGESTIONS = 8


@dataclass(frozen=True)
class Trial:
    evidence: Evidence
    matches: tuple[Excerpt, ...] = ()  # The first few, of a check that counts them.
    count: int | None = None


def try_check(store: Store, hearing_id: str, check: Check, target: Target, ask: Ask | None = None) -> Trial:
    """`check` must be valid. Only a question needs `ask`."""
    case = replace(casefile_of(store, hearing_id), ask=ask)
    criterion = Dimension(id="trial", name="Trial", target_artifact=target)
    evidence = evidence_of(case, probe_of(check, criterion) if check.probe else BUILT_IN[check.id])
    if check.probe is None or check.probe not in COUNTING or evidence.found is None:
        return Trial(evidence)
    search = COUNTING[check.probe].search(case, check)
    return Trial(evidence, tuple(search.matches[:MOST_QUOTED]), search.count)


def names_in_use(store: Store, hearing_ids: Sequence[str], probe: str, values: Sequence[str] = ()) -> list[str]:
    """What a check could look for: the names in these submissions that are most like `values`, or else commonest."""
    names = Counter(name for one in hearing_ids for name in _names(casefile_of(store, one), probe))
    commonest = [name for name, _ in names.most_common()]
    if not values:
        return commonest[:SUGGESTIONS]
    same_ending = [
        name for name in commonest if any(name.endswith(value[value.rfind(".") :]) for value in values if "." in value)
    ]
    alike = [name for value in values for name in get_close_matches(value, commonest, n=3)]
    return [name for name in dict.fromkeys(same_ending + alike) if name not in values][:SUGGESTIONS]


def _names(case: Casefile, probe: str) -> list[str]:
    """Each once, and only those of libraries."""
    if probe == "dependency":
        return sorted({package.name.lower() for package in declared(case).packages})
    kind = next((kind for kind in get_args(UseKind) if kind == probe), None)
    found = (
        {use.name.partition(".")[0] if kind == "import" else use.name for use in uses(case, kind, "*")}
        if kind
        else set()
    )
    own = {name.removesuffix(".py") for path in case.submission.texts for name in path.split("/")}
    return sorted(name for name in found if name.partition(".")[0] not in own and (kind == "import" or "." in name))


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
