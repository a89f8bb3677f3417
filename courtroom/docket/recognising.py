"""Recognising each student in a roster that has been edited."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from courtroom.export.names import folded, name_key
from courtroom.store.classes import Entry, Student

_SAME_NAME_FROM = 0.85  # How alike a name is to itself with a slip mended.
_LONGEST_ROW_NUMBER = 3  # A column of ids may only count the rows, and passes to whoever takes the row next.
# The surest first. A key with an empty part matches nothing.
_KEYS: tuple[Callable[[Entry], tuple[str, ...]], ...] = (
    lambda entry: (entry.model_dump_json(),),
    lambda entry: (name_key(entry.student), entry.id),
    lambda entry: (entry.email.casefold(),),
    lambda entry: (name_key(entry.student), entry.repo),
    lambda entry: (entry.id,),
    lambda entry: (name_key(entry.student),),
    lambda entry: (entry.repo,),
)


def find_students(entries: Sequence[Entry], students: Sequence[Student]) -> dict[int, Student]:
    """The known student of each entry, by its place on the roster. A doubt gives a new student, never another."""
    found: dict[int, Student] = {}
    for key in _KEYS:
        taken = {student.id for student in found.values()}
        free: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        wanting: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for student in students:
            if student.id not in taken:
                free[key(student.entry)].append(student)
        for position, entry in enumerate(entries):
            if position not in found and all(key(entry)):
                wanting[key(entry)].append(position)
        for value, positions in wanting.items():
            if key is _KEYS[0] or len(positions) == len(free[value]) == 1:  # Identical rows keep their order.
                pairs = zip(positions, free[value], strict=False)
                found |= {at: student for at, student in pairs if not _is_someone_else(entries[at], student.entry)}
    return found


def _is_someone_else(new: Entry, old: Entry) -> bool:
    """Namesakes differ in their ids or addresses, and teammates, who share a link, in their names."""
    codes = ((new.id, old.id), (new.email.casefold(), old.email.casefold()))
    agreements = [new_code == old_code for new_code, old_code in codes if new_code and old_code]
    if (name_key(new.student), new.repo) == (name_key(old.student), old.repo):
        return agreements == [False, False]  # One of the two may have been mended.
    if agreements and not agreements[0]:
        return True
    is_row_number = new.id.isdecimal() and len(new.id) <= _LONGEST_ROW_NUMBER
    if agreements and not (is_row_number and new.id == old.id and agreements != [True, True]):
        return False
    was_named_after_link = old.student in old.repo
    return not was_named_after_link and not _is_mended(new.student, old.student)


def _is_mended(new: str, old: str) -> bool:
    """Parts were added or dropped, or a slip was mended. `Ana Silva` is not `Ana Souza`, nor `Team 1` `Team 2`."""
    new_words, old_words = set(folded(new)), set(folded(old))
    if re.findall(r"\d+", new) != re.findall(r"\d+", old):
        return False
    if new_words <= old_words or old_words <= new_words:
        return True
    new_letters, old_letters = "".join(folded(new)), "".join(folded(old))
    is_transposed = sorted(new_letters) == sorted(old_letters)
    return is_transposed or SequenceMatcher(None, new_letters, old_letters).ratio() >= _SAME_NAME_FROM
