"""What every Plotly chart shares."""

from typing import Any

# Plotly uses NumPy if it finds it among the modules, even while a hearing's thread has only half imported it.
import numpy  # noqa: F401
import plotly.graph_objects as go
import streamlit as st

from courtroom.ui.parts.colours import SERIES

CONFIG = {"displayModeBar": False, "scrollZoom": False, "doubleClick": False}
_CLEAR = "rgba(0,0,0,0)"


def styled(traces: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """A figure that neither pans nor zooms, on the page's own background. Building one is slow: cache it."""
    # Plotly's own templates are large, and are copied on every run. The browser applies the theme anyway.
    figure = go.Figure(traces, {"template": {"layout": {"colorway": SERIES}}})
    figure.update_layout(
        height=height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        paper_bgcolor=_CLEAR,
        plot_bgcolor=_CLEAR,
        showlegend=False,
        hovermode="closest",
        hoverlabel={"align": "left", "font": {"size": 13}},
        xaxis={"fixedrange": True, "automargin": True, "zeroline": False},
        yaxis={"fixedrange": True, "automargin": True, "zeroline": False},
    )
    return figure.update_layout(**layout)


def show_chart(figure: go.Figure, description: str) -> None:
    st.plotly_chart(figure, config=CONFIG, alt=description)
