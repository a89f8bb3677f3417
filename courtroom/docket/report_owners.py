"""Whose a report is, by its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from courtroom.docket.teams import team_name_key
from courtroom.export.identity import SHORTEST_SURE_ID, Identity, are_comparable, contradiction
from courtroom.export.names import folded
from courtroom.store.classes import Entry

# A course system puts the uploader's name, and numbers of its own, before the name that the student gave the file.
_SYSTEM_LABELS = (
    re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<number>\d+)_assign(?:submission|feedback)_"),  # Moodle
    re.compile(r"(?:^|/)(?P<name>[^/_ ]*)(?:_LATE|_late)?_(?P<number>[1-9]\d*)_\d{3,}_"),  # Canvas
)
_ADDRESS = re.compile(r"[^\s/@(\[<]+@[a-z\d-]+(?:\.[a-z\d-]+)+", re.IGNORECASE)
_DATE = re.compile(r"(19|20)\d\d((0\d|1[0-2])[0-3]\d)?")


@dataclass(frozen=True)
class Upload:
    """A path, in the parts that say whose it is."""

    own_words: str  # What people wrote: folders, and the file's name without its suffix.
    uploader: str = ""  # The name that a course system put on it,
    number: str = ""  # and that system's number for them, which is no student's id.

    @classmethod
    def at(cls, path: str) -> "Upload":
        stem = path.rpartition(".")[0]
        for pattern in _SYSTEM_LABELS:
            if label := pattern.search(stem):
                return cls(f"{stem[: label.start()]}/{stem[label.end() :]}", label["name"], label["number"])
        return cls(stem)


def find_owners(paths: Sequence[str], entries: Sequence[Entry]) -> tuple[dict[str, int], dict[str, str]]:
    """Each path's student, by place on the roster. And for each of the other paths, why it is nobody's."""
    index = _NameIndex(entries)
    uploads = {path: Upload.at(path) for path in paths}
    named = {path: index.owners(upload) for path, upload in uploads.items()}
    common = _words_of_several_students(uploads, named)
    owners, unowned = {}, {}
    for path, upload in uploads.items():
        is_labelled = bool(index.named_in(upload.uploader))
        vetoes = {place: _veto(entries[place], upload, is_labelled, common) for place in named[path]}
        left = [place for place, veto in vetoes.items() if not veto]
        names = {tuple(sorted(folded(entries[place].student))) for place in vetoes}
        teams = {team_name_key(entries[place]) for place in vetoes}
        if not vetoes and (team := index.team_in(upload.own_words)) is not None:
            owners[path] = team
        elif not vetoes:
            unowned[path] = "it names no student"
        elif left and len(teams) == 1 and teams != {""}:
            owners[path] = left[0]
        elif len(left) > 1 or len(names) > 1:
            unowned[path] = f"it could belong to {' or '.join(entries[place].student for place in vetoes)}"
        elif left:
            owners[path] = left[0]
        else:
            unowned[path] = f"it names {entries[named[path][0]].student}, but has {vetoes[named[path][0]]}"
    return owners, unowned


def _words_of_several_students(uploads: Mapping[str, Upload], named: Mapping[str, list[int]]) -> set[str]:
    """A number in the files of several students is the course's, and nobody's id."""
    words: dict[tuple[int, ...], set[str]] = defaultdict(set)
    for path, upload in uploads.items():
        if named[path]:
            words[tuple(named[path])].update(folded(upload.own_words))
    uses = Counter(word for used in words.values() for word in used)
    return {word for word, students in uses.items() if students > 1}


def _veto(entry: Entry, upload: Upload, is_labelled: bool, common: set[str]) -> str:
    """What in the path shows that the file is someone else's."""
    if upload.uploader and not is_labelled and are_comparable(entry.student, upload.uploader):
        uploader = "".join(folded(upload.uploader))
        if not any(word in uploader for word in folded(entry.student) if len(word) > 2):
            return f"the name of another uploader, {upload.uploader}"
    words = folded(upload.own_words)
    # Only a word as long as the student's own id can be another's.
    ids = [word for word in words if len(word) == len(entry.id) >= SHORTEST_SURE_ID]
    ids = [word for word in ids if word == entry.id.casefold() or not (word in common or _DATE.fullmatch(word))]
    # An address runs into the words around it, so the student's own is looked for whole.
    has_own_address = entry.email and entry.email.casefold() in upload.own_words.casefold()
    addresses = [entry.email] if has_own_address else _ADDRESS.findall(upload.own_words)
    return contradiction(entry, Identity(codes=(*ids, *addresses)))


class _NameIndex:
    """Each way to write a student in a file's name, without the gaps, as Canvas does: `lovelaceada`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._places: dict[str, set[int]] = defaultdict(set)
        self._teams: dict[str, set[int]] = defaultdict(set)
        firsts: dict[str, int] = {}
        for place, entry in enumerate(entries):
            if team := "".join(folded(entry.team)):
                for key in _spellings_of_team(team):
                    self._teams[key].add(firsts.setdefault(team_name_key(entry), place))
            words = folded(entry.student)
            names = ["".join(words[turn:] + words[:turn]) for turn in range(len(words))]
            codes = ["".join(folded(text)) for text in (entry.id, entry.email, entry.email.partition("@")[0])]
            for key in (*names, *(code for code in codes if len(code) >= SHORTEST_SURE_ID)):
                self._places[key].add(place)

    def owners(self, upload: Upload) -> list[int]:
        """The uploader comes before anyone whom the student named. An id tells namesakes apart."""
        mentions = self.named_in(upload.own_words)
        if labels := self.named_in(upload.uploader):
            uploaders = set.union(*labels)
            mentions = labels + [places for places in mentions if places & uploaders]
        return sorted(set.intersection(*mentions) or set.union(*mentions)) if mentions else []

    def named_in(self, text: str) -> list[set[int]]:
        return _mentions(text, self._places)

    def team_in(self, text: str) -> int | None:
        """The first member of the only team that it names. A file or folder may be called just `B` or `7`."""
        whole_names = (self._teams.get(f"team{''.join(folded(part))}", set()) for part in text.split("/"))
        teams = set().union(*_mentions(text, self._teams), *whole_names)
        return teams.pop() if len(teams) == 1 else None


def _spellings_of_team(name: str) -> list[str]:
    """A name as short as `A` or `7` turns up in any file's name, so it counts only after the word for a team."""
    bare = re.sub(r"^(team|group)", "", name)
    is_distinctive = len(name) >= SHORTEST_SURE_ID and not name.isdecimal()
    return [f"team{bare}", f"group{bare}", *[name] * is_distinctive]


def _mentions(text: str, places_by_key: Mapping[str, set[int]]) -> list[set[int]]:
    """Who can be meant by each name or code in it. `Ann Lee Smith` does not also name Ann Lee."""
    words = folded(text)
    mentions, reached = [], 0
    for start in range(len(words)):
        for end in range(len(words), max(start, reached), -1):
            if places := places_by_key.get("".join(words[start:end])):
                mentions.append(places)
                reached = end
                break
    return mentions
