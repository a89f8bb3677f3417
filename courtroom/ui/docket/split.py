"""How one grader goes through Review: their share of it, and in which direction."""

import re

import streamlit as st

from courtroom.docket.review import Share

_MOST_GRADERS = 50
_SHARE = re.compile(r"(student|criterion)-(\d\d?)-of-(\d\d?)")


def pick_share(docket_id: str) -> tuple[Share, bool]:
    """With it, whether to finish each student before the next. The address keeps both, so it can be handed on."""
    key = f"split_{docket_id}"
    written, order = (
        st.query_params.get(name) or st.session_state.get(f"{key}_{name}", "") for name in ("share", "order")
    )
    share = _read(written)
    _keep(key, share, order == "student")
    state = {"by": share.by, "parts": share.parts, "part": share.part, "whole": order == "student"}
    st.session_state.update({f"{key}_{name}": value for name, value in state.items()})

    def changed() -> None:
        by, parts, part, whole = (st.session_state[f"{key}_{name}"] for name in state)
        _keep(key, Share(by, min(part, parts), parts), whole)

    with st.popover("Split" if share.parts == 1 else f"Part {share.part} of {share.parts}", key=f"{key}_popover"):
        st.number_input("Graders", 1, _MOST_GRADERS, key=f"{key}_parts", on_change=changed)
        st.number_input("Your part", 1, _MOST_GRADERS, key=f"{key}_part", on_change=changed)
        st.radio("Split by", ("student", "criterion"), format_func=str.capitalize, key=f"{key}_by", on_change=changed)
        st.toggle("Finish each student before the next", key=f"{key}_whole", on_change=changed)
    return share, order == "student"


def _read(written: str) -> Share:
    match = _SHARE.fullmatch(written)
    if match and 1 <= int(match[2]) <= int(match[3]) <= _MOST_GRADERS:
        return Share("student" if match[1] == "student" else "criterion", int(match[2]), int(match[3]))
    return Share()


def _keep(key: str, share: Share, whole: bool) -> None:
    values = {"share": f"{share.by}-{share.part}-of-{share.parts}" * (share != Share()), "order": "student" * whole}
    for name, value in values.items():
        st.session_state[f"{key}_{name}"] = value
        if not value:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value
