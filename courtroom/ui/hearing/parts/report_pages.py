"""The student's report as they laid it out. Drawing takes a child process, so the pictures are kept."""

import re
from functools import lru_cache

import streamlit as st

from courtroom.intake.report import figure_png, page_png
from courtroom.records.exhibit import Figure
from courtroom.records.report import Report
from courtroom.store import Store
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup


def show_report_page(view: HearingView, number: int, passage: str) -> None:
    report = _report(view.store, view.id)
    if report is None or not 1 <= number <= len(report.pages):
        markup.note("warn", f"The report has no page {number}.")
    elif png := _page(view.store, view.id, number, passage):
        st.caption(f"Page {number} of {len(report.pages)}")
        st.image(png, width="stretch", output_format="PNG", alt=f"Page {number} of the report")
    else:
        markup.show("report_text.html", pieces=around(passage, report.pages[number - 1].text))


def around(passage: str, text: str) -> list[str]:
    """The text in pieces, of which every second is a line of the passage, however its own lines are broken."""
    lines = [r"\s+".join(map(re.escape, words)) for line in passage.splitlines() if (words := line.strip("… ").split())]
    return re.split(f"({'|'.join(lines)})", text) if lines else [text]


def show_figure(view: HearingView, figure: Figure) -> None:
    if figure.text:
        st.code(figure.text, language=None)  # Mermaid too stays source: drawing it could fetch what it names.
    elif png := _figure(view.store, view.id, figure):
        st.image(png, width="stretch", output_format="PNG", alt="The diagram in the report")
    else:
        markup.note("warn", "This diagram could not be drawn.")


@lru_cache(maxsize=2)
def _report(store: Store, hearing_id: str) -> Report | None:
    submission = store.hearings.submission(hearing_id)
    return submission.report if submission else None


@lru_cache(maxsize=16)
def _page(store: Store, hearing_id: str, number: int, passage: str) -> bytes | None:
    report = _report(store, hearing_id)
    return page_png(report, number, passage) if report else None


@lru_cache(maxsize=16)
def _figure(store: Store, hearing_id: str, figure: Figure) -> bytes | None:
    report = _report(store, hearing_id)
    return figure_png(report, figure) if report else None
