"""Running probes, so that one that fails costs only its own fact."""

import logging
from collections.abc import Iterable

from courtroom.detectives.probe import Casefile, Finding, Probe
from courtroom.detectives.program import unparsed_files
from courtroom.errors import CourtroomError, Stopped
from courtroom.record import Evidence

_log = logging.getLogger(__name__)
_FILES_NAMED = 20


def investigate(case: Casefile, probes: Iterable[Probe]) -> list[Evidence]:
    return [probe.evidence(_finding(case, probe)) for probe in probes]


def undetermined(probes: Iterable[Probe], why: str) -> list[Evidence]:
    return [probe.evidence(Finding(None, why)) for probe in probes]


def unread_notices(case: Casefile) -> list[str]:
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
