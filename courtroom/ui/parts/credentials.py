"""A token for a private repository. It lives in memory for one run, and goes to the link's host only."""

from dataclasses import replace

import streamlit as st

from courtroom.intake.links import Link, parse_source, token_login
from courtroom.records.request import Access, Login


def token_field(key: str) -> str:
    return st.text_input(
        "Access token",
        type="password",
        key=key,
        autocomplete="off",
        placeholder="Only for a private repository",
        help="Sent only to the host that it is for, and never stored. "
        "On your own machine, your usual git login works without it.",
    )


def host_and_token_fields(key: str) -> tuple[Login, ...]:
    """For a class, whose links may name several hosts."""
    host_side, token_side = st.columns([1, 2])
    host = host_side.text_input("Host of private repositories", "github.com", key=f"{key}_host")
    with token_side:
        token = token_field(f"{key}_token")
    return (token_login(host.strip().lower(), token.strip()),) if token.strip() else ()


def access_for(link: str, token: str, access: Access) -> Access:
    """With the token that was typed, or the one inside the link."""
    source = parse_source(link)
    if not isinstance(source, Link):
        return access
    login = token_login(source.host, token.strip()) if token.strip() else source.login
    return replace(access, logins=(login,)) if login else access
