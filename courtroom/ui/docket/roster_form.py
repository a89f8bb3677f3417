"""Taking a roster and its reports, and showing how they were read before anything is graded."""

from datetime import datetime
from pathlib import Path

import streamlit as st

from courtroom.docket.columns import Columns, Role
from courtroom.docket.enrolment import Intake
from courtroom.docket.reports import Reports, match_reports, reports_at, reports_in_zip
from courtroom.docket.roster import Roster, pasted_roster, read_roster
from courtroom.docket.teams import team_name_key
from courtroom.intake.links import without_credentials
from courtroom.intake.tree import Tree
from courtroom.text import counted
from courtroom.ui.docket.canvas_roster import roster_from_canvas
from courtroom.ui.docket.deadlines import own_zone
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import moment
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
    "team": "Team",
    "deadline": "Own deadline",
    "junit": "Test results",
}
_ROWS_IN_VIEW = 6


def roster_form(visit: Visit, key: str, docket_id: str | None = None) -> tuple[Intake, str] | None:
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
    pulled = roster_from_canvas(visit, key, docket_id)
    if not (pulled or upload or pasted.strip()):
        return None
    with markup.explained():
        if pulled:
            roster, name = read_roster(pulled.name, pulled.roster_csv), pulled.name
        elif upload:
            roster, name = read_roster(upload.name, upload.getvalue()), Path(upload.name).stem
        else:
            roster, name = pasted_roster(pasted), ""
        pattern, results = _further(roster, key)
        if (columns := _columns(roster, key, pattern)) is None:
            return None
        entries = roster.entries(columns, pattern)
        if pulled and pulled.files:
            reports = match_reports(pulled.tree, entries)
        elif archive:
            reports = match_reports(reports_in_zip(archive.name, archive.getvalue()), entries)
        else:
            reports = match_reports(reports_at(Path(folder.strip()).expanduser()), entries) if folder else Reports()
        tested = match_reports(results, entries, "junit") if results else Reports()
        intake = Intake(entries, reports, access=visit.access, test_results=tested, zone=own_zone())
        _preview(intake)
        return intake, name
    return None


def _further(roster: Roster, key: str) -> tuple[str, Tree | None]:
    """A pattern for the links, and a zip of test results."""
    lacks_links = "repo" not in roster.candidates and "username" in roster.candidates
    with st.expander("A pattern for the links, or test results", expanded=lacks_links):
        pattern = st.text_input(
            "Pattern for rows with no link",
            key=f"{key}_pattern",
            placeholder="https://github.com/course/lab2-{username}",
            help="It may hold {username}, {id} and {team}.",
        )
        label = "Test results :gray[(a zip of JUnit files, named as reports are)]"
        archive = st.file_uploader(label, type="zip", key=f"{key}_junit")
    return pattern.strip(), reports_in_zip(archive.name, archive.getvalue()) if archive else None


def _columns(roster: Roster, key: str, pattern: str) -> Columns | None:
    candidates = roster.candidates
    doubts = [role for role in _ROLES if len(candidates.get(role, ())) > 1]
    if "repo" not in candidates and not pattern:
        doubts.append("repo")
    titles = [f"{number}. {without_credentials(title)}" for number, title in enumerate(roster.titles, 1)]
    advice = st.container()
    columns: Columns = {}
    with st.expander("Which column is which", expanded=bool(doubts)):
        places = [place for _ in range(0, len(_ROLES), 4) for place in st.columns(4)]
        for place, (role, label) in zip(places, _ROLES.items(), strict=False):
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
        "Team": [entry.team for entry in entries],
        "Repository": [entry.repo for entry in entries],
        "Commit": [entry.commit for entry in entries],
        "Report": [reports.matched.get(position, entry.report) for position, entry in enumerate(entries)],
        "Own deadline": [entry.deadline and moment(datetime.fromisoformat(entry.deadline)) for entry in entries],
        "Test results": [intake.test_results.matched.get(row, entry.junit) for row, entry in enumerate(entries)],
    }
    markup.heading(counted(len(entries), "student"), level=2)
    show_table(table, _ROWS_IN_VIEW)
    linked_teams = {team_name_key(entry) for entry in entries if entry.repo and entry.team}
    unlinked = [entry.student for entry in entries if not entry.repo and team_name_key(entry) not in linked_teams]
    _name_those("No link, so no grade", unlinked)
    if reports.tree.sizes:
        _name_those(
            "No report among these files, so it is looked for in the repository", reports.lacking(entries, "report")
        )
    if intake.test_results.tree.sizes:
        _name_those("No test results", intake.test_results.lacking(entries, "junit"))
    if unmatched := reports.unmatched | intake.test_results.unmatched:
        unused = (f"{path}: {why}." for path, why in unmatched.items())
        markup.note("warn", "", unused, title=f"{counted(len(unmatched), 'file')} will not be used.")


def _name_those(what: str, names: list[str]) -> None:
    if names:
        markup.note("warn", "; ".join(names), title=f"{what}:")
