"""Taking a class's roster from Canvas."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import streamlit as st

from courtroom.canvas.address import Address, configured_site, is_offered, read_address
from courtroom.canvas.ledger import link, linked_address
from courtroom.text import counted, told_apart
from courtroom.ui.parts import markup
from courtroom.ui.parts.more import more_fields
from courtroom.ui.shell.visit import Visit

if TYPE_CHECKING:
    from courtroom.canvas.client import Canvas
    from courtroom.canvas.pulling import Pulled
    from courtroom.canvas.replies import Named


def roster_from_canvas(visit: Visit, key: str, docket_id: str | None) -> "Pulled | None":
    """What was pulled in this form, if anything. A class that began without Canvas is not offered it."""
    known = linked_address(visit.store, docket_id) if docket_id else None
    if docket_id and not known:
        return None
    if is_offered(visit.access) and (fold := more_fields("Or take the roster from Canvas", f"{key}_canvas")):
        with fold, markup.explained():
            _form(visit, key, known)
    pulled: Pulled | None = st.session_state.get(f"{key}_pulled")
    if pulled:
        title = f"From Canvas: {pulled.name}, with {counted(len(pulled.entries), 'student')}."
        markup.note("warn" if pulled.remarks else "good", "", pulled.remarks, title=title)
        st.button("Put this roster aside", key=f"{key}_aside", on_click=forget, args=(key,))
    return pulled


def link_class(visit: Visit, key: str, docket_id: str) -> None:
    """Call it once the form's roster is enrolled. The pull is then used up, so that no later class inherits it."""
    if pulled := st.session_state.pop(f"{key}_pulled", None):
        link(visit.store, docket_id, pulled.address)


def sign_in_fields(visit: Visit, key: str, known: Address | None) -> "tuple[Canvas, Address] | None":
    """None until both are filled in. Each site has its own token field, so that a token never follows an edit."""
    from courtroom.canvas.client import Canvas  # Only a class that uses Canvas pays for importing its library.

    address_side, token_side = st.columns(2)
    hint = "Paste it from your browser"
    typed = address_side.text_input("Address in Canvas", str(known or configured_site()), key=key, placeholder=hint)
    address = read_address(typed) if typed.strip() else None
    token = token_side.text_input(
        "Canvas token",
        type="password",
        key=f"{key}_token_{address and address.site}",
        autocomplete="off",
        disabled=address is None,
        help="Make one in Canvas under Account, Settings. It is sent only to that Canvas, and never stored.",
    )
    return (Canvas(address, token, visit.access), address) if address and token.strip() else None


def forget(key: str) -> None:
    st.session_state.pop(f"{key}_pulled", None)


def _form(visit: Visit, key: str, known: Address | None) -> None:
    from courtroom.canvas.pulling import pull

    if not (signed_in := sign_in_fields(visit, f"{key}_canvas_address", known)):
        return
    canvas, address = signed_in
    course_side, assignment_side = st.columns(2)
    with course_side:
        course = address.course or _choose("Course", f"{key}_{address.site}", canvas.courses)
    if not course:
        return
    with assignment_side:
        listed = f"{key}_{address.site}_{course}"
        assignment = address.assignment or _choose("Assignment", listed, lambda: canvas.assignments(course))
    if assignment and st.button("Take the roster", key=f"{key}_pull", icon=":material/download:"):
        forget(key)
        chosen = Address(site=address.site, course=course, assignment=assignment)
        with st.spinner("Reading the assignment..."), markup.progress_bar("Downloading the reports") as advance:
            st.session_state[f"{key}_pulled"] = pull(canvas, chosen, advance)


def _choose(label: str, key: str, fetch: "Callable[[], list[Named]]") -> int | None:
    if not st.session_state.get(f"{key}_listed"):
        st.session_state[f"{key}_listed"] = told_apart({str(one.id): one.name for one in fetch()})
    names = st.session_state[f"{key}_listed"]
    chosen = st.selectbox(label, names, None, names.__getitem__, key=f"{key}_chosen")
    return int(chosen) if chosen else None
