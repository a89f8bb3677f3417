"""Which commit brought the tools, and which the graph."""

import re

from courtroom.analysis.casefile import Casefile, shared
from courtroom.detectives.history.probes import cite, commits_probe, needs_history
from courtroom.detectives.history.work import Work, coding_commits, is_program, share_of, work_log
from courtroom.detectives.probe import GUESS, LIKELY, Finding, probe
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


@probe(
    "history.progression",
    "Set-up, tools and graph came in separate commits, in that order",
    "Commit the set-up, then the tools, then the graph that uses them.",
    "HISTORY",
)
@needs_history
def progression(case: Casefile) -> Finding:
    """The git or PDF tools arrive after the first commit, and the graph's wiring in a later one still."""
    log, tools, graph = work_log(case), arrival(case, TOOLS), arrival(case, GRAPH)
    if absent := [stage for stage in (TOOLS, GRAPH) if stage not in stage_of_files(case).values()]:
        return Finding(False, f"No commit writes the {absent[0]}.", confidence=GUESS)
    if tools is None or graph is None or (graph <= tools and was_renamed(case, TOOLS)):
        return Finding(None, "Files were renamed, so the commits that first wrote the tools and the graph are unknown.")
    if tools == graph:
        return Finding(False, "The tools and the graph arrive in one commit.", cite(log[tools]), LIKELY)
    if graph < tools:
        return Finding(
            False, "The graph is committed before the tools that it uses.", cite(log[graph], log[tools]), LIKELY
        )
    if tools == 0:
        return Finding(False, "The tools are already in the first commit.", cite(log[tools]), LIKELY)
    rationale = f"After the set-up, commit {tools + 1} brings the tools and commit {graph + 1} the graph."
    return Finding(True, rationale, cite(log[tools], log[graph]), LIKELY)


@probe(
    "history.opening_upload",
    "Much of the code was already in the first commit",
    "Start the repository before the work, and commit each step as you go.",
    "HISTORY",
)
@needs_history
def opening_upload(case: Casefile) -> Finding:
    """The first commit of code holds a third of all the source lines ever added."""
    if not (coding := coding_commits(case)):
        return Finding(False, "No commit adds code.")
    share = share_of(case, coding[0].size)
    tally = f"The first commit of code holds {coding[0].size:,} lines, {share:.1%} of all that were ever added"
    return Finding(share >= 1 / 3, f"{tally}; the limit is a third.", cite(coding[0]))


commits = commits_probe(main_stage)
