"""What a click costs: each page's rerun, against an empty Streamlit page with one chart.

Real servers are driven over their own websocket, on stored hearings of the samples. The figure is the server's CPU
time, which a busy machine disturbs least. Both servers have the dashboard's settings.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from threading import Event
from unittest.mock import patch
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from courtroom.catalogue import SAMPLES, shipped_rubric
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.run import RunOptions, run_docket
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.intake.samples import sample_repository
from courtroom.paths import shipped
from courtroom.records.request import Access, Request
from courtroom.records.rubric import document_of
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store
from courtroom.store.classes import Entry, Terms
from courtroom.store.rubrics import Rubrics
from courtroom.ui.docket.page import TABS as CLASS_TABS
from courtroom.ui.hearing.verdict import TABS
from courtroom.ui.rubric.page import TABS as RUBRIC_TABS
from tests.support.browser import Dashboard, dashboard
from tests.support.waiting import PATIENCE

View = tuple[str, str, str]  # Its name, its page and its query.

ROUNDS, RERUNS = 3, 20
_CLASS = list(enumerate(list(SAMPLES) * 15))
EMPTY_PAGE = """
import plotly.graph_objects as go
import streamlit as st

st.plotly_chart(go.Figure(go.Heatmap(z=[[1, 2, 3]] * 10)))
"""
_STREAMLIT = (sys.executable, "-P", "-m", "streamlit", "run")


def measure() -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        views = list(_views(**_fill_store(home)))
        with dashboard(home) as ours, _empty_server(Path(scratch) / "empty") as empty:
            rounds = [_round(ours, empty, views) for _ in range(ROUNDS)]
    return {name: median(ratios[name] for ratios in rounds) for name in rounds[0]}


def _round(ours: Dashboard, empty: Dashboard, views: list[View]) -> dict[str, float]:
    """The empty page is timed between all the others, so that both meet the same weather."""
    costs, floors = {}, []
    for name, page, query in views:
        costs[name] = _cost(ours, page, query, RERUNS)
        floors.append(_cost(empty, "", "", RERUNS // 2))
    return {name: cost / fmean(floors) for name, cost in costs.items()}


def _views(hearing: str, docket: str, rubric: str) -> Iterator[View]:
    """Every page, and every tab and kind of exhibit."""
    about = {"hearing": hearing}
    yield "New hearing", "", ""
    for script in sorted(shipped("pages").glob("*.py")):
        page = script.stem.partition("_")[2]
        yield page.replace("_", " "), page, urlencode(about | {"docket": "new", "rubric": "new"})
    for tab in list(TABS)[1:]:
        yield f"Verdict, {tab}", "Verdict", urlencode(about | {"tab": tab})
    yield "Evidence, by detective", "Evidence", urlencode(about | {"tab": "By detective"})
    yield "Evidence, code", "Evidence", urlencode(about | {"criterion": "safe_tool_engineering"})
    yield "Evidence, diagram", "Evidence", urlencode(about | {"criterion": "swarm_visual"})
    for tab in CLASS_TABS:
        yield f"Docket, {tab}", "Docket", urlencode({"docket": docket, "tab": tab})
    for tab in RUBRIC_TABS:
        yield f"Rubric, {tab}", "Rubric", urlencode({"rubric": rubric, "tab": tab})


def _fill_store(home: Path) -> dict[str, str]:
    """A class of the samples, an edited copy of the rubric, and a hearing of the flawed one, which has most to show."""
    with patch.dict(os.environ, COURTROOM_HOME=str(home)):
        store, rubric, bench = Store(), shipped_rubric(), BenchChoice(kind="rules")
        students = [Entry(student=f"Student {at}", repo=str(sample_repository(name))) for at, name in _CLASS]
        docket_id = store.dockets.open(Terms(name="Samples", bench=bench), rubric)
        enrol(store, docket_id, Intake(students))
        run_docket(store, docket_id, Access(), Event(), RunOptions())
        hearing_id = open_hearing(store, Request(repo=str(sample_repository("flawed"))), rubric, bench)
        hear(store, hearing_id)
        document = document_of(rubric)
        document["dimensions"][0]["weight"] = 2
        rubric_id = Rubrics(store.database).add(document)
        store.database.close()
    return {"hearing": hearing_id, "docket": docket_id, "rubric": rubric_id}


@contextmanager
def _empty_server(folder: Path) -> Iterator[Dashboard]:
    (folder / ".streamlit").mkdir(parents=True)
    shutil.copy(shipped(".streamlit/config.toml"), folder / ".streamlit")
    (folder / "empty.py").write_text(EMPTY_PAGE, encoding="utf-8")
    with dashboard(folder, cwd=folder, command=(*_STREAMLIT, "empty.py", "--server.port")) as server:
        yield server


def _cost(server: Dashboard, page: str, query: str, reruns: int) -> float:
    process = psutil.Process(server.process.pid)
    with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None) as socket:
        kept = _rerun(socket, page, query, [])
        before = sum(process.cpu_times()[:2])
        for _ in range(reruns):
            _rerun(socket, page, query, kept)
        seconds: float = sum(process.cpu_times()[:2]) - before
    if "Traceback" in server.log:  # A page that fails is quick, and must not pass for speed.
        raise RuntimeError(server.log)
    return seconds / reruns


def _rerun(socket: ClientConnection, page: str, query: str, kept: list[str]) -> list[str]:
    """A browser keeps large messages, and says which it has. Returns those of this run."""
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.query_string = query
    request.rerun_script.cached_message_hashes.extend(kept)
    socket.send(request.SerializeToString())
    large = []
    while not (message := ForwardMsg.FromString(socket.recv(PATIENCE, decode=False))).HasField("script_finished"):
        if message.metadata.cacheable:
            large.append(message.hash)
    return large


if __name__ == "__main__":
    for view, ratio in measure().items():
        print(f"{view:28}{ratio:5.2f}")
