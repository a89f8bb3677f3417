"""What every page starts with. A deep link runs a page without app.py, so nothing may be left to app.py."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st

from courtroom.errors import CourtroomError
from courtroom.ui.parts import colours, markup
from courtroom.ui.serving import sign_in
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit, shared_store

# Our own picture: Streamlit would fetch a named icon from another host.
_LOGO = (markup.STATIC / "logo.svg").read_text(encoding="utf-8")
_log = logging.getLogger(__name__)


@contextmanager
def frame(title: str) -> Iterator[Visit]:
    st.set_page_config(f"{title} · Courtroom", _LOGO, layout="wide", initial_sidebar_state=225)
    st.html(_dressing(), unsafe_allow_javascript=True)
    try:
        visit = Visit(access=sign_in.require(), store=shared_store())
        navigation.sidebar(visit.store, title)
        sign_in.show_account()
    except CourtroomError as error:
        markup.note("bad", str(error), title="Courtroom cannot open")
        st.stop()
    markup.show_announcement()
    try:
        with markup.explained():
            yield visit
    except Exception:
        _log.exception("The page %s failed.", title)
        advice = "Nothing that was saved is lost. The terminal that runs Courtroom shows the cause."
        markup.note("bad", advice, title="This page could not be shown")


@cache
def _dressing() -> str:
    """The script adds the styles: Streamlit would search a style element anew on each run, which is slow."""
    sheets = [sheet.read_text(encoding="utf-8") for sheet in sorted(markup.STATIC.glob("*.css"))]
    script = (markup.STATIC / "frame.js").read_text(encoding="utf-8")
    return f"<script>{script}frame({json.dumps(''.join(sheets) + colours.stylesheet())})</script>"
