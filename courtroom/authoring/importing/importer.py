"""From a published rubric to ours, with an account of every choice that was made."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Literal, NamedTuple

from courtroom.authoring.editing import add_criterion, blank
from courtroom.authoring.importing.accounting import (
    disputed_total,
    extras_said,
    merged_said,
    passed_over,
    quoted,
    unread_levels,
    unread_said,
    unused_scales_said,
)
from courtroom.authoring.importing.finding import find_criteria
from courtroom.authoring.importing.formats import blocks_in
from courtroom.authoring.importing.found import Found, name_of
from courtroom.authoring.importing.nesting import outline_of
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
_NO_TITLE = ("readme", "index", "pasted", "text", "page", "project", "assignment", "untitled")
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
        """Full marks."""
        return self._points(bonus=False)

    def _points(self, *, bonus: bool) -> float:
        criteria = [one for one in self.rubric.dimensions if one.scale and one.bonus == bonus]
        return round(sum(one.own_scale.points[-1] for one in criteria), 4)

    @property
    def summary(self) -> str:
        size = counted(len(self.rubric.dimensions), "criterion", "criteria")
        bonus = f", and {points:g} more as a bonus" if (points := self._points(bonus=True)) else ""
        return f"{size}, {self.total:g} point{'s' * (self.total != 1)} in all{bonus}" if self.total else size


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
    skipped, mentioned = passed_over(root, findings, used)
    left_out = {*skipped, *mentioned, *(entry for extra in findings.extras for entry in extra.walk())}
    source = [
        SourceLine(entry.source, "criterion" if entry in used else "left out" if entry in left_out else "brief")
        for entry in root.walk()
        if entry.source
    ]
    document["brief"] = "\n".join(line.text for line in source if line.use != "criterion")
    document["rubric_metadata"] = {"rubric_name": _title(source, name, document), "rubric_id": _identity(document)}
    imported = Imported(rubric_from(document, name), notes, doubts + findings.doubts, source)
    imported.notes += extras_said(findings.extras, used) + unused_scales_said(findings)
    imported.doubts += (entry.doubt for entry in root.walk() if entry.doubt)
    imported.doubts += unread_said(skipped) + unread_levels(root, findings) + disputed_total(findings, imported.total)
    imported.doubts += merged_said(findings)
    is_whole = imported.total in (100, *findings.totals)
    (imported.notes if is_whole else imported.doubts).extend(unread_said(mentioned))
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
            raise CourtroomError(f"the row {quoted(found.entry)} has levels, but no criterion's name.")
        if found.most > LARGEST_NUMBER:
            raise CourtroomError(f"{shown(name)} is worth more than {LARGEST_NUMBER:,} points.")
        scaled = scale_of(found, criteria)
        target = _target(name)
        if target != "github_repo":
            scaled.notes.append(f"{{}}: taken to be about the {'README' if target == 'readme' else 'report'}, by name.")
        add_criterion(
            document,
            name,
            target_artifact=target,
            forensic_instruction=_description(found),
            weight=scaled.weight,
            bonus=found.is_bonus,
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


def _target(name: str) -> Target:
    """Only a name that is about the write-up and nothing else, since the judges may then see no code."""
    words = plain_words(name)
    if re.fullmatch(rf"{_WRITE_UP}readme ?{_WRITE_UP}", words):
        return "readme"
    return "pdf_report" if re.fullmatch(rf"{_WRITE_UP}(report|essay|paper) ?{_WRITE_UP}", words) else "github_repo"


def _title(source: list[SourceLine], file_name: str, document: Document) -> str:
    """The page's title, or the file's name, or its first criteria: the first that says which rubric this is."""
    opening = [
        line.text for line in source[:5] if line.use != "criterion" and len(line.text) < 100 and "|" not in line.text
    ]
    headings = [
        text for text in opening if text.startswith("#") or (text == source[0].text and (text[0] + text[-1]).isalnum())
    ]
    for title in (*headings[:1], PurePath(file_name).stem.replace("_", " ")):
        words = [word for word in plain_words(title).split() if not word.isdigit() and not RUBRIC.search(word)]
        if words and (title in headings or any(len(word) > 2 and word not in _NO_TITLE for word in words)):
            return shorten(title.strip("#: "), 80)
    first, *others = (one["name"] for one in document["dimensions"])
    return shorten(first, 40) + (f" and {counted(len(others), 'more criterion', 'more criteria')}" if others else "")


def _identity(document: Document) -> str:
    """The same page is the same rubric under any file name, and two assignments that share criteria are two."""
    content = json.dumps([document["dimensions"], plain_words(document["brief"])])
    return f"imported-{hashlib.sha256(content.encode()).hexdigest()[:16]}"
