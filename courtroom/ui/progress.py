"""How far a hearing has come, and how long it has left."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from courtroom.store.records import Stage
from courtroom.text import counted
from courtroom.ui import background
from courtroom.ui.dossier import Dossier
from courtroom.ui.wording import duration

_TITLES: dict[Stage, str] = {
    "reading": "Reading the work",
    "investigating": "Gathering evidence",
    "judging": "Hearing the judges",
    "ruling": "The ruling",
}
_VOTES_FOR_A_PACE = 3  # One criterion: its first judge is slower than the other two.


@dataclass(frozen=True)
class Milestone:
    title: str
    state: Literal["done", "active", "halted", "ahead"]
    detail: str
    share: float


def milestones(dossier: Dossier, now: datetime) -> list[Milestone]:
    finished = dossier.hearing.status == "done" and not dossier.running
    reached = len(_TITLES) if finished else list(_TITLES).index(dossier.hearing.stage)
    steps = []
    for position, (stage, title) in enumerate(_TITLES.items()):
        if position < reached:
            steps.append(Milestone(title, "done", _outcome(dossier, stage), 1))
        elif position > reached:
            steps.append(Milestone(title, "ahead", "", 0))
        elif stage == "judging" and not dossier.audit:
            detail = " · ".join(filter(None, (_outcome(dossier, stage), _time_left(dossier, now))))
            share = len(dossier.votes) / max(len(dossier.seats), 1)
            steps.append(Milestone(title, "active" if dossier.running else "halted", detail, share))
        else:
            steps.append(Milestone(title, "active" if dossier.running else "halted", "", 0))
    return steps


def seconds_left(elapsed: float, cast: int, remaining: int) -> float | None:
    return elapsed / cast * remaining if cast >= _VOTES_FOR_A_PACE else None


def _time_left(dossier: Dossier, now: datetime) -> str:
    cast = len(dossier.votes) - background.votes_at_start(dossier.id)
    elapsed = (now - dossier.hearing.stage_since).total_seconds()
    seconds = seconds_left(elapsed, cast, len(dossier.seats) - len(dossier.votes))
    return f"about {duration(seconds)} left" if seconds and dossier.running else ""


def _outcome(dossier: Dossier, stage: Stage) -> str:
    match stage:
        case "reading":
            return "Code, with no report" if dossier.filing.report_problem else "Code and report"
        case "investigating":
            return counted(len(dossier.evidence), "fact")
        case "judging":
            return f"{len(dossier.votes)} of {counted(len(dossier.seats), 'opinion')}"
        case "ruling":
            return "Handed down"
