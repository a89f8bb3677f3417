"""Showing anyone's text as text: templates that escape, and the small pieces that every page uses."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from html import escape
from pathlib import Path
from time import monotonic
from typing import Literal

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from streamlit.components.v2 import component

from courtroom.errors import CourtroomError
from courtroom.export import phrases
from courtroom.export.escape import inline
from courtroom.records.locations import link, parse_location
from courtroom.records.scale import Scale
from courtroom.records.verdict import JUDGE_NAMES, JUDGES
from courtroom.text import counted, shorten
from courtroom.ui.parts import wording
from courtroom.ui.parts.colours import shade

Tone = Literal["info", "good", "warn", "bad"]

_HERE = Path(__file__).parents[1]
STATIC = _HERE / "static"
_BUTTONS_SCRIPT = (STATIC / "buttons.js").read_text(encoding="utf-8")
_PROGRESS_SECONDS = 0.2
_ANNOUNCEMENT = "announcement"
_templates = Environment(
    loader=FileSystemLoader([_HERE / "templates", _HERE]),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {
    "JUDGES": JUDGES,
    "JUDGE_NAMES": JUDGE_NAMES,
    "Scale": Scale,
    "counted": counted,
    "link": link,
    "parse_location": parse_location,
    "phrases": phrases,
    "shade": shade,
    "wording": wording,
}


def _with_code(text: str) -> Markup:
    """Detectives and models put names in backticks. Nothing else of Markdown is honoured."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(str(text))))


_templates.filters["with_code"] = _with_code


def rendered(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)


def show(template: str, **values: object) -> None:
    st.html(rendered(template, **values))


def _ignore(_: str) -> None:
    pass


def pressed_in(template: str, key: str, on_press: Callable[[str], None] = _ignore, **values: object) -> str | None:
    """Show a template that has buttons (`parts.button`), and return the value of the one just pressed.

    `on_press` gets that value before the page is drawn, for a press that changes what the template shows.
    A list drawn this way is one element. Made of Streamlit's own containers and buttons, it is several times slower.
    """
    return pressed_in_rendered(rendered(template, **values), key, on_press)


def pressed_in_rendered(html: str, key: str, on_press: Callable[[str], None] = _ignore) -> str | None:
    """`html` must come from `rendered`: it is shown as it is."""
    key = sha256(key.encode()).hexdigest()  # Streamlit refuses a key with two underscores in a row, as ids may have.

    def tell() -> None:
        if value := st.session_state.get(key, {}).get("pressed"):  # A late press may be on a list that is gone.
            on_press(value)

    buttons = component("buttons", html="<div></div>", js=_BUTTONS_SCRIPT, isolate_styles=False)
    pressed: str | None = buttons(key=key, data={"html": html}, on_pressed_change=tell).pressed
    return pressed


def heading(title: str, lead: str = "", level: Literal[1, 2] = 1) -> None:
    show("heading.html", title=title, lead=lead, level=level)


def note(tone: Tone, text: str, items: Iterable[str] = (), title: str = "") -> None:
    """In place of `st.info` and its kin, which read Markdown."""
    show("note.html", tone=tone, title=title, text=text, items=list(items))


def empty_state(icon: str, title: str, text: str) -> None:
    show("empty_state.html", icon=icon, title=title, text=text)


def chart_text(text: str, limit: int = 80) -> str:
    """Plotly reads tags, `%{…}` and `$…$` in labels."""
    return escape(shorten(" ".join(text.split()), limit), quote=False).replace("%", "&#37;").replace("$", "&#36;")


@contextmanager
def explained() -> Iterator[None]:
    """A failure that the instructor can act on becomes a message, in place."""
    try:
        yield
    except CourtroomError as error:
        note("bad", str(error))


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[float], None]]:
    """Gives what to call with the share done. Work that is over at once draws nothing."""
    bar, drawn = st.empty(), monotonic()

    def advance(share: float) -> None:
        nonlocal drawn
        if monotonic() - drawn > _PROGRESS_SECONDS:
            bar.progress(share, text)
            drawn = monotonic()

    yield advance
    bar.empty()


def announce(text: str, icon: str = "check_circle") -> None:
    """A toast on the next full run of a page."""
    st.session_state[_ANNOUNCEMENT] = (text, icon)


def show_announcement() -> None:
    if announcement := st.session_state.pop(_ANNOUNCEMENT, None):
        text, icon = announcement
        st.toast(inline(text), icon=f":material/{icon}:")
