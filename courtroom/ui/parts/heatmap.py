"""A clickable grid of coloured cells."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.components.v2 import component

from courtroom.records.verdict import FLAGGED_FROM
from courtroom.ui.parts.charts import CONFIG, styled
from courtroom.ui.parts.colours import BLANK, VARIANCE_COLOURS, Swatch
from courtroom.ui.parts.markup import STATIC, chart_text

ROW_HEIGHT = 34
_HEADER_HEIGHT = 36
_LONGEST_ROW_LABEL = 52
_CHARACTER_WIDTH, _NARROWEST_CELL, _COLUMN_GAP = 7, 24, 9  # In pixels.
_DOUBT_BANDS = (FLAGGED_FROM / 4, FLAGGED_FROM / 2, FLAGGED_FROM, (1 + FLAGGED_FROM) / 2)
_CLICKS_SCRIPT = (STATIC / "heatmap.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class GridCell:
    text: str = ""
    swatch: Swatch = BLANK
    hover: tuple[str, ...] = ()  # Lines of plain text.

    @classmethod
    def of_doubt(cls, doubt: float | None, *about: str) -> "GridCell":
        if doubt is None:
            return cls("–", hover=(*about, "The court has no doubt on record here"))
        band = sum(doubt >= edge for edge in _DOUBT_BANDS)
        return cls(f"{doubt:.0%}", VARIANCE_COLOURS[band], (*about, "How likely a careful grader is to differ"))


@dataclass(frozen=True)
class Column:
    title: str
    colour: str | None = None


@dataclass(frozen=True)
class Grid:
    columns: tuple[Column, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[GridCell, ...], ...]  # Row by row.
    divider_before: int | None = None  # The column at which the totals begin.


def heatmap(grid: Grid, key: str, description: str) -> tuple[int, int] | None:
    """The row and column of the cell that was just clicked, once for each click."""
    # Plotly would squeeze the columns until their texts overlap. Below this width, the chart scrolls instead.
    st.html(f"<style>.st-key-scrolling_heatmap > div:first-child {{ min-width: {_least_width(grid)}px }}</style>")
    with st.container(key="scrolling_heatmap", gap=None):
        st.plotly_chart(_figure(grid), key=key, config=CONFIG, alt=description)
        clicks = component("heatmap_clicks", js=_CLICKS_SCRIPT, isolate_styles=False)
        size = {"rows": len(grid.rows), "columns": len(grid.columns)}
        click = clicks(
            key=sha256(key.encode()).hexdigest(), data=size, on_click_change=lambda: None, default={"click": None}
        ).click
    if not click or click["at"] == st.session_state.get(f"{key}_answered"):
        return None
    st.session_state[f"{key}_answered"] = click["at"]
    row, column = click["row"], click["column"]
    return (row, column) if row < len(grid.rows) and column < len(grid.columns) else None


def _least_width(grid: Grid) -> int:
    label = min(max(map(len, grid.rows), default=0), _LONGEST_ROW_LABEL)
    text = max((len(cell.text) for row in grid.cells for cell in row), default=0)
    column = max(text * _CHARACTER_WIDTH, _NARROWEST_CELL) + _COLUMN_GAP
    return label * _CHARACTER_WIDTH + column * len(grid.columns)


@lru_cache(maxsize=16)
def _figure(grid: Grid) -> go.Figure:
    return styled(
        [_fills(grid), _labels(grid)],
        _HEADER_HEIGHT + ROW_HEIGHT * len(grid.rows),
        hoverdistance=120,
        dragmode=False,
        shapes=_divider(grid),
        xaxis=_axis([_title(column) for column in grid.columns], side="top", range=[-0.5, len(grid.columns) - 0.5]),
        yaxis=_axis([chart_text(row, _LONGEST_ROW_LABEL) for row in grid.rows], range=[len(grid.rows) - 0.5, -0.5]),
    )


def _divider(grid: Grid) -> list[dict[str, Any]]:
    if grid.divider_before is None:
        return []
    x = grid.divider_before - 0.5
    return [
        {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": BLANK.ink, "width": 1}}
    ]


def _fills(grid: Grid) -> dict[str, Any]:
    palette = list(dict.fromkeys([BLANK.fill, *(cell.swatch.fill for row in grid.cells for cell in row)]))
    bands = [[(index + edge) / len(palette), fill] for index, fill in enumerate(palette) for edge in (0, 1)]
    return {
        "type": "heatmap",
        "z": [[palette.index(cell.swatch.fill) + 0.5 for cell in row] for row in grid.cells],
        "zmin": 0,
        "zmax": len(palette),
        "colorscale": bands,
        "showscale": False,
        "xgap": _COLUMN_GAP,
        "ygap": 4,
        "hoverinfo": "skip",
    }


def _labels(grid: Grid) -> dict[str, Any]:
    """The text and the hover labels sit on invisible markers."""
    placed = [(x, y, cell) for y, row in enumerate(grid.cells) for x, cell in enumerate(row)]
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _, _ in placed],
        "y": [y for _, y, _ in placed],
        "marker": {"symbol": "square", "size": ROW_HEIGHT - 4, "opacity": 0},
        "text": [chart_text(cell.text) for _, _, cell in placed],
        "textfont": {"color": [cell.swatch.ink for _, _, cell in placed], "size": 15, "weight": 600},
        "hovertext": ["<br>".join(map(chart_text, cell.hover)) for _, _, cell in placed],
        "hoverinfo": "text",
    }


def _title(column: Column) -> str:
    title = f"<b>{chart_text(column.title, 30)}</b>"
    return f'<span style="color:{column.colour}">{title}</span>' if column.colour else title


def _axis(labels: list[str], **more: Any) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels, "tickfont": {"size": 14}}
    return {**ticks, "showgrid": False, "ticks": "", "ticklabelstandoff": 6, **more}
