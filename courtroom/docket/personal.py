"""What the instructor sets on the page, beside the roster: deadlines, teams and adjustments."""

from collections.abc import Sequence
from datetime import UTC, datetime

from courtroom.docket.enrolment import Enrolment, enrol
from courtroom.docket.handover import Intake
from courtroom.docket.teams import team_name_key
from courtroom.errors import CourtroomError
from courtroom.store import Store
from courtroom.store.classes import Adjustment, LatePolicy, Student


def extend(store: Store, docket_id: str, student_key: str, deadline: datetime | None) -> Enrolment:
    """None goes back to the roster's deadline, or the class's. Then run the class."""
    with store.database.transaction():
        student = _listed(store, docket_id, student_key)
        store.dockets.save_student(docket_id, student.model_copy(update={"extension": deadline}))
        return _file_again(store, docket_id)


def make_team(store: Store, docket_id: str, student_keys: Sequence[str], name: str) -> Enrolment:
    """Then run the class."""
    with store.database.transaction():
        members = [_listed(store, docket_id, key) for key in student_keys]
        entries = [member.entry.model_copy(update={"team": name.strip()}) for member in members]
        others = (one for one in store.dockets.students(docket_id) if one.id not in student_keys)
        if not name.strip() or team_name_key(entries[0]) in {team_name_key(one.entry) for one in others}:
            raise CourtroomError("Give the team a name that no other team has.")
        for member, entry in zip(members, entries, strict=True):
            store.dockets.save_student(docket_id, member.model_copy(update={"entry": entry, "joined": entry.team}))
        return _file_again(store, docket_id)


def split_team(store: Store, docket_id: str, team_key: str) -> Enrolment:
    """Its members get their own verdicts back, until a roster names the team again. Then run the class."""
    with store.database.transaction():
        for member in store.dockets.rows(docket_id):
            if member.team_key == team_key:
                alone = {"entry": member.entry.model_copy(update={"team": ""}), "joined": ""}
                store.dockets.save_student(docket_id, member.model_copy(update=alone))
        return _file_again(store, docket_id)


def set_late_policy(store: Store, docket_id: str, policy: LatePolicy | None) -> Enrolment:
    """Then run the class."""
    with store.database.transaction():
        terms = store.dockets.get(docket_id).terms.model_copy(update={"late": policy})
        store.dockets.amend(docket_id, terms, store.dockets.rubric(docket_id))
        return _file_again(store, docket_id)


def adjust(store: Store, docket_id: str, seen: Student, share: float, reason: str) -> None:
    """Adds a share of full marks to one member's grade, in place of any earlier adjustment. 0 takes it back."""
    with store.database.transaction():
        student = _listed(store, docket_id, seen.id)
        if (student.team_key, student.adjustment) != (seen.team_key, seen.adjustment):
            raise CourtroomError(f"Nothing was saved: the team or the adjustment of {student.name} has just changed.")
        if student.team_key is None:
            raise CourtroomError(f"{student.name} is not in a team, so set the scores themselves.")
        if not -1 <= share <= 1:
            raise CourtroomError("An adjustment is at most the full marks.")
        if share and not reason.strip():
            raise CourtroomError("Give a reason: it is kept with the adjustment.")
        given = Adjustment(
            team_key=student.team_key, share=share, reason=reason.strip(), by=store.grader.name, at=datetime.now(UTC)
        )
        store.dockets.save_student(docket_id, student.model_copy(update={"adjustment": given if share else None}))


def _listed(store: Store, docket_id: str, student_key: str) -> Student:
    for student in store.dockets.rows(docket_id):
        if student.id == student_key and student.position is not None:
            return student
    raise CourtroomError("That student is no longer on the roster.")


def _file_again(store: Store, docket_id: str) -> Enrolment:
    return enrol(store, docket_id, Intake([]), removing=())
