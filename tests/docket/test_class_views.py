import random
import re
from threading import Event

from courtroom.docket.fingerprints import starter_fingerprints
from courtroom.docket.review import aliases, review_queue
from courtroom.docket.similarity import compare_class, matching_code
from courtroom.docket.statistics import most_missed, summarise
from courtroom.hearing.settle import accept
from courtroom.request import Access
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, criterion, rubric_of
from tests.support.repositories import write_files


def program(seed):
    dice = random.Random(seed)
    steps = (
        f"    total = total {dice.choice('+-*%')} rows.{dice.choice(['pop', 'count', 'index'])}{dice.randrange(99)}(1)"
        for _ in range(40)
    )
    return "\n".join(["def work(rows, total):", *steps, ""])


def class_of(store, tmp_path, **programs):
    entries = [entry(name, write_files(tmp_path / name, {"main.py": text})) for name, text in programs.items()]
    return graded_class(store, entries, rubric_of(SAFETY)).docket.id


def test_a_disguised_copy_is_found_and_what_everyone_shares_is_not(store, tmp_path):
    disguised = re.sub("\n", "  # mine\n\n", program(1).replace("total", "acc").replace("(1)", "( 7 )"))
    own = {"ada": program(1), "bo": disguised, "cy": program(2), "dee": program(3), "eve": program(4)}
    docket_id = class_of(store, tmp_path, **{name: program(0) + text for name, text in own.items()})
    similarity = compare_class(store, docket_id)
    (pair,) = similarity.pairs
    assert (pair.first.entry.student, pair.second.entry.student, pair.share) == ("ada", "bo", 1)
    (left, right), *_ = matching_code(store, pair, similarity.ignored)
    assert (left.first_line > 36, left.last_line > 78) == (True, True)
    assert ("total = total" in left.text, "acc = acc" in right.text) == (True, True)


def test_the_starters_code_is_no_similarity_even_in_files_that_were_edited(store, tmp_path):
    docket_id = class_of(store, tmp_path, ada=program(0) + program(1), bo=program(0) + program(2))
    assert len(compare_class(store, docket_id).pairs) == 1
    starter = write_files(tmp_path / "starter", {"main.py": program(0)})
    store.dockets.save_starter_fingerprints(docket_id, starter_fingerprints(str(starter), Access(), Event()))
    assert compare_class(store, docket_id).pairs == []


def test_a_class_with_no_verdict_has_no_pairs(store):
    assert compare_class(store, graded_class(store, [entry("No link")]).docket.id).pairs == []


def test_the_queue_starts_with_the_flagged_and_the_unscored_and_ends_with_the_settled(store, safe, unsafe):
    entries = [entry("Ada", safe), entry("Bo", unsafe), entry("Cy", unsafe), entry("No link")]
    record = graded_class(store, entries, rubric_of(SAFETY, criterion("style", manual=True)))
    accept(store, record.seats[1].hearing.id, "safety")
    seats = store.dockets.seats(record.docket.id)
    assert [seat.entry.student for seat, _ in review_queue(seats, "safety")] == ["Cy", "Ada", "Bo"]
    assert [mark.final_score for _, mark in review_queue(seats, "style")] == [None] * 3
    assert sorted(aliases(seats).values()) == [f"Student {number}" for number in (1, 2, 3, 4)]

    safety, style = summarise(record.rubric, seats)
    assert (safety.scores, safety.mean, style.scores, style.mean) == ({5: 1, 1: 2}, 7 / 3, {None: 3}, None)
    (miss,) = most_missed(record.rubric, seats)
    assert (miss.check_id, [seat.entry.student for seat in miss.seats]) == ("tools.shell_execution", ["Bo", "Cy"])
