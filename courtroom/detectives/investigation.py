"""Running probes, so that one that fails costs only its own fact."""

import logging
from collections.abc import Iterable, Iterator

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program import unparsed_files
from courtroom.detectives.facts import CHALLENGES, probes_for
from courtroom.detectives.general.testing import JUNIT_PROBES, tests_pass
from courtroom.detectives.passages import passages_for
from courtroom.detectives.probe import Finding, Probe
from courtroom.errors import CourtroomError, Stopped
from courtroom.records.caveat import Caveat
from courtroom.records.rubric import Rubric
from courtroom.records.submission import Submission
from courtroom.records.verdict import Detective, Evidence

_log = logging.getLogger(__name__)
_FILES_NAMED = 20


def investigate(case: Casefile, probes: Iterable[Probe]) -> list[Evidence]:
    return [evidence_of(case, probe) for probe in probes]


def evidence_of(case: Casefile, probe: Probe) -> Evidence:
    """A fact about something that was not handed in is undetermined, never absent."""
    if probe.evidence_class != "INTEGRITY" and (why := missing_artefact(probe.detective, case.submission)):
        return probe.evidence(Finding(None, why))
    finding = _finding(case, probe)
    if case.submission.unseen and _rests_on_all_the_code(probe, finding):
        finding = Finding(None, case.submission.unseen)
    fact = probe.evidence(finding)
    return fact.model_copy(update={"caveats": tuple(_caveats(case, fact))})


def _caveats(case: Casefile, fact: Evidence) -> Iterator[Caveat]:
    for challenge in CHALLENGES:
        try:
            remark = challenge.look(case, fact) if challenge.bears_on(fact) else None
        except Exception:
            _log.debug("A challenge to %s failed", fact.evidence_id, exc_info=True)
            continue
        if remark:
            yield Caveat(kind=challenge.kind, text=remark.located, location=remark.location)


def _rests_on_all_the_code(probe: Probe, finding: Finding) -> bool:
    if probe.evidence_class in ("HISTORY", "CLAIM"):
        return True
    is_of_code = probe.evidence_class in ("CODE", "SAFE_TOOLING") and probe not in JUNIT_PROBES
    return is_of_code and finding.found is False


def missing_artefact(detective: Detective, submission: Submission) -> str:
    """Why this detective has nothing to read. Empty if it has."""
    if detective == "repo_investigator" and not submission.sizes:
        return "The submission has no files."
    if detective in ("doc_analyst", "vision_inspector") and submission.report is None:
        return "There is no readable report."
    return ""


def aggregate(case: Casefile, rubric: Rubric, gathered: Iterable[Evidence]) -> tuple[list[Evidence], list[str]]:
    """The facts that need both sides, those of a skipped detective, passages, and notices for the instructor."""
    known = {item.evidence_id for item in gathered}
    added = investigate(case, (probe for probe in probes_for(rubric) if probe.id not in known))
    added += [
        item
        for criterion in rubric.dimensions
        if not criterion.checks
        for item in passages_for(case, criterion, rubric)
    ]
    notices = _unread_notices(case)
    if case.submission.test_results is not None and known.isdisjoint(probe.id for probe in JUNIT_PROBES):
        results = evidence_of(case, tests_pass)
        added.append(results)
        notices.append(f"{results.rationale} The rubric has no check on test results, so they change no score.")
    return added, notices


def _unread_notices(case: Casefile) -> list[str]:
    try:
        unread = unparsed_files(case) | case.submission.unread
    except Exception:
        _log.debug("The program model failed", exc_info=True)
        return ["The code could not be analysed, so the facts that rest on it are undetermined."]
    notices = [f"{path} could not be read: {why.removesuffix('.')}." for path, why in sorted(unread.items())]
    if (more := len(notices) - _FILES_NAMED) > 0:
        return [*notices[:_FILES_NAMED], f"Further files that could not be read: {more:,}."]
    return notices


def _finding(case: Casefile, probe: Probe) -> Finding:
    try:
        return probe.find(case)
    except (CourtroomError, Stopped):
        raise
    except Exception as error:
        _log.debug("The probe %s failed", probe.id, exc_info=True)
        return Finding(None, f"Courtroom failed while checking this ({type(error).__name__}).")
