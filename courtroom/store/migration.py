"""From format 1 to format 2. No stored verdict changes, and each keeps the very decisions that it had."""

import json
from pathlib import Path

from courtroom.catalogue import lending_rubrics
from courtroom.records.rubric.borrowing import with_borrowed_checks
from courtroom.records.verdict import Correction
from courtroom.store.database import FORMAT, Database
from courtroom.store.hand_ins import HandIns
from courtroom.store.hearings import Hearings
from courtroom.store.parts import Parts
from courtroom.store.rubrics import Rubrics


def upgrade(database: Database, parts: Parts, hearings: Hearings, hand_ins: HandIns) -> None:
    """All or nothing, and once, however many processes open the store together."""
    if database.format == FORMAT:
        return
    with database.transaction():
        if database.format == FORMAT:
            return
        made_on = database.run(
            "SELECT corrections.number, hearings.id, body FROM corrections "
            "LEFT JOIN hearings ON hearings.number = made_on"
        )
        database.run_script(Path(__file__).with_name("format_1_to_2.sql").read_text(encoding="utf-8"))
        _identify_hearings(database, hearings)
        for number, hearing_id, body in made_on:
            if hearing_id:
                _say_what_it_was_made_on(database, hearings, number, hearing_id, body)
        _pin_hand_ins(database, parts, hearings, hand_ins)
        _write_out_borrowed_checks(Rubrics(database))
        database.run(f"PRAGMA user_version = {FORMAT}")


def _identify_hearings(database: Database, hearings: Hearings) -> None:
    for hearing in hearings.where("true", ()):
        database.run(
            "UPDATE hearings SET whose = seat, rubric_id = ? WHERE id = ?",
            (hearings.rubric(hearing.id).identity, hearing.id),
        )
        if hearing.filing:
            hearings.identify(hearing, hearing.filing)


def _say_what_it_was_made_on(database: Database, hearings: Hearings, number: int, hearing_id: str, body: str) -> None:
    filing = hearings.get(hearing_id).filing
    correction = Correction.model_validate_json(body).model_copy(update={"hand_in": filing.hand_in if filing else ""})
    database.run("UPDATE corrections SET body = ? WHERE number = ?", (correction.model_dump_json(), number))
    # Format 1 let a decision reach other students and other work. Such a verdict stays, and passes nothing on.
    database.run(
        "UPDATE hearings SET whose = id WHERE seat IS NULL "
        "AND id IN (SELECT hearing_id FROM corrected_hearings WHERE correction = ?) "
        "AND (whose, rubric_id) != (SELECT whose, rubric_id FROM hearings WHERE id = ?)",
        (number, hearing_id),
    )


def _pin_hand_ins(database: Database, parts: Parts, hearings: Hearings, hand_ins: HandIns) -> None:
    database.run("UPDATE seats SET stamp = '' WHERE hearing_id IS NULL")  # The report went with the hearing.
    for student_key, stamp, hearing_id in database.run(
        "SELECT id, stamp, hearing_id FROM seats WHERE hearing_id NOT NULL"
    ):
        hearing = hearings.get(hearing_id)
        hand_ins.assign(student_key, hearing.request, hearing_id)
        if hearing.filing:
            # A regrade opens a hearing long after its source was read.
            readings = hearings.where("seat = ? AND filing NOT NULL ORDER BY number", (student_key,))
            first = next(one for one in readings if (one.filing, one.request) == (hearing.filing, hearing.request))
            hand_ins.pin(hearing_id, hearing.filing.commit, first.opened_at)
        if stamp and hearing.request.report:
            details = json.dumps({"report_name": hearing.request.report.name})
            database.run("UPDATE seats SET details = ? WHERE id = ?", (details, student_key))
            parts.share_report(hearing_id, student_key)


def _write_out_borrowed_checks(rubrics: Rubrics) -> None:
    """In format 1, any saved criterion with a shipped id and no checks was graded by the shipped checks."""
    for lender in lending_rubrics():
        for rubric_id, document in rubrics.all().items():
            rubrics.save(rubric_id, with_borrowed_checks(document, lender))
