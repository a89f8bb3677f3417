"""Sign-in, in front of the whole web server: pages, their connections, downloads, pictures and uploads."""

from dataclasses import dataclass

import streamlit as st
from starlette.types import ASGIApp

from courtroom.errors import CourtroomError
from courtroom.ui.serving.gate.notices import refusal
from courtroom.ui.serving.gate.sign_ins import SignIns
from courtroom.ui.serving.sharing import streamlits_sharing


@dataclass
class _InForce:
    sign_ins: SignIns | None = None  # None unless this process is a server that asks for sign-in.


in_force = _InForce()


def guarded(app: ASGIApp) -> ASGIApp:
    """The settings are read once, at the start, so that nothing done to their file can open a running server."""
    try:
        sharing = streamlits_sharing()
    except CourtroomError as error:
        return refusal(app, str(error))
    if sharing is None:
        return app

    from courtroom.ui.serving.gate.guard import RequestGuard

    in_force.sign_ins = SignIns(sharing)
    return RequestGuard(app, in_force.sign_ins, st.get_option("server.baseUrlPath"))
