"""The parts of Canvas's replies that we use, under Canvas's own names."""

from datetime import datetime

from pydantic import BaseModel


class Named(BaseModel):
    """A course, a group, or an assignment in a list."""

    id: int
    name: str = ""  # A course that is closed to us has none.


class Rating(BaseModel):
    id: str
    points: float


class RubricRow(BaseModel):
    id: str
    description: str
    points: float
    ratings: list[Rating] = []
    ignore_for_scoring: bool | None = None


class Assignment(Named):
    points_possible: float | None = None
    grading_type: str = "points"
    published: bool = True
    moderated_grading: bool = False
    post_manually: bool = False
    group_category_id: int | None = None
    grade_group_students_individually: bool | None = None
    use_rubric_for_grading: bool | None = None
    rubric: list[RubricRow] | None = None


class User(Named):
    sis_user_id: str | None = None  # These three are left out for a teacher who may not see them.
    login_id: str | None = None
    email: str | None = None

    @property
    def stand_in_id(self) -> str:
        """For a roster, where the school's own id is not to be had."""
        return f"canvas-{self.id}"


class File(BaseModel):
    id: int
    display_name: str
    url: str = ""
    size: int | None = None


class Attempt(BaseModel):
    attempt: int | None = None
    submitted_at: datetime | None = None
    submission_type: str | None = None
    url: str | None = None
    body: str | None = None
    attachments: list[File] = []


class Comment(BaseModel):
    author_id: int | None = None
    comment: str | None = None


class Assessed(BaseModel):
    points: float | None = None
    comments: str | None = None


class Submission(Attempt):
    user_id: int
    cached_due_date: datetime | None = None  # This student's own, after every override.
    entered_score: float | None = None  # Before Canvas's own late policy.
    entered_grade: str | None = None
    excused: bool | None = None
    late: bool = False
    submission_history: list[Attempt] = []
    submission_comments: list[Comment] = []
    rubric_assessment: dict[str, Assessed] | None = None


class Job(BaseModel):
    """Canvas calls it a Progress."""

    id: int
    workflow_state: str
    message: str | None = None
