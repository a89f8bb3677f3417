"""Which criterion is in view. It is kept in the address, and follows the reader from page to page."""

import streamlit as st

from courtroom.export.escape import inline
from courtroom.export.phrases import result_number
from courtroom.text import shorten, told_apart
from courtroom.ui.hearing.view import HearingView, awaits_review

_LONGEST_LABEL = 48


def pick_criterion(view: HearingView) -> str:
    key = f"criterion_of_{view.id}"
    wanted = (st.query_params.get("criterion"), st.session_state.get(key), *view.names)
    chosen = st.session_state[key] = next(one for one in wanted if one in view.names)
    if st.query_params.get("criterion") != chosen:
        st.query_params["criterion"] = chosen
    st.pills(
        "Criterion",
        list(view.names),
        format_func=_labels(view).__getitem__,
        key=key,
        on_change=lambda: st.query_params.update(criterion=st.session_state[key]),
        required=True,
        label_visibility="collapsed",
        persist_state="session",
        wrap=True,
    )
    return chosen


def _labels(view: HearingView) -> dict[str, str]:
    """Streamlit tells options apart by their labels."""
    labels = {}
    names = told_apart({key: shorten(name, _LONGEST_LABEL) for key, name in view.names.items()})
    for criterion_id, name in names.items():
        label = inline(name)
        if result := view.result(criterion_id):
            label += f" · **{result_number(result)}**" + " :material/flag:" * awaits_review(result)
        labels[criterion_id] = label
    return labels
