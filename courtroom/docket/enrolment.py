"""A roster becomes a class's students and teams. An edited roster changes only what it must."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from secrets import token_hex

from courtroom.docket.filing import Filer
from courtroom.docket.handover import Intake
from courtroom.docket.recognising import find_students
from courtroom.docket.teams import known_teams, link_key, team_entry, teams_among
from courtroom.errors import CourtroomError
from courtroom.hearing.settle import share_between_versions
from courtroom.intake.links import is_link, locate
from courtroom.records.request import Login
from courtroom.store import Store
from courtroom.store.classes import Entry, Student
from courtroom.store.summaries import Hearing

__all__ = ["Enrolment", "Intake", "Logins", "enrol", "left_out"]

Logins = dict[str, tuple[Login, ...]]  # Those that were inside a roster's links, by student or team. Never stored.


@dataclass
class Enrolment:
    logins: Logins = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # What changed since the last roster.


def left_out(store: Store, docket_id: str, intake: Intake) -> list[Student]:
    """The students that this roster would take out of the class."""
    people = [one for one in store.dockets.rows(docket_id) if not one.is_team]
    return _absent(people, find_students(list(map(intake.storable, intake.entries)), people))


def enrol(store: Store, docket_id: str, intake: Intake, removing: Collection[str] | None = None) -> Enrolment:
    """Whoever the rows leave out is taken off the roster. Given `removing`, only those students are."""
    entries = [intake.storable(entry) for entry in intake.entries]
    dockets, enrolment = store.dockets, Enrolment()
    with store.database.transaction():
        dockets.require_idle(docket_id)
        filer = Filer(store, dockets.get(docket_id).terms, dockets.rubric(docket_id), intake)
        stored = {one.id: one for one in dockets.rows(docket_id)}
        counted = {one.id: one.hearing for one in dockets.students(docket_id) if one.scorecard}
        people, rows = _listed([one for one in stored.values() if not one.is_team], entries, removing)

        teams, enrolment.remarks = teams_among(people)
        saved = {person.id: person.model_copy(update={"team_key": None}) for person in people}
        known = known_teams(teams, [one for one in stored.values() if one.is_team])
        for place, members in enumerate(teams):
            team = _team(filer, members, known.get(place))
            rows[team.id] = [row for member in members for row in rows.get(member.id, ())]
            saved[team.id] = team
            saved |= {member.id: member.model_copy(update={"team_key": team.id}) for member in members}

        for one in saved.values():
            if holders := _earlier_holders(one, stored):
                one = _with_what_they_had(store, docket_id, one, holders)
                stored[one.id] = one.model_copy(update={"team_key": stored.get(one.id, one).team_key})
            if one.team_key is None:
                own_rows = rows.get(one.id, [])
                one = filer.file(one, own_rows, stored.get(one.id))
                enrolment.logins[one.id] = _logins([intake.entries[row] for row in own_rows])
            dockets.save_student(docket_id, one)
            share_between_versions(store, one)
        for one in stored.values():
            if one.id not in saved and one.position is not None:
                dockets.save_student(docket_id, one.model_copy(update={"position": None}))
        enrolment.remarks += _changes(stored, counted, dockets.students(docket_id, former_too=True))
    return enrolment


def _listed(
    earlier: Sequence[Student], entries: Sequence[Entry], removing: Collection[str] | None
) -> tuple[list[Student], dict[str, list[int]]]:
    """Everyone who is on the roster from now on, in its order, and the row that each was just given."""
    found = find_students(entries, earlier)
    staying = [one for one in _absent(earlier, found) if removing is not None and one.id not in removing]
    end = count(max((student.position or 0 for student in earlier), default=0) + 1)
    people, rows = list(staying), {}
    for row, entry in enumerate(entries):
        student = found.get(row) or Student(id=token_hex(8), position=None, entry=entry)
        position = row
        if staying:  # The others keep their places, so these do too.
            position = next(end) if student.position is None else student.position
            entry = _amended(student.entry, entry)
        entry = entry.model_copy(update={"team": entry.team or student.joined})
        extension = student.extension if entry.deadline == student.entry.deadline else None  # The later word stands.
        people.append(student.model_copy(update={"position": position, "entry": entry, "extension": extension}))
        rows[student.id] = [row]
    return sorted(people, key=lambda student: student.position or 0), rows


def _absent(students: Sequence[Student], found: dict[int, Student]) -> list[Student]:
    kept = {student.id for student in found.values()}
    return [student for student in students if student.position is not None and student.id not in kept]


def _amended(old: Entry, new: Entry) -> Entry:
    """A pasted line has only a name and a link, and must not cost a student their id or their report."""
    cells = {name: text or getattr(old, name) for name, text in new}
    if new.repo and new.repo != old.repo:  # The commit was one of the other repository's.
        cells["commit"] = new.commit
    return Entry(**cells)


def _team(filer: Filer, members: Sequence[Student], before: Student | None) -> Student:
    entry = team_entry(members, filer.terms.deadline)
    if before and entry.repo and before.entry.repo in [member.entry.repo for member in members]:
        entry = entry.model_copy(update={"repo": before.entry.repo})  # Another spelling would be read afresh.
    team = before or Student(id=token_hex(8), position=None, entry=entry)
    keys = tuple(member.id for member in members)
    return team.model_copy(update={"position": members[0].position, "entry": entry, "member_keys": keys})


def _earlier_holders(one: Student, stored: dict[str, Student]) -> list[Student]:
    """Whose hand-in this was until now, for a new team, and for a student who is graded alone for the first time."""
    if one.team_key or one.on_time or (one.is_team and one.id in stored):
        return []
    holders = []
    for person in filter(None, map(stored.get, one.member_keys or (one.id,))):
        team = stored.get(person.team_key or "")
        if team and team.entry.repo and link_key(team.entry.repo) == link_key(one.entry.repo):
            holders.append(team)
        elif not team and one.is_team and person.entry.repo:
            holders.append(person)
    return holders


def _with_what_they_had(store: Store, docket_id: str, heir: Student, holders: Sequence[Student]) -> Student:
    """Making a team, or breaking one up, takes in no new commit, and loses no file."""
    store.dockets.save_student(docket_id, heir)
    for holder in holders:
        store.hand_ins.share(holder.id, heir.id)
        if holder.stamp and not heir.stamp:
            store.parts.share_report(holder.id, heir.id)
            heir = heir.model_copy(update={"stamp": holder.stamp, "report_name": holder.report_name, "problem": ""})
        if holder.problem and not heir.stamp:
            heir = heir.model_copy(update={"problem": holder.problem})
        if holder.junit_name and not heir.junit_name:
            store.parts.share(holder.id, heir.id, "junit")
            heir = heir.model_copy(update={"junit_name": holder.junit_name})
    return heir


def _changes(stored: dict[str, Student], counted: dict[str, Hearing | None], now: Sequence[Student]) -> list[str]:
    is_first_roster = all(one.is_team for one in stored.values())
    remarks = []
    for student in now:
        before, hearing = stored.get(student.id), counted.get(student.id)
        was_listed = before is not None and before.position is not None
        if student.position is None and was_listed:
            remarks.append(
                f"{student.name} is no longer on the roster. The verdict and your corrections come back with the row."
            )
        elif student.position is not None and not was_listed and not is_first_roster:
            remarks.append(f"{student.name} was added to the class.")
        elif before and hearing and before.team_key != student.team_key:
            place = f"with {student.entry.team}" if student.team_key else "alone"
            remarks.append(f"{student.name} is now graded {place}. Your corrections stay with the earlier verdict.")
        elif hearing and hearing.id not in [one.id for one in student.hearings]:
            remarks.append(
                f"{student.name}: the row, the report or the class's terms changed, so the earlier verdict no "
                "longer counts. Your corrections are kept."
            )
    return remarks


def _logins(entries: Sequence[Entry]) -> tuple[Login, ...]:
    logins: tuple[Login, ...] = ()
    for entry in entries:
        for link in filter(is_link, (entry.repo, entry.report)):
            with suppress(CourtroomError):
                logins += locate(link)[1]
    return logins
