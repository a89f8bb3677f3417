"""Who is in the class, and changing that: an edited roster, new commits, deleting the class."""

import streamlit as st

from courtroom.docket.enrolment import enrol, left_out
from courtroom.export.class_record import ClassRecord
from courtroom.export.grades import roster_csv, status_phrase
from courtroom.store.classes import Student
from courtroom.text import counted, shorten
from courtroom.ui.docket import canvas_roster, deadlines, running, teams
from courtroom.ui.docket.roster_form import roster_form
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.parts.credentials import host_and_token_fields
from courtroom.ui.parts.wording import moment
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

_ROWS_IN_VIEW = 10


def show(visit: Visit, record: ClassRecord) -> None:
    docket_id, busy = record.docket.id, running.is_running(record)
    key = f"roster_{docket_id}"
    with st.container():
        title, remarks = st.session_state.get(f"{key}_remarks", ("", []))
        if title and not busy:
            markup.note("info", "" if remarks else "No verdict was replaced.", remarks, title=title)
    _table(record)
    with st.container(horizontal=True):
        looking = st.button(
            "Grade new commits",
            icon=":material/sync:",
            disabled=busy,
            help="Whoever has changed their work is graded again. Your corrections are kept, and flagged. "
            "The deadline still holds.",
        )
        listing = roster_csv(record).encode("utf-8-sig")
        st.download_button("Download the roster", listing, "roster.csv", on_click="ignore", icon=":material/download:")
        if st.button("Delete the class", icon=":material/delete:", disabled=busy):
            _confirm_deletion(visit, record)
    teams.show(visit, record)
    deadlines.show(visit, record)
    with st.expander("Private repositories"):
        if logins := host_and_token_fields(key):
            running.remember_logins(docket_id, {}, logins)
    if looking:
        st.session_state[f"{key}_remarks"] = ("Looked for new commits.", running.start(visit, docket_id, "grade"))
        st.rerun()

    with st.container(key="card_update_roster"), markup.explained():
        lead = "Give the rows that are mended or new, or the whole roster again. Only what changed is graded."
        markup.heading("Update the roster", lead, level=2)
        round_key = f"{key}_{st.session_state.setdefault(f'{key}_round', 0)}"  # A new key empties the form.
        handed = roster_form(visit, round_key, docket_id)
        if handed is None:
            return
        removing = _confirm_removal(left_out(visit.store, docket_id, handed[0]), round_key)
        if st.button("Update and grade", type="primary", disabled=busy):
            enrolment = enrol(visit.store, docket_id, handed[0], removing)
            canvas_roster.link_class(visit, round_key, docket_id)
            st.session_state[f"{key}_round"] += 1
            running.after_change(visit, docket_id, "The roster is updated.", enrolment)


def _confirm_removal(absent: list[Student], key: str) -> set[str]:
    """The students to take off the roster. The tick is for these very students, and goes if the list changes."""
    if not absent:
        return set()
    student_keys = sorted(student.id for student in absent)
    names = shorten("; ".join(student.name for student in absent), 600)
    markup.note("info", names, title="Not in these rows, and left as they are:")
    label = f"Take {counted(len(absent), 'student')} out of the class"
    return set(student_keys) if st.checkbox(label, key=f"{key}_remove_{hash(tuple(student_keys))}") else set()


def _table(record: ClassRecord) -> None:
    students = record.students
    filings = [student.hearing.filing if student.hearing else None for student in students]
    table = {
        "Student": [student.name for student in students],
        "Team": [student.title if student.team_key else "" for student in students],
        "Own deadline": [moment(student.own_deadline) if student.own_deadline else "" for student in students],
        "Status": [status_phrase(student, record.rubric) for student in students],
        "Repository": [student.entry.repo for student in students],
        "Commit": [(filing.commit or "")[:7] if filing else "" for filing in filings],
        "Report": [filing.report or "" if filing else "" for filing in filings],
        "Test results": [student.junit_name for student in students],
    }
    show_table(table, _ROWS_IN_VIEW, Student=150, Status=300, Repository=230, Commit=70)


@st.dialog("Delete this class?", width="medium")
def _confirm_deletion(visit: Visit, record: ClassRecord) -> None:
    whose = counted(len(record.students), "student")
    markup.note("warn", f"The verdicts and work of its {whose}, and your decisions, are removed for good.")
    with st.container(horizontal=True):
        deleting, keeping = st.button("Delete for good", type="primary"), st.button("Keep it")
    with markup.explained():
        if deleting:
            visit.store.delete_docket(record.docket.id)
            markup.announce(f"Deleted the class {record.docket.terms.name}.")
            navigation.go_to("Docket")
        if keeping:
            st.rerun()
