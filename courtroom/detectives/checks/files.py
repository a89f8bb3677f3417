"""`file`: files that are not empty."""

from courtroom.analysis.casefile import EXCERPT_LINES, Casefile, Excerpt
from courtroom.detectives.checks.globs import is_in_scope, matches_path
from courtroom.detectives.checks.search import Search, quoting
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Check
from courtroom.records.submission import Submission


def search(case: Casefile, check: Check) -> Search:
    submission = case.submission
    named = [path for path in submission.sizes if matches_path(path, check.values)]
    named = [path for path in sorted(named, key=nearest_root) if is_in_scope(path, check.path_globs)]
    own = [path for path in named if is_own_work(submission, path)]
    remark = ""
    if idle := next((path for path in named if not is_own_work(submission, path)), None):
        remark = f"{idle} is {'unchanged from the starter' if idle in submission.starter else 'empty'}."
    return quoting(own, lambda path: opening(submission, path), remark=remark)


def is_own_work(submission: Submission, path: str) -> bool:
    """Neither empty nor the starter's."""
    if path in submission.starter or not submission.sizes[path]:
        return False
    text = submission.texts.get(path)
    cells = notebook_cells(text) if text and path.endswith(".ipynb") else None
    return text is None or bool(text.strip() if cells is None else any(cell.source.strip() for cell in cells))


def nearest_root(path: str) -> tuple[int, str]:
    return path.count("/"), path


def opening(submission: Submission, path: str) -> Excerpt:
    text = "" if path.endswith(".ipynb") else submission.texts.get(path, "")
    return Excerpt(path, "\n".join(text.split("\n", EXCERPT_LINES)[:EXCERPT_LINES]).rstrip(), 1 if text else None)
