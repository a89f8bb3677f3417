"""What an instructor's own rubric costs: a whole audit, and a check tried on work that is already stored."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark.timing import COURTROOM, seconds
from courtroom.authoring.preview import preview
from courtroom.authoring.trial import try_check
from courtroom.catalogue import shipped_rubrics
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.records.request import Request
from courtroom.records.rubric import Check
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store

MODULES = 100
_ROUTES = """from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

router = APIRouter()


class Item{n}(BaseModel):
    name: str
"""
_ROUTE = """

@router.get("/{n}/{route}")
def read_{route}(number: int) -> Item{n}:
    if number < 0:
        raise HTTPException(404)
    return Item{n}(name=str(number))
"""


def measure() -> dict[str, float]:
    """Ratios, so that they compare across machines. The work is a generated service of 500 routes."""
    with TemporaryDirectory() as scratch:
        service = _service(Path(scratch, "service"))
        verdict = seconds([COURTROOM, "audit", service, "--no-report", "--rubric", "fastapi", "--judges", "rules"])
        floor = seconds([sys.executable, "-c", "import langgraph.graph"])

        store, rubric = Store(Path(scratch, "courtroom.sqlite")), shipped_rubrics()["fastapi"]
        request, bench = Request(repo=str(service)), BenchChoice(kind="rules")
        hear(store, hearing_id := open_hearing(store, request, rubric, bench))  # This one pays for the imports.
        hearing = _cpu_seconds(lambda: hear(store, store.hearings.reopen(hearing_id, rubric, bench)))

        def trial(value: str) -> float:
            check = Check(id="trial", probe="call", value=value)
            return _cpu_seconds(lambda: try_check(store, hearing_id, check, "github_repo"))

        heavier = rubric.dimensions[0].model_copy(update={"weight": 2})
        reweighted = rubric.model_copy(update={"dimensions": (heavier, *rubric.dimensions[1:])})
        figures = {
            "own_rubric_audit_over_import": verdict / floor,
            "first_trial_over_hearing": trial("fastapi.*.get") / hearing,
            "next_trial_over_hearing": trial("fastapi.HTTPException") / hearing,
            "preview_over_hearing": _cpu_seconds(lambda: preview(store, hearing_id, reweighted)) / hearing,
        }
        store.database.close()
    return figures


def _service(folder: Path) -> Path:
    folder.mkdir()
    (folder / "main.py").write_text("from fastapi import FastAPI\n\napp = FastAPI()\n", encoding="utf-8")
    for n in range(MODULES):
        routes = "".join(_ROUTE.format(n=n, route=route) for route in range(5))
        (folder / f"routes_{n}.py").write_text(_ROUTES.format(n=n) + routes, encoding="utf-8")
    return folder


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began
