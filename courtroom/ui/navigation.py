"""The sidebar, and moving between pages. The hearing in view is in the address, so it survives a reload."""

from collections.abc import Sequence
from functools import cache
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from courtroom.paths import shipped
from courtroom.store import Store
from courtroom.ui import markup

HOME = "New hearing"
FOLLOWED = "followed_hearing"
_ABOUT_ONE_HEARING = ("Live hearing", "Evidence", "Judges", "Disagreements", "Verdict")
_ICONS = {
    HOME: "add_circle",
    "Live hearing": "sensors",
    "Evidence": "fact_check",
    "Judges": "groups",
    "Disagreements": "grid_on",
    "Verdict": "gavel",
    "Past hearings": "history",
    "Compare": "compare_arrows",
    "Docket": "school",
    "Rubric": "rule",
}


def sidebar(store: Store) -> None:
    hearing = store.hearings.find(hearing_in_view())
    about = {"hearing": hearing.id} if hearing else {}
    with st.sidebar:
        markup.show("brand.html")
        page_link(HOME, stretch=True)
        markup.show("sidebar_section.html", title="This hearing", hearing=hearing)
        for title in _ABOUT_ONE_HEARING:
            page_link(title, stretch=True, **about)
        markup.show("sidebar_section.html", title="All work", hearing=None)
        for title in _scripts():
            if title not in (HOME, *_ABOUT_ONE_HEARING):
                page_link(title, stretch=True)


def hearing_in_view() -> str:
    """The one in the address, or else the last that this browser tab opened."""
    if hearing_id := st.query_params.get("hearing"):
        st.session_state["hearing_in_view"] = hearing_id
    return str(st.session_state.get("hearing_in_view", ""))


def page_link(title: str, label: str = "", *, stretch: bool = False, **parameters: str) -> None:
    """`label` is read as Markdown."""
    st.page_link(
        _scripts()[title],
        label=label or title,
        icon=f":material/{_ICONS.get(title, 'description')}:",
        query_params=parameters,
        width="stretch" if stretch else "content",
    )


def go_to(title: str, **parameters: str) -> NoReturn:
    st.switch_page(_scripts()[title], query_params=parameters)


def follow(hearing_id: str) -> NoReturn:
    """Watch a hearing that has just been started. However soon it ends, its verdict opens next."""
    st.session_state[FOLLOWED] = hearing_id
    go_to("Live hearing", hearing=hearing_id)


def open_tab(labels: Sequence[str], key: str) -> tuple[str, DeltaGenerator]:
    """Tabs of which only the open one is drawn. It is kept in the address."""
    wanted = st.query_params.get("tab", "")
    label = st.session_state[key] = wanted if wanted in labels else labels[0]
    tabs = st.tabs(labels, key=key, on_change=lambda: st.query_params.update(tab=st.session_state[key]))
    return label, tabs[labels.index(label)]


@cache
def _scripts() -> dict[str, str]:
    """Each page's script by its title: `20_Past_hearings.py` is "Past hearings"."""
    files = sorted(shipped("pages").glob("[0-9]*.py"))
    return {HOME: "app.py"} | {file.stem.partition("_")[2].replace("_", " "): f"pages/{file.name}" for file in files}
