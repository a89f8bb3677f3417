"""What the detectives drew up: the commit timeline, and the student's diagram beside the graph in their code."""

from collections.abc import Iterable
from functools import lru_cache

import plotly.graph_objects as go
import streamlit as st

from courtroom.records.exhibit import Figure, Role, Timeline, Topology
from courtroom.records.verdict import Evidence
from courtroom.text import counted, shorten
from courtroom.ui.hearing.parts.report_pages import show_figure
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.charts import show_chart, styled
from courtroom.ui.parts.colours import DARK_INK, MUTED, SERIES

_ROLE_FILLS: dict[Role, str] = {
    "terminal": "#d5d8e0",
    "detective": "#a3c9e8",
    "judge": "#f2b880",
    "justice": "#f7dd83",
    "other": "#eceae3",
}
_EDGE_STYLES = {"plain": "solid", "conditional": "dashed", "send": "bold"}


def show_exhibits(view: HearingView, evidence: Iterable[Evidence]) -> None:
    """Those that this evidence carries. A diagram and a graph are always shown together."""
    own = [item.exhibit for item in evidence if item.exhibit]
    if timeline := next((one for one in own if isinstance(one, Timeline) and one.commits), None):
        with st.container(key="card_timeline"):
            lead = f"{counted(len(timeline.commits), 'commit')}. The dates are the author's own, and prove nothing."
            markup.heading("Commit timeline", lead, level=2)
            show_chart(timeline_figure(timeline), "The commits over time, by the part of the work that they touch")
    if any(isinstance(one, Figure | Topology) for one in own):
        exhibits = [*own, *(item.exhibit for item in view.evidence)]
        figure = next((one for one in exhibits if isinstance(one, Figure)), None)
        _side_by_side(view, figure, next((one for one in exhibits if isinstance(one, Topology)), None))


def _side_by_side(view: HearingView, figure: Figure | None, topology: Topology | None) -> None:
    drawn, built = st.columns(2)
    with drawn.container(key="card_diagram", height="stretch"):
        if figure:
            markup.heading("The student's diagram", f"From page {figure.page} of the report.", level=2)
            show_figure(view, figure)
        else:
            markup.heading("The student's diagram", view.filing.report_problem or "None was found.", level=2)
    with built.container(key="card_graph", height="stretch"):
        if topology and topology.nodes:
            legend = "Detectives are blue and judges orange. A dashed edge is conditional, and a bold one a Send."
            markup.heading("The graph in the code", legend, level=2)
            st.graphviz_chart(topology_dot(topology), width="stretch", alt="The graph recovered from the code")
        else:
            markup.heading("The graph in the code", "None could be recovered.", level=2)


def topology_dot(topology: Topology) -> str:
    """Nodes are numbered, so that a student's names appear only inside quoted labels."""
    roles = {node.name: node.role for node in topology.nodes}
    ends = [name for edge in topology.edges for name in (edge.source, edge.target)]
    numbers = {name: number for number, name in enumerate(dict.fromkeys([*roles, *ends]))}
    nodes = (
        f'{number} [label="{_label(name)}", fillcolor="{_ROLE_FILLS[roles.get(name, "terminal")]}"]'
        for name, number in numbers.items()
    )
    edges = (
        f"{numbers[edge.source]} -> {numbers[edge.target]} [style={_EDGE_STYLES[edge.kind]}]" for edge in topology.edges
    )
    defaults = (
        "bgcolor=transparent; ranksep=0.3; nodesep=0.2",
        f'node [shape=box, style="rounded,filled", penwidth=0, height=0.35, fontcolor="{DARK_INK}"]',
        'node [fontname="Helvetica", fontsize=12]',
        f'edge [color="{MUTED}", arrowsize=0.6]',
    )
    return "digraph {\n" + "\n".join((*defaults, *nodes, *edges)) + "\n}"


def _label(name: str) -> str:
    return shorten(" ".join(name.split()), 40).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


@lru_cache(maxsize=8)
def timeline_figure(timeline: Timeline) -> go.Figure:
    commits = timeline.commits
    stages = sorted(dict.fromkeys(commit.stage for commit in commits), key=lambda stage: not stage)
    hovers = (
        (commit.subject, f"{commit.sha[:7]} · {commit.at:%d %b %Y, %H:%M} · {counted(commit.files, 'file')}")
        for commit in commits
    )
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": [commit.at.isoformat() for commit in commits],
        "y": [stages.index(commit.stage) for commit in commits],
        "marker": {
            "size": [min(9 + 3 * commit.files**0.5, 28) for commit in commits],
            "color": [SERIES[stages.index(commit.stage) % len(SERIES)] for commit in commits],
            "opacity": 0.8,
            "line": {"width": 0},
        },
        "hovertext": ["<br>".join(map(markup.chart_text, lines)) for lines in hovers],
        "hoverinfo": "text",
    }
    names = [markup.chart_text(stage.capitalize() or "No code") for stage in stages]
    rows = {"tickvals": list(range(len(stages))), "ticktext": names, "range": [len(stages) - 0.4, -0.6]}
    return styled([trace], 60 + 32 * len(stages), yaxis=rows | {"tickfont": {"size": 13}})
