"""The sidebar, and moving between pages. The hearing in view is in the address, so it survives a reload."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from courtroom.export.escape import inline
from courtroom.paths import shipped
from courtroom.store import Store
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import hearing_name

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


class _Link(NamedTuple):
    title: str
    icon: str
    address: str


def sidebar(store: Store, current: str) -> None:
    hearing = store.hearings.find(hearing_in_view())
    st.sidebar.html(_menu(current, hearing.id, hearing_name(hearing)) if hearing else _menu(current))


@lru_cache(maxsize=64)
def _menu(current: str, hearing_id: str = "", name: str = "") -> str:
    query = f"?hearing={hearing_id}" if hearing_id else ""
    return markup.rendered(
        "sidebar.html",
        current=current,
        name=name,
        start=[_link(HOME)],
        about_one=[_link(title, query) for title in _ABOUT_ONE_HEARING],
        others=[_link(title) for title in _scripts() if title not in (HOME, *_ABOUT_ONE_HEARING)],
    )


def _link(title: str, query: str = "") -> _Link:
    path = "./" if title == HOME else title.replace(" ", "_")
    return _Link(title, _ICONS.get(title, "description"), path + query)


def hearing_in_view() -> str:
    """The one in the address, or else the last that this browser tab opened."""
    if hearing_id := st.query_params.get("hearing"):
        st.session_state["hearing_in_view"] = hearing_id
    return str(st.session_state.get("hearing_in_view", ""))


def page_link(title: str, label: str = "", **parameters: str) -> None:
    """`label` is read as Markdown."""
    st.page_link(
        _scripts()[title],
        label=label or title,
        icon=f":material/{_link(title).icon}:",
        query_params=parameters,
    )


def open_another(label: str, title: str, names: Mapping[str, str], key: str) -> None:
    """A menu of links to the page `title`, whose address names one item, as `?docket=ID`. Drawn only when open."""
    menu = st.popover(label, icon=":material/folder_open:", key=key, on_change="rerun")
    if menu.open:
        with menu:
            for item_id, name in names.items():
                page_link(title, inline(name), **{title.lower(): item_id})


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
