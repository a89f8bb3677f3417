"""Which commit brought the tools, and which the graph."""

import re

from courtroom.detectives.history.work import Work, work_log
from courtroom.detectives.probe import Casefile, shared

TOOLS, GRAPH = "tools", "graph"
_WIRES_A_GRAPH = re.compile(r"^[^#\"'\n]*\.add_(node|edge|conditional_edges)\(", re.MULTILINE)
_READS_A_SUBMISSION = re.compile(
    r"^\s*(import|from) (subprocess|git|ast|tempfile|pypdf\w*|PyPDF2|fitz|pymupdf|pdfplumber|docling)\b", re.MULTILINE
)
_WRITTEN = 1 / 4  # A file has arrived once this share of its lines has: before that it is a placeholder.


@shared
def stage_of_files(case: Casefile) -> dict[str, str]:
    stages = {}
    for path in {path for work in work_log(case) for path in work.lines} & case.submission.texts.keys():
        text = case.submission.texts[path]
        if _WIRES_A_GRAPH.search(text):
            stages[path] = GRAPH
        elif _READS_A_SUBMISSION.search(text):
            stages[path] = TOOLS
    return stages


def arrival(case: Casefile, stage: str) -> int | None:
    """The place in the log of the commit that first wrote a real part of this stage."""
    stages, texts = stage_of_files(case), case.submission.texts
    needed = {path: min(40, _WRITTEN * texts[path].count("\n")) for path in stages if stages[path] == stage}
    for place, work in enumerate(work_log(case)):
        for path in work.lines.keys() & needed.keys():
            needed[path] -= work.lines[path]
            if needed[path] <= 0:
                return place
    return None


def main_stage(case: Casefile, work: Work) -> str:
    if not work.lines:
        return ""
    return stage_of_files(case).get(max(work.lines, key=work.lines.__getitem__), "other code")
