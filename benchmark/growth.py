"""How time and memory grow when an audit's input, or a class, is ten times as large."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from benchmark import inputs
from benchmark.exports import export_seconds
from benchmark.timing import AUDIT, docket_command, megabytes, seconds, seconds_in
from courtroom.intake.samples import sample_repository
from courtroom.ui.docket.page import TABS
from tests.support.browser import chromium, dashboard, new_page, settled

SMALL, LARGE = 50, 500
_CLICKS = 3


def measure() -> dict[str, float]:
    return _of_an_audit() | _of_a_class()


def _of_an_audit() -> dict[str, float]:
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


def _of_a_class() -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        submissions = [_small_submission(folder / "work" / str(number), number) for number in range(LARGE)]
        small, large = (
            docket_command(inputs.roster(folder / f"{size}.csv", submissions[:size])) for size in (SMALL, LARGE)
        )
        times = [seconds_in(folder / "small", small), seconds_in(folder / "large", large)]
        memory = megabytes(large)
        figures = {
            f"time, {LARGE} / {SMALL}": times[1] / times[0],
            f"memory, {LARGE} / {SMALL}": memory / megabytes(small),
            f"memory at {LARGE}, MB": memory,
        }
        at_small = export_seconds(folder / "small")
        for name, taken in export_seconds(folder / "large").items():
            figures[f"{name} at {LARGE}, seconds"] = taken
            figures[f"{name}, {LARGE} / {SMALL}"] = taken / at_small[name]
        return figures | _clicks(folder / "large")


def _small_submission(folder: Path, number: int) -> Path:
    """No two are the same, so that no cache serves the next."""
    folder.mkdir(parents=True)
    steps = "".join(f"    state = state.step_{number}_{step}({step})\n" for step in range(40))
    (folder / "main.py").write_text(f"def work(state):\n{steps}    return state\n\n\nwork(input())\n", encoding="utf-8")
    (folder / "report.md").write_text(f"# Report {number}\n\nThe work is in `main.py`.\n", encoding="utf-8")
    return folder


def _clicks(home: Path) -> dict[str, float]:
    """From a click on a tab until Chromium has drawn it."""
    times: dict[str, list[float]] = {tab: [] for tab in reversed(TABS)}
    with dashboard(home) as server, chromium() as browser:
        page = new_page(browser)
        page.goto(server.address("Docket"))
        for tab in list(times) * _CLICKS:
            settled(page)
            began = time.perf_counter()
            page.get_by_role("tab", name=tab).click()
            drawn = page.get_by_role("tabpanel", name=tab).get_by_test_id("stElementContainer").filter(visible=True)
            expect(drawn.first).to_be_visible()
            settled(page)
            times[tab].append(time.perf_counter() - began)
        if "Traceback" in server.log:  # A page that fails is quick, and must not pass for speed.
            raise RuntimeError(server.log)
    return {f"the tab {tab} at {LARGE}, seconds": median(times[tab]) for tab in TABS}
