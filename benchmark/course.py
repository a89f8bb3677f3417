"""A course on its own rubric, from the import to Canvas, with a small class and a large one."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmark import inputs
from benchmark.clicks import click_seconds
from benchmark.timing import COURTROOM, docket_command, floor_seconds, seconds, seconds_in
from courtroom.intake.samples import sample_repository
from tests.support.canvas_server import TOKEN, canvas_server
from tests.support.model_server import ModelServer

SMALL, LARGE = 30, 300
RUBRIC_PAGE = Path(__file__).with_name("course_rubric.md")
_IMPORT = [COURTROOM, "rubric", "import"]


def measure(zips: Path | None) -> dict[str, float]:
    floor = floor_seconds(sample_repository("strong"))
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        works = sorted(zips.resolve().rglob("*.zip")) if zips else []
        works = works or [inputs.java_zip(folder / f"{number}.zip", number) for number in range(LARGE)]
        imported = subprocess.run([*_IMPORT, str(RUBRIC_PAGE)], check=True, capture_output=True).stdout
        (rubric := folder / "imported.json").write_bytes(imported)
        times = _importing(folder) | _reading(folder, rubric)
        for students in (works[:SMALL], works):
            times |= _class(folder / str(len(students)), students, _with_checks(rubric))
    return {f"{name} / floor": taken / floor for name, taken in times.items()}


def _importing(folder: Path) -> dict[str, float]:
    lines = RUBRIC_PAGE.read_text(encoding="utf-8").splitlines()
    rows = lines[4:]
    more = [row.replace("| ", f"| Part {part}: ", 1) for part in range(1, 10) for row in rows]
    (longer := folder / "longer.md").write_text("\n".join(lines + more), encoding="utf-8")
    pages = {len(rows): RUBRIC_PAGE, len(rows + more): longer}
    return {f"rubric import, {count} criteria": seconds([*_IMPORT, page]) for count, page in pages.items()}


def _reading(folder: Path, rubric: Path) -> dict[str, float]:
    """The model answers at once, so the time is Courtroom's own."""
    times = {}
    with ModelServer() as server, patch.dict(os.environ, server.environment):
        for files in (20, 2000):
            repo = inputs.with_files(folder / f"files{files}", files)
            audit = [COURTROOM, "audit", repo, "--no-report", "--rubric", rubric, "--judges", "ollama"]
            server.requests.clear()
            times[f"a scripted model reads {files} files"] = seconds(audit, repeats=1)
            if not any(request.is_reading for request in server.requests):
                raise RuntimeError("The model was given nothing to read.")
    return times


def _with_checks(rubric: Path) -> Path:
    """Every criterion gets a score, so that there are grades to review and to post."""
    document = json.loads(rubric.read_bytes())
    words = ("breed", "extends", "/**", "public void", "assert", "simulation")
    for criterion, word in zip(document["dimensions"], words, strict=True):
        java, said = f"{criterion['id']}_java", f"{criterion['id']}_said"
        criterion["checks"] = [
            {"id": java, "probe": "file", "value": "*.java"},
            {"id": said, "probe": "text", "value": word},
        ]
        criterion["scale"][1]["needs"], criterion["scale"][2]["needs"] = [java], [java, said]
    (checked := rubric.with_name("checked.json")).write_text(json.dumps(document), encoding="utf-8")
    return checked


def _class(home: Path, works: list[Path], rubric: Path) -> dict[str, float]:
    home.mkdir()
    roster = inputs.roster(home / "class.csv", works)
    command = docket_command(roster, "--rubric", rubric)
    times = {"graded, each": seconds_in(home, command) / len(works), "run again": seconds_in(home, command)}
    times["run again with similarity"] = seconds_in(home, [*command, "--export", "similarity.csv"])
    with canvas_server() as canvas, patch.dict(os.environ, CANVAS_TOKEN=TOKEN):
        for number in range(len(works)):
            canvas.enrol(f"Student {number}")
        post = [COURTROOM, "canvas", "post", canvas.address, "--from", roster.with_suffix(""), "--yes"]
        times["posted to Canvas"] = seconds_in(home, post)
        if not any(canvas.scores()):
            raise RuntimeError("Nothing was posted.")
    times |= click_seconds(home)
    return {f"{len(works)} zips: {name}": taken for name, taken in times.items()}
