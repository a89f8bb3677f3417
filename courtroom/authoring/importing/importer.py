"""From a published rubric to ours, with an account of every choice that was made."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import isclose
from pathlib import PurePath
from typing import Literal, NamedTuple, get_args

from courtroom.authoring.editing import add_criterion, blank
from courtroom.authoring.importing.finding import Findings, Found, find_criteria, name_of
from courtroom.authoring.importing.formats import blocks_in
from courtroom.authoring.importing.nesting import outline_of
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.scales import scale_of
from courtroom.authoring.importing.vocabulary import RUBRIC, plain_words
from courtroom.errors import CourtroomError
from courtroom.records.rubric import Rubric, rubric_from
from courtroom.records.rubric.faults import shown
from courtroom.records.rubric.format import LARGEST_NUMBER, Target
from courtroom.store.rubrics import Document
from courtroom.text import counted, listed, shorten

MOST_CRITERIA = 100
_LONGEST_NAME = 160
_WRITE_UP = r"((final|written|project|lab|technical|the|quality|of|clarity|content|file|md|pdf) ?)*"
_SHAPE = "A criterion needs its points, as in 'Tests (10 points)', or a list or a table of its levels."


class NoCriteriaError(CourtroomError):
    """The text was read, and its layout does not show what the criteria are."""


class SourceLine(NamedTuple):
    text: str
    use: Literal["criterion", "brief", "left out"]


@dataclass
class Imported:
    rubric: Rubric
    notes: list[str] = field(default_factory=list)  # Choices that were made for the instructor.
    doubts: list[str] = field(default_factory=list)  # What was guessed or not understood.
    source: list[SourceLine] = field(default_factory=list)

    @property
    def is_unsure(self) -> bool:
        return bool(self.doubts)

    @property
    def total(self) -> float:
        return round(sum(one.own_scale.points[-1] for one in self.rubric.dimensions if one.scale), 4)

    @property
    def summary(self) -> str:
        size = counted(len(self.rubric.dimensions), "criterion", "criteria")
        return f"{size}, {self.total:g} point{'s' * (self.total != 1)} in all" if self.total else size


def import_rubric(name: str, data: bytes) -> Imported:
    """From Markdown, HTML, CSV, xlsx, docx, PDF or plain text. The name need have no suffix."""
    blocks = blocks_in(name, data)
    try:
        root = outline_of(blocks)
        findings = find_criteria(root)
        document, notes, doubts = _document(findings.criteria)
    except CourtroomError as error:
        raise NoCriteriaError(f"Rubric {name}: {error}") from error
    used = {entry for found in findings.criteria for entry in found.entry.walk()}
    missed = _missed(root, findings, used)
    left_out = {*missed, *(entry for extra in findings.extras for entry in extra.walk())}
    source = [
        SourceLine(entry.source, "criterion" if entry in used else "left out" if entry in left_out else "brief")
        for entry in root.walk()
        if entry.source
    ]
    document["rubric_metadata"] = {"rubric_name": _title(source, name), "rubric_id": _identity(document)}
    document["brief"] = "\n".join(line.text for line in source if line.use != "criterion")
    imported = Imported(rubric_from(document, name), notes, doubts + findings.doubts, source)
    for extra in findings.extras:
        where = "is only in a criterion's description" if extra in used else "is only in the brief"
        imported.notes.append(f"{_quoted(extra)} {where}: bonus points and deductions are not part of full marks.")
    imported.doubts += (f"{_quoted(entry)} was not read as a criterion. It is in the brief." for entry in missed)
    imported.doubts += _disputed_total(findings, imported.total)
    return imported


def text_of(name: str, data: bytes) -> str:
    """All that a file says, as plain text."""
    lines = []
    for block in blocks_in(name, data):
        lines += [" | ".join(row) for row in block.rows if any(row)] if block.rows else [block.written]
    return "\n".join(lines)


def _document(criteria: list[Found]) -> tuple[Document, list[str], list[str]]:
    if not criteria:
        raise CourtroomError(f"no criteria were found. {_SHAPE}")
    if len(criteria) > MOST_CRITERIA:
        raise CourtroomError(f"it has {len(criteria)} criteria, and the limit is {MOST_CRITERIA}.")
    document = blank("")
    notes: dict[str, list[str]] = defaultdict(list)
    doubts: dict[str, list[str]] = defaultdict(list)
    for found, name in zip(criteria, _names(criteria), strict=True):
        if not name:
            raise CourtroomError(f"the row {_quoted(found.entry)} has levels, but no criterion's name.")
        if found.most > LARGEST_NUMBER:
            raise CourtroomError(f"{shown(name)} is worth more than {LARGEST_NUMBER:,} points.")
        scaled = scale_of(found)
        target = _target(name)
        if target != "github_repo":
            scaled.notes.append(f"{{}}: taken to be about the {'README' if target == 'readme' else 'report'}, by name.")
        add_criterion(
            document,
            name,
            target_artifact=target,
            forensic_instruction=_description(found),
            weight=scaled.weight,
            scale=[level.model_dump(exclude_defaults=True) for level in scaled.levels],
        )
        for remarks, sentences in ((notes, scaled.notes), (doubts, scaled.doubts)):
            for sentence in dict.fromkeys(sentences):
                remarks[sentence].append(name)
    return document, _said_once(notes, len(criteria)), _said_once(doubts, len(criteria))


def _said_once(remarks: dict[str, list[str]], criteria: int) -> list[str]:
    return [
        sentence.format("Every criterion" if len(names) == criteria > 1 else listed(map(shown, names), 5))
        for sentence, names in remarks.items()
    ]


def _names(criteria: list[Found]) -> list[str]:
    """A name that is used twice takes its group's too."""
    uses = Counter(found.name for found in criteria)
    names = []
    for found in criteria:
        group = name_of(found.groups[-1]) if found.groups and uses[found.name] > 1 else ""
        names.append(shorten(f"{found.name} ({group})" if group else found.name, _LONGEST_NAME))
    return names


