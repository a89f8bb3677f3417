"""Mending the link of a hearing whose work could not be fetched."""

import streamlit as st

from courtroom.hearing.conduct import open_hearing
from courtroom.text import listed
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.credentials import access_for, token_field
from courtroom.ui.parts.wording import bench_name
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit


@st.dialog("Change the link", width="medium")
def change_link_dialog(visit: Visit, view: HearingView) -> None:
    with markup.explained():
        _form(visit, view)


def _form(visit: Visit, view: HearingView) -> None:
    asked, bench = view.hearing.request, view.hearing.bench
    link = st.text_input("Repository link", asked.repo)
    left, right = st.columns(2)
    student = left.text_input("Student's name", asked.student, placeholder="Shown on the verdict")
    commit = right.text_input("Commit, branch or tag", asked.commit or "", placeholder="The newest")
    token = token_field("change_link_token")
    files = [attachment.name for attachment in (asked.report, asked.junit) if attachment]
    markup.note("info", f"{listed([*files, view.rubric.name, bench_name(bench)])}.", title="The rest is kept:")
    if not st.button("Start the hearing", type="primary", icon=":material/gavel:"):
        return
    access = access_for(link, token, visit.access)
    mended = {"repo": link, "student": student.strip(), "commit": commit.strip() or None}
    request = visit.store.hearings.request(view.id).model_copy(update=mended)
    hearing_id = open_hearing(visit.store, request, view.rubric, bench)
    background.start_hearing(visit.store, hearing_id, access)
    navigation.follow(hearing_id)
