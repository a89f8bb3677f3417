"""What Streamlit's web server is given, whether `courtroom serve` or `streamlit run app.py` starts it."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware
from streamlit.web.server.server_util import get_display_address, get_url

from courtroom.ui.serving.gate import guarded
from courtroom.ui.shell import background

MIDDLEWARE = [Middleware(guarded)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    if not st.get_option("server.headless"):
        address = get_url(get_display_address(st.get_option("server.address") or "localhost"))
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # Some browsers return only when closed.
    try:
        yield
    finally:
        background.stop_all()
