"""A table of plain text."""

from collections.abc import Mapping, Sequence

import streamlit as st

_ROW_PIXELS = 35


def show_table(columns: Mapping[str, Sequence[str]], rows_in_view: int, **widths: int) -> None:
    """Columns that hold nothing are left out. `widths` are in pixels, by a column's title."""
    if filled := {title: cells for title, cells in columns.items() if any(cells)}:
        rows = min(max(map(len, filled.values())), rows_in_view + 0.5)  # Half a row shows that there are more.
        settings = {title: st.column_config.TextColumn(width=width) for title, width in widths.items()}
        st.dataframe(
            filled,
            height=int(_ROW_PIXELS * (rows + 1)),
            row_height=_ROW_PIXELS,
            hide_index=True,
            column_config=settings,
        )
