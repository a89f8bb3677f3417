"""A form's seldom-used fields, which cost nothing until they are first opened."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def more_fields(label: str, key: str) -> DeltaGenerator | None:
    """Where to draw them. Once opened they are always drawn, so that folding them away keeps their values."""
    fold = st.expander(label, key=f"{key}_more", on_change="rerun")
    if fold.open:
        st.session_state[f"{key}_more_opened"] = True
    return fold if st.session_state.get(f"{key}_more_opened") else None
