"""Whether a row of a gradebook, or a file, is a student's. An identifier that contradicts a match vetoes it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from courtroom.export.names import folded, name_key
from courtroom.store.classes import Entry

SHORTEST_SURE_ID = 4  # A shorter number may be a roster's own count, a week or a version.


@dataclass(frozen=True)
class Identity:
    """What a gradebook or a file's name says about whose it is."""

    name: str = ""
    id: str = ""  # Where the source itself calls it the student's number.
    codes: tuple[str, ...] = ()  # E-mail addresses, logins, and whatever else may be an id.
    own_number: str = ""  # The course system's. It finds nobody, but a roster that was made there may give it as an id.


def contradiction(entry: Entry, other: Identity) -> str:
    """What shows that this is someone else, or nothing. The id decides, then the e-mail, then the name."""
    known = {code_key(code) for code in (other.id, *other.codes, other.own_number) if code}
    has_id, has_email = code_key(entry.id) in known, code_key(entry.email) in known
    if has_id:
        # An id can be mistyped or met by chance, so it does not stand alone against the rest.
        is_sure = len(code_key(entry.id)) >= SHORTEST_SURE_ID
        if has_email or _share_a_word(entry.student, other.name):
            return ""
        if not is_sure or (other.name and are_comparable(entry.student, other.name)):
            return "another name"
    elif rival := _rival_id(entry.id, other):
        return f"the id {rival}, not {entry.id}"
    addresses = [code for code in other.codes if "@" in code]
    if entry.email and addresses and not has_email and (other.name or not has_id):
        return f"the e-mail {addresses[0]}, not {entry.email}"
    return ""


def are_comparable(name: str, other: str) -> bool:
    """A login in place of a name, or a name in another script, says nothing against a match."""
    words, others = folded(name), folded(other)
    is_full_name = len(name.split()) > 1 and any(len(word) > 1 for word in words)
    return is_full_name and _has_latin(words) == _has_latin(others)


def code_key(code: str) -> str:
    """A spreadsheet drops an id's leading zeros, and may add `.0` or group its thousands."""
    if re.fullmatch(r"\d{1,3}([\s.,']\d{3})+", code):
        code = re.sub(r"\D", "", code)
    return re.sub(r"^0+(?=\d)|(?<=\d)\.0+$", "", code.casefold())


def _rival_id(student_id: str, other: Identity) -> str:
    """Another student's id, of the same kind as this one."""
    key = code_key(student_id)
    alike = [code for code in other.codes if re.search(r"\d", code) and _shape(code_key(code)) == _shape(key)]
    for rival in filter(None, (other.id, *alike)):
        is_own_count = len(key) < SHORTEST_SURE_ID <= len(code_key(rival))
        if key and not is_own_count and not _differ_only_in_form(key, code_key(rival)):
            return rival
    return ""


def _differ_only_in_form(code: str, other: str) -> bool:
    """As `s20261` and `2026-1` do from `20261`."""
    bare = {code_key("".join(folded(one))) for one in (code, other)}
    return len(bare) == 1 or any(code_key(re.sub(r"^\D+", "", one)) in bare - {one} for one in bare)


def _shape(code: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", code))


def _share_a_word(name: str, other: str) -> bool:
    return bool(set(folded(name)) & set(folded(other)))


def _has_latin(words: list[str]) -> bool:
    return bool(re.search("[a-z]", "".join(words)))


class Directory:
    """The people of a gradebook, to look students up in."""

    def __init__(self, people: Sequence[Identity]) -> None:
        self._people = people
        self._by_code: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for place, person in enumerate(people):
            self._by_name[name_key(person.name)].add(place)
            for code in (person.id, *person.codes):
                self._by_code[code_key(code)].add(place)
        self._by_code.pop("", None)
        self._by_name.pop("", None)

    def find(self, entry: Entry) -> tuple[int | None, str]:
        """The person's place and what they were matched by, or None and why."""
        # GitHub Classroom's roster has an id or a login where the name would be.
        codes = {"id": entry.id, "e-mail": entry.email, "login": entry.student}
        found = {how: places for how, code in codes.items() if (places := self._by_code.get(code_key(code)))}
        if named := self._by_name.get(name_key(entry.student)):
            found["name"] = named
        if not found:
            return None, "Not in the gradebook."
        agreed = sorted(set.intersection(*found.values()))
        vetoes = {place: contradiction(entry, self._people[place]) for place in agreed}
        left = [place for place, veto in vetoes.items() if not veto]
        if len(left) == 1:
            return left[0], next(iter(found))
        if left or not agreed:
            return None, "More than one row of the gradebook matches."
        return None, f"The row of {self._people[agreed[0]].name} has {vetoes[agreed[0]]}."
