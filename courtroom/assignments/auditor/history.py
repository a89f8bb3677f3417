"""Which commit brought the tools, and which the graph."""

import re

from courtroom.analysis.casefile import Casefile, shared
from courtroom.detectives.history.work import Work, is_program, work_log
from courtroom.records.file_kinds import is_source

TOOLS, GRAPH = "tools", "graph"
_WIRES_A_GRAPH = re.compile(r"^[^#\"'\n]*\.add_(node|edge|conditional_edges)\(", re.MULTILINE)
_READS_A_SUBMISSION = re.compile(
    r"^[ \t]*(import|from) (subprocess|git|ast|tempfile|pypdf\w*|PyPDF2|fitz|pymupdf|pdfplumber|docling)\b",
    re.MULTILINE,
)
_WRITTEN = 1 / 4  # A file has arrived once this share of its lines has: before that it is a placeholder.


@shared
def stage_of_files(case: Casefile) -> dict[str, str]:
    stages = {}
    for path, text in case.submission.texts.items():
        if not is_source(path) or not is_program(path) or path in case.submission.starter:
            continue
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


def was_renamed(case: Casefile, stage: str) -> bool:
    """Whether most of one of its files was written under another name, so that its arrival cannot be told."""
    texts, log = case.submission.texts, work_log(case)
    paths = (path for path, its_stage in stage_of_files(case).items() if its_stage == stage)
    return any(sum(work.lines.get(path, 0) for work in log) < texts[path].count("\n") / 2 for path in paths)


def main_stage(case: Casefile, work: Work) -> str:
    if not work.lines:
        return ""
    return stage_of_files(case).get(max(work.lines, key=work.lines.__getitem__), "other code")
