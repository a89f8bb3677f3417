"""Taking a roster and its reports, and showing how they were read before anything is graded."""

from pathlib import Path

import streamlit as st

from courtroom.docket.columns import Columns, Role
from courtroom.docket.enrolment import Intake
from courtroom.docket.reports import Reports, match_reports, reports_at, reports_in_zip
from courtroom.docket.roster import Roster, pasted_roster, read_roster
from courtroom.intake.links import without_credentials
from courtroom.store.dockets import Entry
from courtroom.text import counted
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit

_ROLES: dict[Role, str] = {
    "student": "Name",
    "surname": "Surname, if apart",
    "username": "Username",
    "repo": "Repository",
    "id": "Student id",
    "email": "E-mail",
    "commit": "Commit",
    "report": "Report",
}
_ROWS_IN_VIEW = 6


def roster_form(visit: Visit, key: str) -> tuple[Intake, str] | None:
    """What was handed over, and the roster file's name without its ending. None until there is a usable roster."""
    left, right = st.columns(2)
    upload = left.file_uploader("Roster :gray[(CSV or xlsx)]", type=["csv", "tsv", "txt", "xlsx"], key=f"{key}_roster")
    archive = left.file_uploader(
        "Reports :gray[(a zip; leave it out if they are in the repositories)]",
        type="zip",
        key=f"{key}_reports",
        help="Each file's path must hold the student's name, id or e-mail, as in Canvas's and Moodle's downloads.",
    )
    is_local = visit.access.allowed_hosts is None
    pasted = right.text_area(
        "Or paste the links",
        key=f"{key}_pasted",
        height=92 if is_local else "stretch",
        placeholder="Ada Lovelace  https://github.com/ada/project\nhttps://github.com/bo/project",
        disabled=upload is not None,
    )
    folder = is_local and right.text_input(
        "Or a folder of reports", key=f"{key}_folder", placeholder="Its full path", disabled=archive is not None
    )
    if not upload and not pasted.strip():
        return None
    with markup.explained():
        roster = read_roster(upload.name, upload.getvalue()) if upload else pasted_roster(pasted)
        if (columns := _columns(roster, key)) is None:
            return None
        entries = roster.entries(columns)
        if archive:
            reports = match_reports(reports_in_zip(archive.name, archive.getvalue()), entries)
        else:
            reports = match_reports(reports_at(Path(folder.strip()).expanduser()), entries) if folder else Reports()
        intake = Intake(entries, reports, access=visit.access)
        _preview(intake)
        return intake, Path(upload.name).stem if upload else ""
    return None


def _columns(roster: Roster, key: str) -> Columns | None:
    candidates = roster.candidates
    doubts = [
        role for role in _ROLES if len(candidates.get(role, ())) > 1 or (role == "repo" and role not in candidates)
    ]
    titles = [f"{number}. {without_credentials(title)}" for number, title in enumerate(roster.titles, 1)]
    advice = st.container()
    columns: Columns = {}
    with st.expander("Which column is which", expanded=bool(doubts)):
        places = [*st.columns(4), *st.columns(4)]
        for place, (role, label) in zip(places, _ROLES.items(), strict=True):
            field = f"{key}_{role}_{hash(tuple(titles))}"
            # Set through the state, because a list with a default cannot be emptied.
            st.session_state.setdefault(
                field, None if role in doubts or role not in candidates else candidates[role][0]
            )
            hint = "Choose" if role in doubts else "None"
            index = place.selectbox(label, range(len(titles)), None, titles.__getitem__, key=field, placeholder=hint)
            if index is not None:
                columns[role] = index
    if unsettled := [_ROLES[role] for role in doubts if role not in columns]:
        with advice:
            markup.note("warn", f"The titles do not say which column to use. Choose one for: {', '.join(unsettled)}.")
        return None
    return columns


def _preview(intake: Intake) -> None:
    entries = list(map(intake.storable, intake.entries))
    reports = intake.reports
    table = {
        "Student": [entry.student for entry in entries],
        "Id": [entry.id for entry in entries],
        "E-mail": [entry.email for entry in entries],
        "Repository": [entry.repo for entry in entries],
        "Commit": [entry.commit for entry in entries],
        "Report": [reports.matched.get(position, entry.report) for position, entry in enumerate(entries)],
    }
    markup.heading(counted(len(entries), "student"), level=2)
    show_table(table, _ROWS_IN_VIEW)
    _name_those("No link, so no grade", [entry for entry in entries if not entry.repo])
    if reports.tree.sizes:
        without = [entry for entry, report in zip(entries, table["Report"], strict=True) if not report]
        _name_those("No report among these files, so it is looked for in the repository", without)
    if reports.unmatched:
        unused = (f"{path}: {why}." for path, why in reports.unmatched.items())
        markup.note("warn", "", unused, title=f"{counted(len(reports.unmatched), 'file')} will not be used.")


def _name_those(what: str, entries: list[Entry]) -> None:
    if entries:
        markup.note("warn", "; ".join(entry.student for entry in entries), title=f"{what}:")
