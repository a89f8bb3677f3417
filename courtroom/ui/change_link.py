"""Mending the link of a hearing whose work could not be fetched."""

import streamlit as st

from courtroom.hearing.conduct import open_hearing
from courtroom.text import listed
from courtroom.ui import background, markup, navigation
from courtroom.ui.credentials import access_for, token_field
from courtroom.ui.dossier import Dossier
from courtroom.ui.visit import Visit
from courtroom.ui.wording import bench_name


@st.dialog("Change the link", width="medium")
def change_link_dialog(visit: Visit, dossier: Dossier) -> None:
    with markup.explained():
        _form(visit, dossier)


def _form(visit: Visit, dossier: Dossier) -> None:
    asked, bench = dossier.hearing.request, dossier.hearing.bench
    link = st.text_input("Repository link", asked.repo)
    left, right = st.columns(2)
    student = left.text_input("Student's name", asked.student, placeholder="Shown on the verdict")
    commit = right.text_input("Commit, branch or tag", asked.commit or "", placeholder="The newest")
    token = token_field("change_link_token")
    files = [attachment.name for attachment in (asked.report, asked.junit) if attachment]
    markup.note("info", f"{listed([*files, dossier.rubric.name, bench_name(bench)])}.", title="The rest is kept:")
    if not st.button("Start the hearing", type="primary", icon=":material/gavel:"):
        return
    access = access_for(link, token, visit.access)
    mended = {"repo": link, "student": student.strip(), "commit": commit.strip() or None}
    request = visit.store.hearings.request(dossier.id).model_copy(update=mended)
    hearing_id = open_hearing(visit.store, request, dossier.rubric, bench)
    background.start_hearing(visit.store, hearing_id, access)
    navigation.follow(hearing_id)
