"""What a page knows of its visitor. The gate has kept out everyone else before any page runs."""

import streamlit as st

from courtroom.errors import CourtroomError
from courtroom.records.request import Access
from courtroom.ui.parts import markup
from courtroom.ui.serving.gate import in_force
from courtroom.ui.serving.sharing import streamlits_sharing


def require() -> Access:
    """What the visitor's clones may reach. No page opens where sign-in is called for and no gate stands."""
    if in_force.sign_ins:
        return Access(allowed_hosts=in_force.sign_ins.sharing.git_hosts)
    if streamlits_sharing():
        raise CourtroomError("Sign-in is set up, but is not in force. Start Courtroom again, with courtroom serve.")
    return Access()


def signed_in_name() -> str:
    """The visitor's address on the court's list, or "" where there is no sign-in. Callbacks and fragments may ask too.

    The provider's display name will not do for a record, since people choose their own.
    """
    if in_force.sign_ins is None:
        return ""
    sign_in = in_force.sign_ins.admitted(st.context.cookies)
    if sign_in is None:
        raise CourtroomError("You are signed out. Load the page again to sign in.")
    return sign_in.email


def show_account() -> None:
    if name := signed_in_name():
        st.sidebar.html(markup.rendered("serving/gate/account.html", name=name))
