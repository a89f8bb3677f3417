"""A token for a private repository. It lives in memory for one run, and goes to the link's host only."""

from dataclasses import replace

import streamlit as st

from courtroom.intake.links import Link, parse_source
from courtroom.request import Access, Login


def token_field(key: str) -> str:
    return st.text_input(
        "Access token",
        type="password",
        key=key,
        autocomplete="off",
        placeholder="Only for a private repository",
        help="Used for this one clone, sent only to the link's host, and never stored. "
        "On your own machine, your usual git login works without it.",
    )


def access_for(link: str, token: str, access: Access) -> Access:
    """With the token that was typed, or the one inside the link."""
    source = parse_source(link)
    if not isinstance(source, Link):
        return access
    login = Login(source.host, "oauth2", token.strip()) if token.strip() else source.login
    return replace(access, logins=(login,)) if login else access
