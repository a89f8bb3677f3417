"""How far a hearing has come, and how long it has left."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from courtroom.store.summaries import Stage
from courtroom.text import counted
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts.wording import duration
from courtroom.ui.shell import background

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


def milestones(view: HearingView, now: datetime) -> list[Milestone]:
    finished = view.hearing.status == "done" and not view.running
    reached = len(_TITLES) if finished else list(_TITLES).index(view.hearing.stage)
    steps = []
    for position, (stage, title) in enumerate(_TITLES.items()):
        if position < reached:
            steps.append(Milestone(title, "done", _outcome(view, stage), 1))
        elif position > reached:
            steps.append(Milestone(title, "ahead", "", 0))
        elif stage == "judging" and not view.verdict:
            detail = " · ".join(filter(None, (_outcome(view, stage), _time_left(view, now))))
            share = len(view.votes) / max(len(view.slots), 1)
            steps.append(Milestone(title, "active" if view.running else "halted", detail, share))
        else:
            steps.append(Milestone(title, "active" if view.running else "halted", "", 0))
    return steps


def seconds_left(elapsed: float, cast: int, remaining: int) -> float | None:
    return elapsed / cast * remaining if cast >= _VOTES_FOR_A_PACE else None


def _time_left(view: HearingView, now: datetime) -> str:
    cast = len(view.votes) - background.votes_at_start(view.id)
    elapsed = (now - view.hearing.stage_since).total_seconds()
    seconds = seconds_left(elapsed, cast, len(view.slots) - len(view.votes))
    return f"about {duration(seconds)} left" if seconds and view.running else ""


def _outcome(view: HearingView, stage: Stage) -> str:
    match stage:
        case "reading":
            return "Code, with no report" if view.filing.report_problem else "Code and report"
        case "investigating":
            return counted(len(view.evidence), "fact")
        case "judging":
            return f"{len(view.votes)} of {counted(len(view.slots), 'opinion')}"
        case "ruling":
            return "Handed down"
