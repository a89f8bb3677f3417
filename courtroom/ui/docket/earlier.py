"""Choosing the earlier work that a class is compared with."""

from pathlib import Path

import streamlit as st

from courtroom.docket.earlier import Earlier, keep_earlier, kept_earlier, works_at, works_in
from courtroom.docket.reports import reports_in_zip
from courtroom.export.class_record import ClassRecord
from courtroom.text import counted, told_apart
from courtroom.ui.parts import markup
from courtroom.ui.parts.more import more_fields
from courtroom.ui.parts.wording import moment
from courtroom.ui.shell.visit import Visit


def show(visit: Visit, record: ClassRecord) -> None:
    store, docket_id = visit.store, record.docket.id
    if not (fold := more_fields("Earlier terms and known solutions", f"earlier_{docket_id}")):
        return
    others = [docket for docket in store.dockets.all() if docket.id != docket_id]
    labels = told_apart({docket.id: f"{docket.terms.name} · {moment(docket.opened_at)}" for docket in others})
    key = f"earlier_{docket_id}_{store.parts.digest(docket_id, 'earlier')}"  # A new key empties the form.
    with fold, markup.explained():
        kept = kept_earlier(store, docket_id)
        sources = [counted(len(kept.works), "earlier submission")] if kept.works else []
        sources += [labels[one] for one in kept.classes if one in labels]
        if sources:
            markup.note("info", "; ".join(sources), title="Compared with:")
        left, right = st.columns(2)
        upload = left.file_uploader("A zip :gray[(with a folder or a zip for each submission)]", "zip", key=key)
        is_local = visit.access.allowed_hosts is None
        folder = is_local and right.text_input("Or a folder", key=f"{key}_folder", placeholder="Its full path").strip()
        classes = right.multiselect("Or your other classes", labels, None, labels.__getitem__, key=f"{key}_classes")
        with st.container(horizontal=True):
            adding = st.button("Compare with these too", type="primary")
            dropping = kept != Earlier() and st.button("Drop the earlier work")
        if adding:
            with st.spinner("Reading the earlier work..."):
                given = works_in(upload.name, reports_in_zip(upload.name, upload.getvalue())) if upload else []
                given += works_at(Path(folder).expanduser()) if folder else []
            works = (*kept.works, *(work for work in given if work not in kept.works))
            kept = Earlier(works=works, classes=tuple(dict.fromkeys([*kept.classes, *classes])))
        if adding or dropping:
            keep_earlier(store, docket_id, Earlier() if dropping else kept)
            st.rerun()
