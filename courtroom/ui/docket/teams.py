"""Teams on the page: making one, who wrote what, and adjusting one member."""

import streamlit as st

from courtroom.docket.personal import adjust, make_team, split_team
from courtroom.docket.teams import commit_shares, sharing_a_link
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.store.classes import Student
from courtroom.text import shorten
from courtroom.ui.docket import running
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.serving import sign_in
from courtroom.ui.shell.visit import Visit

_MOST_OFFERS = 5
_ROWS_IN_VIEW = 8


def show(visit: Visit, record: ClassRecord) -> None:
    """Nothing, for a class in which everyone works alone."""
    with markup.explained():
        for group in sharing_a_link(record.students)[:_MOST_OFFERS]:
            _offer(visit, record, group)
    teams = {student.id: student for student in record.hand_ins if student.team_key}
    if not teams:
        return
    title = "Teams: who wrote what, and one member's grade"
    fold = st.expander(title, key=f"teams_{record.docket.id}", on_change="rerun")
    if fold.open:
        with fold, markup.explained():
            chosen = st.selectbox("Team", list(teams), format_func=record.titles.__getitem__, width=360)
            _team(visit, record, teams[chosen])


def _offer(visit: Visit, record: ClassRecord, group: list[Student]) -> None:
    keys = [student.id for student in group]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.note("info", "; ".join(one.name for one in group), title="These share a link, and are graded apart:")
        if st.button("Make them a team", f"make_team_{'_'.join(keys)}", icon=":material/group:"):
            name = shorten(" & ".join(record.labels[key] for key in keys), 120)
            enrolment = make_team(visit.store, record.docket.id, keys, name)
            running.after_change(visit, record.docket.id, "They are a team.", enrolment)


def _team(visit: Visit, record: ClassRecord, first: Student) -> None:
    members = record.teammates(first)
    grades_side, authors_side = st.columns([3, 2])
    with grades_side:
        adjustments = [member.adjustment if member.adjusted_by else None for member in members]
        table = {
            "Member": [member.name for member in members],
            "Grade": ["" if member.share is None else f"{float(member.share):.1%}" for member in members],
            "Adjustment": [f"{one.share:+.1%}" if one else "" for one in adjustments],
            "Reason": [one.reason if one else "" for one in adjustments],
            "By": [one.by if one else "" for one in adjustments],
        }
        show_table(table, _ROWS_IN_VIEW)
    with authors_side:
        submission = visit.store.hearings.submission(first.hearing.id) if first.hearing else None
        shares = commit_shares(submission.commits or ()) if submission else {}
        show_table({"Author": list(shares), "Commits": [f"{share:.0%}" for share in shares.values()]}, _ROWS_IN_VIEW)
        if shares:
            st.caption("As git names them. It changes no score: pairs share a keyboard, and anyone can set a name.")
    _adjustment(visit, record, members)
    if first.joined and first.team_key and st.button("Grade them apart again", f"split_{first.team_key}"):
        enrolment = split_team(visit.store, record.docket.id, first.team_key)
        running.after_change(visit, record.docket.id, "They are graded apart.", enrolment)


def _adjustment(visit: Visit, record: ClassRecord, members: list[Student]) -> None:
    """It is saved in a callback, which has the members as they were on the screen."""
    seen, key = {member.id: member for member in members}, f"adjust_{members[0].team_key}"

    def save() -> None:
        chosen, percent, reason = (st.session_state[f"{key}_{field}"] for field in ("member", "percent", "reason"))
        try:
            sign_in.require()
            adjust(visit.store, record.docket.id, seen[chosen], percent / 100, reason)
        except CourtroomError as error:
            st.session_state[f"{key}_refusal"] = str(error)
        else:
            markup.announce(f"Saved the adjustment of {record.labels[chosen]}.")

    with st.form(key, border=False):
        member_side, share_side, reason_side = st.columns([2, 2, 3])
        member_side.selectbox("Member", list(seen), format_func=record.labels.__getitem__, key=f"{key}_member")
        advice = "It replaces any that they have. 0 takes it back."
        share_side.number_input("Add, in % of full marks", -100.0, 100.0, 0.0, 5.0, "%g", f"{key}_percent", advice)
        reason_side.text_input("Reason", key=f"{key}_reason", placeholder="Kept for you, and not shown to the student")
        st.form_submit_button("Adjust this member", type="primary", on_click=save)
    if refusal := st.session_state.pop(f"{key}_refusal", ""):
        markup.note("bad", refusal)
