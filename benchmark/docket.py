"""`courtroom docket` against the floor, a class of 500 against one of 50, and its exports and pages."""

import csv
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from benchmark.exports import export_seconds
from benchmark.timing import COURTROOM, floor_seconds, megabytes, seconds
from courtroom.ui.docket.page import TABS
from tests.support.browser import chromium, dashboard, new_page, settled

SMALL, LARGE = 50, 500
FEWEST = 24  # With fewer repositories than this, they are repeated: a class of two would measure only the start.
_CLICKS = 3


def measure(repos: list[Path]) -> dict[str, float]:
    return _against_floor(repos) | growth()


def _against_floor(repos: list[Path]) -> dict[str, float]:
    students = repos * -(-FEWEST // len(repos))
    floor = fmean(floor_seconds(repo) for repo in repos)
    with TemporaryDirectory() as scratch:
        each = seconds(_command(Path(scratch), students), repeats=1) / len(students)
    return {f"a class of {len(students)}, seconds a submission": each, "that / floor": each / floor}


def growth() -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        submissions = [_small_submission(folder / "work" / str(number), number) for number in range(LARGE)]
        small, large = (_command(folder / str(size), submissions[:size]) for size in (SMALL, LARGE))
        times = [
            seconds(["env", f"COURTROOM_HOME={folder / home}", *command], repeats=1)  # The stores are kept.
            for home, command in (("small", small), ("large", large))
        ]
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


def _command(folder: Path, repos: Sequence[Path]) -> list[object]:
    folder.mkdir(exist_ok=True)
    with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("student", "repo"), *((f"Student {at}", repo) for at, repo in enumerate(repos))])
    return [COURTROOM, "docket", folder / "roster.csv", "--out", folder / "out", "--judges", "rules"]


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