def _description(found: Found) -> str:
    """All that stands under the criterion and is not a level."""
    parts = [found, *found.alternatives]
    levels = {entry for part in parts for level in part.levels for entry in level.walk()}
    below = [entry.source.strip() for entry in found.entry.walk() if entry not in levels and entry is not found.entry]
    line = found.entry.line
    own = line.words if len(found.name) > _LONGEST_NAME else "" if line.detail in found.name else line.detail
    return "\n".join(filter(None, (own, *below)))


def _target(name: str) -> str:
    """Only a name that is about the write-up and nothing else, since the judges may then see no code."""
    words = plain_words(name)
    if re.fullmatch(rf"{_WRITE_UP}readme ?{_WRITE_UP}", words) and "readme" in get_args(Target):
        return "readme"
    return "pdf_report" if re.fullmatch(rf"{_WRITE_UP}(report|essay|paper) ?{_WRITE_UP}", words) else "github_repo"


def _missed(root: Entry, findings: Findings, used: set[Entry]) -> list[Entry]:
    """What has points, or stands in a table of criteria, and became nothing."""
    groups = {group for found in findings.criteria for group in found.groups}
    names = {plain_words(name_of(entry)) for entry in (*groups, *(found.entry for found in findings.criteria))}
    aside = (*findings.extras, *findings.repeats, *(level for scale in findings.scales for level in scale))
    explained = used | groups | {entry for one in aside for entry in one.walk()}
    beside = {
        entry
        for group in (root, *groups)
        if any(one in used and one.is_row for one in group.children)
        for entry in group.children
    }
    return [
        entry
        for entry in root.walk()
        if entry not in explained
        and entry.source
        and entry.line.name != "Total"
        and plain_words(name_of(entry)) not in names
        and (
            (entry.is_row and entry in beside)
            or (entry.worth and entry.worth.unit != "bare" and entry.worth.most not in findings.totals)
        )
    ]


def _disputed_total(findings: Findings, total: float) -> list[str]:
    """A total that is smaller may be a section's."""
    totals = findings.totals
    if not totals or any(isclose(stated, total) for stated in (*totals, sum(totals))):
        return []
    return [f"The page gives a total of {max(totals):g}, but the criteria add up to {total:g}."]


def _quoted(entry: Entry) -> str:
    return shown(" ".join((entry.source or entry.line.words).split()).lstrip("#- "))


def _title(source: list[SourceLine], file_name: str) -> str:
    """The page's first heading, or else the file's name, unless it only says that this is a rubric."""
    headings = [
        line.text.lstrip("# ") for line in source[:5] if re.match(r"#+ \w|#+ [^|]+$", line.text) and line.use == "brief"
    ]
    for title in (*headings[:1], PurePath(file_name).stem.replace("_", " ")):
        if any(not RUBRIC.search(word) and word not in ("readme", "index") for word in plain_words(title).split()):
            return shorten(title, 80)
    return "Imported rubric"


def _identity(document: Document) -> str:
    """From the criteria alone, so that the same rubric is itself again under any file name."""
    criteria = [(one["name"], one["forensic_instruction"], one["scale"]) for one in document["dimensions"]]
    return f"imported-{hashlib.sha256(json.dumps(criteria).encode()).hexdigest()[:16]}"
