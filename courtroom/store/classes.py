"""A class, its terms, and its students and teams, as the store gives them."""

from datetime import datetime
from decimal import Decimal
from typing import Literal

from courtroom.records.arithmetic import exact
from courtroom.records.frozen import Frozen
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store.late_work import better_version
from courtroom.store.summaries import Hearing, Scorecard

StudentState = Literal["waiting", "running", "failed", "done"]


class Origin(Frozen):
    """What the command was given, by which it knows the class again."""

    roster: str
    out: str
    rubric_digest: str


class LatePolicy(Frozen):
    percent: float  # Of full marks, for each day begun.
    days: int


class Terms(Frozen):
    """What holds for every student of a class."""

    name: str
    bench: BenchChoice
    deadline: datetime | None = None
    late: LatePolicy | None = None
    starter: str | None = None
    origin: Origin | None = None  # None for a class made on the dashboard.


class Docket(Frozen):
    id: str
    opened_at: datetime
    terms: Terms
    size: int
    running_since: datetime | None
    pausing: bool

    @property
    def running(self) -> bool:
        return self.running_since is not None


class BeforeRegrade(Frozen):
    terms: Terms
    rubric: Rubric
    hearings: dict[str, str]  # For each hearing that the regrade opened, the one that counted until then.


class Entry(Frozen):
    """A row of a roster. In the store, its links hold no credentials."""

    student: str
    repo: str = ""
    id: str = ""
    email: str = ""
    commit: str = ""
    report: str = ""
    team: str = ""
    deadline: str = ""  # Their own. In the store it is in ISO form, with its time zone.
    junit: str = ""


class Adjustment(Frozen):
    """What one member gets beyond the team's grade."""

    team_key: str  # It does not follow the student to another team.
    share: float  # Of full marks. It may be negative.
    reason: str
    by: str = ""
    at: datetime


class Student(Frozen):
    """A student, or a team, which is kept in the same way and has `member_keys`."""

    id: str  # Ours, and random. The roster's is `entry.id`.
    position: int | None  # On the roster, from 0. None once taken off it.
    entry: Entry
    stamp: str = ""  # A digest of the report that was given, to notice a new one under the same name.
    report_name: str = ""  # Of that report. The file is kept, whatever becomes of the link and the hearings.
    problem: str = ""  # What is wrong with the row: why it has no hearing, or why its hearing has no report.
    junit_name: str = ""  # Of the test results, which are kept as the report is.
    member_keys: tuple[str, ...] = ()
    team_key: str | None = None
    joined: str = ""  # A team that was made on the page. It outlasts a roster that names none.
    extension: datetime | None = None  # Set on the page. It outlasts a roster that says nothing new of the deadline.
    adjustment: Adjustment | None = None
    on_time: Hearing | None = None  # Of the work at the deadline, or of the only work.
    late: Hearing | None = None  # Of the newest work that the late policy allows.
    late_policy: LatePolicy | None = None

    @property
    def is_team(self) -> bool:
        return bool(self.member_keys)

    @property
    def title(self) -> str:
        """Whose hand-in it is."""
        return self.entry.team if self.team_key else self.name

    @property
    def own_deadline(self) -> datetime | None:
        return self.extension or (datetime.fromisoformat(self.entry.deadline) if self.entry.deadline else None)

    @property
    def hearings(self) -> list[Hearing]:
        return [hearing for hearing in (self.on_time, self.late) if hearing]

    @property
    def hearing(self) -> Hearing | None:
        """The one that gives the grade."""
        return better_version(self.on_time, self.late, self._daily_share)

    @property
    def days_late(self) -> int:
        return self.hearing.days_late if self.hearing else 0

    @property
    def late_cost(self) -> Decimal:
        """As a share of full marks."""
        return self.days_late * self._daily_share

    @property
    def adjusted_by(self) -> Decimal:
        holds = self.adjustment and self.adjustment.team_key == self.team_key
        return exact(self.adjustment.share) if self.adjustment and holds else Decimal(0)

    @property
    def share(self) -> Decimal | None:
        """Of full marks, as a gradebook gets it. None while anything is unscored."""
        return self.share_from(Decimal(0))

    def share_from(self, floor: Decimal) -> Decimal | None:
        """Where the lowest score earns the share `floor`."""
        if self.scorecard is None or self.scorecard.share_earned is None:
            return None
        earned = floor + (1 - floor) * exact(self.scorecard.share_earned)
        after_penalty = max(earned - self.late_cost, Decimal(0))
        return min(max(after_penalty + self.adjusted_by, Decimal(0)), Decimal(1))

    @property
    def _daily_share(self) -> Decimal:
        return exact(self.late_policy.percent) / 100 if self.late_policy else Decimal(0)

    @property
    def name(self) -> str:
        return self.entry.student

    @property
    def scorecard(self) -> Scorecard | None:
        return self.hearing.scorecard if self.hearing else None

    @property
    def state(self) -> StudentState:
        if self.hearing is None or self.hearing.status == "failed":
            return "failed"
        return "waiting" if self.hearing.status == "stopped" else self.hearing.status

    @property
    def cause(self) -> str:
        """Why it has no verdict, or no report."""
        if self.hearing is None:
            return self.problem or "Its hearing was deleted. Give the roster again to grade it afresh."
        return self.hearing.error or self.problem or (self.hearing.filing.report_problem if self.hearing.filing else "")


class Place(Frozen):
    """Where a student stands in a class."""

    docket: Docket
    counting: str | None  # The hearing that gives their grade. None if it was deleted, or they left the roster.
