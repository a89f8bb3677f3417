"""Grading a few submissions blind, and seeing how far the court agrees."""

import streamlit as st

from courtroom.authoring.calibration import ENOUGH_FOR_KAPPA, agreements, still_to_grade
from courtroom.authoring.stored_work import casefile_of, decided_hearings, was_graded_by
from courtroom.detectives.checks.files import nearest_root
from courtroom.export.escape import inline
from courtroom.export.phrases import number
from courtroom.records.file_kinds import is_source, suffix_of
from courtroom.records.locations import link
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Dimension, Rubric
from courtroom.store import Store
from courtroom.store.rubrics import Rubrics
from courtroom.store.summaries import Hearing
from courtroom.text import counted, shorten
from courtroom.ui.hearing.parts.report_pages import show_report_page
from courtroom.ui.hearing.view import load_view
from courtroom.ui.parts import markup
from courtroom.ui.rubric.scope import pick_class
from courtroom.ui.shell.visit import Visit

_PANE_HEIGHT = 560
_LONGEST_FILE = 60_000


def show(visit: Visit, rubric: Rubric) -> None:
    store = visit.store
    docket_id = pick_class(
        store, "Which submissions?", "All that were graded with this rubric", f"calibration_scope_{rubric.identity}"
    )
    hearings = [hearing for hearing in decided_hearings(store, docket_id) if was_graded_by(hearing, rubric)]
    if not hearings:
        advice = "Grade some work with this rubric first. Then score a few yourself here, and compare."
        markup.empty_state("balance", "Nothing to calibrate on yet", advice)
        return
    waiting = still_to_grade(store, hearings)
    graded = len(hearings) - len(waiting)
    with st.container():
        if found := agreements(store, hearings, rubric):
            scored = {pair.hearing.id for agreement in found for pair in agreement.pairs}
            lead = (
                f"From {counted(len(scored), 'submission')} that you scored blind. Your scores here change no verdict."
            )
            markup.heading("You and the court", lead, level=2)
            markup.show("rubric/templates/agreement.html", agreements=found, enough=ENOUGH_FOR_KAPPA)
        elif graded:
            markup.note("info", "The court has no score of its own for the criteria that you scored.")
    if waiting:
        lead = f"The court's scores stay hidden until you finish. Score {ENOUGH_FOR_KAPPA} or more for a fair picture."
        markup.heading(f"Score blind: submission {graded + 1} of {len(hearings)}", lead, level=2)
        work, scores = st.columns([3, 2], gap="medium")
        with work:
            _work(store, waiting[0])
        with scores.container(key="card_blind"):
            _scores(Rubrics(store.database), waiting[0], rubric)


def _work(store: Store, hearing: Hearing) -> None:
    submission = casefile_of(store, hearing.id).submission
    pages = submission.report.pages if submission.report else ()
    paths = sorted(
        submission.texts.keys() - submission.starter, key=lambda path: nearest_root(path.lower().replace("readme", " "))
    )
    parts: list[str | int] = [*paths, *(page.number for page in pages)]
    chosen = st.selectbox(
        "File or page of the report",
        parts,
        format_func=lambda part: part if isinstance(part, str) else f"The report, page {part}",
        key=f"blind_part_{hearing.id}",
    )
    with st.container(height=_PANE_HEIGHT, border=False):
        if isinstance(chosen, int):
            show_report_page(load_view(store, hearing.id), chosen, "")
        elif chosen:
            cells = notebook_cells(submission.texts[chosen]) if suffix_of(chosen) == ".ipynb" else None
            text = "\n\n".join(f"# Cell {c.number}\n{c.source}" for c in cells) if cells else submission.texts[chosen]
            language = "python" if cells else suffix_of(chosen)[1:] if is_source(chosen) else None
            st.code(shorten(text, _LONGEST_FILE), language, line_numbers=not cells, wrap_lines=True)
    with st.expander(f"The history: {counted(len(submission.commits or ()), 'commit')}"):
        lines = (f"{one.at:%Y-%m-%d %H:%M}  {one.message.partition(chr(10))[0]}" for one in submission.commits or ())
        st.code(shorten("\n".join(lines), _LONGEST_FILE), None, height=240)
    if address := link(submission.filing, "."):
        st.link_button("Open the repository", address.removesuffix("/."), icon=":material/open_in_new:")


def _scores(rubrics: Rubrics, hearing: Hearing, rubric: Rubric) -> None:
    grade = rubrics.blind_grade(hearing.id)
    for criterion in rubric.dimensions:
        if not criterion.manual:
            _score(rubrics, hearing.id, criterion, grade.scores.get(criterion.id))
    # The key ties a press to the submission that was on the page.
    with st.container(horizontal=True):
        if st.button("Finish and compare", f"finish_{hearing.id}", type="primary", disabled=not grade.scores):
            rubrics.save_blind_grade(hearing.id, grade.model_copy(update={"handed_in": True}))
            st.rerun()
        if st.button("Skip for now", f"skip_{hearing.id}"):
            rubrics.save_blind_grade(hearing.id, grade.model_copy(update={"skips": grade.skips + 1}))
            st.rerun()


def _score(rubrics: Rubrics, hearing_id: str, criterion: Dimension, given: float | None) -> None:
    key = f"blind_{hearing_id}_{criterion.id}"

    def keep() -> None:
        grade = rubrics.blind_grade(hearing_id)
        if grade.handed_in and grade.scores:  # Another tab finished it, and the court's scores have been seen.
            return
        scores = {
            name: score for name, score in (grade.scores | {criterion.id: st.session_state[key]}).items() if score
        }
        rubrics.save_blind_grade(hearing_id, grade.model_copy(update={"scores": scores, "handed_in": False}))

    scale, words = criterion.own_scale, _meanings(criterion)
    numbers = {scale.score(level): number(one) for level, one in enumerate(scale.numbers)}
    meanings = "\n\n".join(f"**{numbers[score]}** {inline(text)}" for score, text in sorted(words.items()) if text)
    chosen = st.session_state[key] = given and scale.score(scale.nearest(given))
    with st.container(gap="xxsmall"):
        st.segmented_control(
            inline(criterion.name) + ", in points" * scale.is_own,
            list(numbers),
            format_func=numbers.__getitem__,
            key=key,
            on_change=keep,
            help=meanings or None,
            width="stretch",
        )
        if chosen and words.get(chosen):
            st.caption(inline(words[chosen]))


def _meanings(criterion: Dimension) -> dict[float, str]:
    """The rubric's words, by score."""
    words: dict[float, str] = {}
    for place, level in enumerate(criterion.scale):
        words[criterion.own_scale.score(place)] = ": ".join(filter(None, (level.label, level.text)))
    return words or dict(criterion.levels.items()) or {1: criterion.failure_pattern, 5: criterion.success_pattern}
