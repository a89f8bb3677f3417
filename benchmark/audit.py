"""`courtroom audit` and `courtroom --help` against the floor, and how an audit grows with its input."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmark import inputs
from benchmark.timing import COURTROOM, against_floor, floor_seconds, megabytes, seconds
from courtroom.catalogue import shipped_rubric
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.intake.samples import sample_repository
from courtroom.records.request import Request
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store

AUDIT = [COURTROOM, "audit", "--judges", "rules"]


def measure(repos: list[Path]) -> dict[str, float]:
    floor = median(map(floor_seconds, repos[:3]))
    figures = {"the floor, in seconds": floor, "--help / floor": seconds([COURTROOM, "--help"]) / floor}
    needs_ocr = {repo: _needs_ocr(repo) for repo in repos}
    for label, has_ocr in (("audit without OCR", False), ("audit with OCR", True)):
        if chosen := [repo for repo in repos if needs_ocr[repo] is has_ocr]:
            ratios = [against_floor([*AUDIT, repo], repo) for repo in chosen]
            figures[f"{label} / floor, median of {len(chosen)}"] = median(ratios)
            figures[f"{label} / floor, worst"] = max(ratios)
            figures[f"{label}, most MB"] = max(megabytes([*AUDIT, repo]) for repo in chosen)
    return figures | _growth()


def _needs_ocr(repo: Path) -> bool:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder, "store.sqlite"))
        hearing_id = open_hearing(store, Request(repo=str(repo)), shipped_rubric(), BenchChoice(kind="rules"))
        hear(store, hearing_id)
        submission = store.hearings.submission(hearing_id)
        store.database.close()
    report = submission.report if submission else None
    return report is not None and (
        any(page.scanned for page in report.pages) or any(d.figure.form == "bitmap" for d in report.drawings)
    )


def _growth() -> dict[str, float]:
    sample = sample_repository("strong")
    directions: dict[str, tuple[int, Callable[[Path, int], list[object]]]] = {
        "files": (200, lambda path, count: [inputs.with_files(path, count)]),
        "commits": (500, lambda path, count: [inputs.with_commits(path, count)]),
        "pages": (20, lambda path, count: [sample, "--report", inputs.report_of(path.with_suffix(".pdf"), count)]),
    }
    figures = {}
    with TemporaryDirectory() as folder:
        for unit, (count, arguments) in directions.items():
            small, large = ([*AUDIT, *arguments(Path(folder, f"{unit}{n}"), n)] for n in (count, 10 * count))
            figures[f"{10 * count} / {count} {unit}, time"] = seconds(large, 1) / seconds(small, 1)
            figures[f"{10 * count} / {count} {unit}, memory"] = megabytes(large) / megabytes(small)
    return figures
