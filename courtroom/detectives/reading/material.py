"""What the model is given to read, in as many parts as its context needs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.own_work import PROSE_SUFFIXES, OwnFile, own_files, unreadable_files
from courtroom.records.file_kinds import is_vendored, suffix_of
from courtroom.records.locations import parse_location
from courtroom.records.notebook import notebook_cells
from courtroom.records.question import tokens_in
from courtroom.records.submission import Submission
from courtroom.text import listed

MOST_CHARACTERS = 250_000  # Of files. Students' own work is seldom over half of this.
MOST_LISTED = 400
MOST_LISTED_IN_A_FOLDER = 30
MOST_COMMITS = 40
FOLD = "[the line continues]"
_LONGEST_LINE = 400  # A longer one is folded, so that it fits any part.
_LONGEST_REPEATED = 1000  # Characters. A longer file is given once, however many copies it has.
_ENCODED = re.compile(r"([A-Za-z0-9+/=]{40})[A-Za-z0-9+/=]{200,}")


@dataclass(frozen=True)
class Passage:
    """A file, a notebook's cell, a page of the report or a commit's message."""

    location: str
    text: str
    is_prose: bool


@dataclass(frozen=True)
class Material:
    sections: tuple[tuple[str, str], ...]  # Each heading, with the text under it.
    passages: tuple[Passage, ...]  # What may be quoted.
    gap: str  # What was not read, as a sentence. Empty if everything was.

    @property
    def tokens(self) -> int:
        """The room that holds it in one part."""
        lines = (line for heading, text in self.sections for line in (f"=== {heading} ===", *_lines(text)))
        return sum(tokens_in(line) + 1 for line in lines)

    def parts(self, room: int) -> list[str]:
        """Each of at most `room` tokens. A short file is never divided."""
        parts: list[list[str]] = [[]]
        left = room
        for heading, text in self.sections:
            title = f"=== {heading} ==="
            lines = [title, *_lines(text)]
            if parts[-1] and left < sum(tokens_in(line) + 1 for line in lines) <= room // 3:
                parts.append([])
                left = room
            for line in lines:
                if parts[-1] and tokens_in(line) >= left:
                    parts.append([] if line is title else [f"=== {heading}, continued ==="])
                    left = room - tokens_in("".join(parts[-1])) - 1
                parts[-1].append(line)
                left -= tokens_in(line) + 1
        return ["\n".join(part) for part in parts]


@shared
def material_of(case: Casefile) -> Material:
    submission = case.submission
    files, left_out = _within_budget(own_files(case))
    unread = unreadable_files(submission)
    gap = _gap(submission, left_out, unread)
    notes = dict.fromkeys(left_out, "left out for length") | dict.fromkeys(unread, "could not be read")
    sections = [("The list of files", _file_list(submission, notes))]
    sections += [("What the work holds, and you are not shown", gap)] * bool(gap)
    passages: list[Passage] = []
    first_with: dict[str, str] = {}
    for file in files:
        own = _passages(file, submission)
        text = "\n".join(map(_labelled, own))
        first = first_with.setdefault(text, file.path)
        is_repeat = first != file.path and len(text) > _LONGEST_REPEATED
        sections.append((file.path, f"[the same text as {first}]" if is_repeat else text))
        passages += own
    for page in submission.report.pages if submission.report else ():
        sections.append((f"The report, page {page.number}", page.text))
        passages.append(Passage(f"report:{page.number}", page.text, is_prose=True))
    if submission.commits:
        newest = submission.commits[-MOST_COMMITS:]
        subjects = [f"{one.at:%Y-%m-%d} {one.message.strip().partition(chr(10))[0]}" for one in newest]
        sections.append((f"The newest {len(newest)} of {len(submission.commits)} commits", "\n".join(subjects)))
        for commit, subject in zip(newest, subjects, strict=True):
            passages.append(Passage(f"commit:{commit.sha}", subject, is_prose=True))
    return Material(tuple(sections), tuple(passages), gap)


def _within_budget(files: list[OwnFile]) -> tuple[list[OwnFile], list[str]]:
    """Past the budget the longest files go first, since they are the least likely to be written by hand."""
    sizes = {file.path: sum(len(_abridged(part.content)) for part in file.parts) for file in files}
    left_out, used = [], 0
    for path in sorted(sizes, key=lambda path: (not _is_front_page(path), sizes[path])):
        if used + sizes[path] > MOST_CHARACTERS:
            left_out.append(path)
        else:
            used += sizes[path]
    kept = [file for file in files if file.path not in left_out]
    return sorted(kept, key=lambda file: (not _is_front_page(file.path), file.path)), left_out


def _is_front_page(path: str) -> bool:
    return path.lower().startswith("readme") and "/" not in path


def _passages(file: OwnFile, submission: Submission) -> list[Passage]:
    if suffix_of(file.path) == ".ipynb":
        kinds = {cell.number: cell.kind for cell in notebook_cells(submission.texts[file.path]) or ()}
        return [
            Passage(part.location, part.content, kinds[parse_location(part.location).cell or 0] != "code")
            for part in file.parts
        ]
    name = file.path.rpartition("/")[2].lower()
    is_notes = suffix_of(name) == ".txt" and not re.search("requirements|constraints|cmakelists", file.path.lower())
    is_prose = suffix_of(name) in PROSE_SUFFIXES or name == "readme" or is_notes
    return [Passage(file.path, submission.texts[file.path], is_prose)]


def _labelled(passage: Passage) -> str:
    cell = parse_location(passage.location).cell
    label = "" if cell is None else f"[{'text' if passage.is_prose else 'code'} cell {cell}]\n"
    return label + _abridged(passage.text)


def _abridged(text: str) -> str:
    return _ENCODED.sub(r"\1[encoded data]", text)


def _lines(text: str) -> Iterator[str]:
    for line in map(str.rstrip, text.split("\n")):
        pieces = re.findall(rf".{{1,{_LONGEST_LINE}}}(?:\s|$)|.{{{_LONGEST_LINE}}}", line)
        yield from (piece + FOLD for piece in pieces[:-1])
        yield from pieces[-1:]


def _file_list(submission: Submission, notes: dict[str, str]) -> str:
    """Pictures, data and models are known only from here."""
    paths = sorted((path for path in submission.sizes if not is_vendored(path)), key=lambda path: path.count("/"))
    in_folder: Counter[str] = Counter()
    lines: list[str] = []
    for path in paths:
        folder = path.rpartition("/")[0]
        in_folder[folder] += 1
        if len(lines) < MOST_LISTED and (not folder or in_folder[folder] <= MOST_LISTED_IN_A_FOLDER):
            is_empty = not submission.sizes[path] or submission.texts.get(path, "").isspace()
            note = "empty" if is_empty else notes.get(path, "")
            note = "the starter's" if path in submission.starter else note
            lines.append(f"{path} ({note})" if note else path)
    more = len(paths) - len(lines)
    return "\n".join(sorted(lines) + [f"And {more:,} more files, in crowded or deep folders."] * bool(more))


def _gap(submission: Submission, left_out: list[str], unread: list[str]) -> str:
    gaps = [
        f"These were left out for length: {listed(left_out, 6)}." if left_out else "",
        f"These could not be read: {listed(unread, 6)}." if unread else "",
        "Some pages of the report could not be read." if submission.report and submission.report.unread_pages else "",
        submission.unseen,
    ]
    return " ".join(filter(None, gaps))
