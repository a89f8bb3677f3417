"""Two submissions to try the court on, and the history that each is given. Their code is only ever read."""

from pathlib import Path

from courtroom.records.assignment import Change, Sample

_STRONG_HISTORY = (
    Change("2026-02-02 09:12", "Set up the project and its dependencies", "pyproject.toml"),
    Change("2026-02-02 09:47", "List the grading criteria as data", "criteria.json"),
    Change("2026-02-02 10:58", "Define evidence and opinions as bounded Pydantic models", "src/models.py"),
    Change("2026-02-02 11:36", "Add typed state with reducers for parallel writes", "src/state.py"),
    Change("2026-02-03 14:05", "Clone into a temporary sandbox with a time limit", "src/tools/repo_tools.py"),
    Change("2026-02-03 15:31", "Find shell calls and fan-outs in the syntax tree", "src/tools/ast_tools.py"),
    Change("2026-02-03 16:44", "Read passages, paths and images from the PDF", "src/tools/doc_tools.py"),
    Change("2026-02-04 10:20", "Add the repository, document and vision detectives", "src/nodes/detectives.py"),
    Change("2026-02-04 11:52", "Check claimed paths against the code at the join", "src/nodes/aggregator.py"),
    Change("2026-02-05 09:33", "Write three opposed personas with their own scoring", "src/personas.py"),
    Change("2026-02-05 11:08", "Bind the judges to a schema and retry bad answers", "src/nodes/judges.py"),
    Change("2026-02-05 19:15", "Render the verdict as a Markdown file", "src/render.py"),
    Change("2026-02-05 20:49", "Resolve the judges' conflicts by rule", "src/nodes/justice.py"),
    Change("2026-02-06 10:02", "Wire both parallel stages and a failure route into the graph", "src/graph.py"),
    Change("2026-02-06 10:41", "Add the command line and explain how to run it", "src/main.py README.md"),
    Change("2026-02-07 16:27", "Add the architecture report with its diagram", "reports/final_report.pdf"),
)
_FLAWED_HISTORY = (
    Change("2026-02-02 18:30", "Initial commit", "README.md"),
    Change(
        "2026-02-07 23:41",
        "Add files via upload",
        "main.py src/state.py src/graph.py src/tools/repo_tools.py "
        "src/nodes/detectives.py src/nodes/judges.py src/nodes/justice.py",
    ),
    Change("2026-02-07 23:49", "fix", "requirements.txt"),
    Change("2026-02-07 23:57", "final", "reports/final_report.pdf"),
)

SAMPLES = {
    "strong": Sample(
        "A strong submission",
        "Parallel detectives and judges, safe tools, and a report that is true.",
        Path(__file__).with_name("strong"),
        _STRONG_HISTORY,
    ),
    "flawed": Sample(
        "A flawed submission",
        "A bulk upload, a shell call, a boastful report, and a reducer that the judges disagree about.",
        Path(__file__).with_name("flawed"),
        _FLAWED_HISTORY,
    ),
}
# One stops halfway, so that there is something unscored to settle, and some similar code to look at.
SAMPLE_CLASS = (
    ("Strong sample", "strong", ""),
    ("Flawed sample", "flawed", ""),
    ("Unfinished sample", "strong", "HEAD~4"),
)
