"""Who may open a page. It is checked on every run, however the server was started."""

from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from courtroom.errors import CourtroomError
from courtroom.export.escape import inline
from courtroom.request import Access
from courtroom.ui import markup
from courtroom.ui.sharing import sharing_for


def require() -> Access:
    """What the visitor's clones may reach. For anyone who may not enter, the page ends here."""
    sharing = sharing_for(st.get_option("server.address"), _secrets())
    if sharing is None:
        return Access()
    if not (st.user.get("is_logged_in") and sharing.admits(st.user)):
        _turn_away()
    return Access(allowed_hosts=sharing.git_hosts)


def _turn_away() -> NoReturn:
    if st.user.get("is_logged_in"):
        whose = st.user.get("email") or "This account"
        markup.empty_state("lock", "You have no access", f"{whose} is not a verified address on this court's list.")
        st.container(horizontal_alignment="center").button("Sign out", on_click=st.logout)
    else:
        markup.empty_state("balance", "Courtroom", "This court holds students' work and grades.")
        st.container(horizontal_alignment="center").button("Sign in", type="primary", on_click=st.login)
    st.stop()


def show_account() -> None:
    if st.user.get("is_logged_in"):
        st.sidebar.space()
        st.sidebar.button(
            "Sign out", on_click=st.logout, icon=":material/logout:", help=inline(str(st.user.get("email")))
        )


def _secrets() -> dict[str, object]:
    """A file that cannot be read must not pass for one that asks for no sign-in."""
    if not any(Path(file).exists() for file in st.get_option("secrets.files")):
        return {}
    try:
        return st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        raise CourtroomError("The file secrets.toml cannot be read. Mend it, and start Courtroom again.") from error
