"""From a link and a report to a hearing under way."""

import streamlit as st

from courtroom.catalogue import SAMPLES, shipped_rubric
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import open_hearing
from courtroom.intake.samples import sample_repository
from courtroom.records.request import Access, Request
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.parts.credentials import access_for, token_field
from courtroom.ui.parts.more import more_fields
from courtroom.ui.parts.rubric_picker import pick_rubric
from courtroom.ui.parts.uploads import attached, report_field
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    markup.heading(
        "New hearing", "Give a repository and its report. Get a score for each criterion, with its evidence."
    )
    form, aside = st.columns([5, 3], gap="medium")
    with form.container(key="card_new_hearing"), markup.explained():
        _form(visit)
    with aside:
        with st.container(key="card_own_rubric", gap="xsmall"):
            markup.heading("Your own rubric", "Paste your assignment's page, and grade in its own points.", level=2)
            navigation.page_link("Rubric", "Bring your rubric", rubric="new")
        if SAMPLES:
            with st.container(key="card_samples"), markup.explained():
                _samples(visit)
        markup.show("how_it_works.html")


def _form(visit: Visit) -> None:
    link = st.text_input(
        "Repository link",
        key="new_link",
        placeholder="https://github.com/student/project",
        help="Paste it as the student sent it. A link to a branch, a folder, a commit or the report itself works too"
        + ("." if visit.access.allowed_hosts else ", and so does the full path of a folder on this machine."),
    )
    report = report_field("leave it out if it is in the repository")
    rubric_side, bench_side = st.columns(2)
    with rubric_side:
        rubric = pick_rubric("new")
    bench = pick_bench("new", beside=bench_side)
    request, token = Request(repo=link, report=report), ""
    if fold := more_fields("More: a zip, a commit, a private repository, test results", "new"):
        with fold:
            request, token = _particulars(request)
    if not st.button("Start the hearing", type="primary", icon=":material/gavel:"):
        return
    if bool(link.strip()) == bool(request.archive):
        raise CourtroomError(
            "Give a link or a zip, not both." if request.archive else "Paste the repository's link first."
        )
    if rubric is None:
        raise CourtroomError("Choose a rubric first.")
    access = visit.access if request.archive else access_for(link, token, visit.access)
    _start(visit, request, rubric, bench.choose(), access)


def _particulars(request: Request) -> tuple[Request, str]:
    """The request with the seldom-used fields, and a token."""
    archive = st.file_uploader("A zip of the work, in place of a link", type="zip")
    left, right = st.columns(2)
    student = left.text_input("Student's name", placeholder="Shown on the verdict")
    commit = right.text_input("Commit, branch or tag", placeholder="The newest")
    token = token_field("new_token")
    junit = st.file_uploader(
        "Test results (JUnit XML)",
        type="xml",
        help="From your own run of the tests, for a rubric that checks them. Courtroom runs no student's code.",
    )
    search_report = st.checkbox("With no report uploaded, look for one in the repository", value=True)
    particulars = {
        "repo": archive.name if archive else request.repo,
        "archive": attached(archive),
        "commit": commit.strip() or None,
        "search_report": search_report,
        "junit": attached(junit),
        "student": student.strip(),
    }
    return request.model_copy(update=particulars), token


def _samples(visit: Visit) -> None:
    markup.heading("Try a sample", "It needs no network and no model.", level=2)
    for name, sample in SAMPLES.items():
        with st.container(gap="xxsmall"):
            pressed = st.button(sample.title, icon=":material/play_arrow:", width="stretch")
            st.caption(sample.description)
        if pressed:
            request = Request(repo=str(sample_repository(name)))
            _start(visit, request, shipped_rubric(), BenchChoice(kind="rules"), visit.access)


def _start(visit: Visit, request: Request, rubric: Rubric, bench: BenchChoice, access: Access) -> None:
    hearing_id = open_hearing(visit.store, request, rubric, bench)
    background.start_hearing(visit.store, hearing_id, access)
    navigation.follow(hearing_id)
