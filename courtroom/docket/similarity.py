"""Groups of submissions with much code in common. A flag to look at, which never changes a score."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from threading import Event

import numpy as np

from courtroom.docket.earlier import kept_earlier
from courtroom.docket.fingerprints import Prints, Values, own_source, starter_fingerprints, submission_prints
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.records.request import Access
from courtroom.records.verdict import Filing
from courtroom.store import Store
from courtroom.text import counted, told_apart

FLAGGED_FROM = 0.3  # Of the smaller submission's own code.
_FEWEST_SHARED = 12  # Fingerprints, which is about ten lines.
_MOST_HOLDERS = 20  # Code in more hands than this is the course's. The bound also keeps the work linear.
_COMMON_ABOVE = 0.75  # So is code in more than this share of a small class's hands.


@dataclass(frozen=True, eq=False)
class Work:
    """A student's or a team's hand-in, or an earlier one."""

    title: str
    source: Callable[[], dict[str, str]]
    prints: Callable[[], Prints]
    filing: Filing | None = None
    is_earlier: bool = False
    problem: str = ""  # Why there is nothing to compare.


@dataclass(frozen=True)
class Pair:
    first: Work
    second: Work  # An earlier one always comes second.
    share: float


@dataclass(frozen=True)
class Group:
    """Each is like at least one of the others."""

    pairs: list[Pair]  # The most alike first.

    @property
    def works(self) -> list[Work]:
        return list(dict.fromkeys(work for pair in self.pairs for work in (pair.first, pair.second)))


@dataclass(frozen=True)
class Similarity:
    pairs: list[Pair]  # The most alike first.
    ignored: Values  # The starter's fingerprints, and those that much of the class has.
    compared: int  # Of the class's own submissions.
    submissions: int
    could_compare: bool
    left_out: list[str]  # What was not compared, in sentences.

    @property
    def groups(self) -> list[Group]:
        """That with the closest pair comes first."""
        linked: dict[Work, frozenset[Work]] = {}
        for pair in self.pairs:
            merged = frozenset().union(*(linked.get(work, {work}) for work in (pair.first, pair.second)))
            linked |= dict.fromkeys(merged, merged)
        groups: dict[frozenset[Work], Group] = {}
        for pair in self.pairs:
            groups.setdefault(linked[pair.first], Group([])).pairs.append(pair)
        return list(groups.values())


def compare_class(
    record: ClassRecord, progress: Callable[[float], object] = lambda _: None, access: Access | None = None
) -> Similarity:
    """Slower the first time, when each submission's fingerprints are taken and saved."""
    own = list(_handed_in(record))
    earlier, remarks = _earlier(record)
    works = own + earlier
    starter = _starter(record, access)
    if starter is None:
        remarks.append("The starter could not be read, so its code may count as similar.")
        starter = np.empty(0, np.int64)
    prints = []
    for done, work in enumerate(works):
        progress(done / len(works))
        prints.append(work.prints())
    written = [_without(one.values, starter) for one in prints]
    common = _common(written[: len(own)])
    if earlier:  # A template may be on most of this class's work, or only on most of all the work.
        common = np.union1d(common, _common(written))
    owned = [_without(values, common) for values in written]

    pairs = []
    for (first, second), shared in sorted(_shared_counts(owned).items()):
        share = shared / min(len(owned[first]), len(owned[second]))
        if first < len(own) and shared >= _FEWEST_SHARED and share >= FLAGGED_FROM:
            pairs.append(Pair(works[first], works[second], share))
    pairs.sort(key=lambda pair: -pair.share)
    has_code = [len(values) >= _FEWEST_SHARED for values in owned]
    compared = sum(has_code[: len(own)])
    left_out = [*_set_aside(works, written, owned), *_passed_over(prints), *remarks]
    return Similarity(
        pairs, np.union1d(common, starter), compared, len(own), compared > 0 and sum(has_code) > 1, left_out
    )


def _handed_in(record: ClassRecord, term: str = "") -> Iterator[Work]:
    """With the name of its `term`, the class is an earlier one."""
    store, students = record.store, record.hand_ins
    titles = told_apart({student.id: student.title for student in students})
    for student in students:
        title, hearing = titles[student.id] + f" ({term})" * bool(term), student.hearing
        if hearing and hearing.filing:
            source, prints = partial(_source, store, hearing.id), partial(_saved_prints, store, hearing.id)
            yield Work(title, source, prints, hearing.filing, bool(term))
        elif not term:
            yield Work(title, dict, partial(Prints.of, {}), problem="the work has not been read")


def _earlier(record: ClassRecord) -> tuple[list[Work], list[str]]:
    earlier = kept_earlier(record.store, record.docket.id)
    titles = told_apart({str(place): f"{work.name} (earlier)" for place, work in enumerate(earlier.works)})
    works = [
        Work(title, work.source.copy, partial(Prints.of, work.source), is_earlier=True, problem=work.problem)
        for title, work in zip(titles.values(), earlier.works, strict=True)
    ]
    remarks = []
    stored = {docket.id: docket for docket in record.store.dockets.all()}
    for docket_id in earlier.classes:
        if docket_id not in stored:
            remarks.append("An earlier class has been deleted, so it was not compared.")
        elif docket_id != record.docket.id:
            works += _handed_in(ClassRecord.load(record.store, docket_id), f"earlier: {stored[docket_id].terms.name}")
    return works, remarks


def _starter(record: ClassRecord, access: Access | None) -> Values | None:
    """A class from an older release has its starter read again, since its fingerprints were taken another way."""
    dockets, link = record.store.dockets, record.docket.terms.starter
    prints = Prints.unpacked(dockets.starter_fingerprints(record.docket.id))
    if prints is None and link and access:
        with suppress(CourtroomError):
            body = starter_fingerprints(link, access, Event())
            dockets.save_starter_fingerprints(record.docket.id, body)
            prints = Prints.unpacked(body)
    if prints is None:
        return None if link else np.empty(0, np.int64)
    return prints.values


def _source(store: Store, hearing_id: str) -> dict[str, str]:
    submission = store.hearings.submission(hearing_id)
    return own_source(submission) if submission else {}


def _saved_prints(store: Store, hearing_id: str) -> Prints:
    digest = store.parts.digest(hearing_id, "submission") or ""
    if prints := Prints.unpacked(store.dockets.fingerprints(digest)):
        return prints
    submission = store.hearings.submission(hearing_id)
    prints = submission_prints(submission) if submission else Prints.of({})
    store.dockets.save_fingerprints(digest, prints.packed())
    return prints


def _set_aside(works: Sequence[Work], written: Sequence[Values], owned: Sequence[Values]) -> list[str]:
    titles: dict[str, list[str]] = {}
    for work, values, own in zip(works, written, owned, strict=True):
        if len(values) < _FEWEST_SHARED:
            reason = f"Not compared ({work.problem or 'too little code of their own'})"
        elif len(own) < _FEWEST_SHARED:
            reason = "Not compared (nearly all of the code is shared by much of the class)"
        elif len(own) < len(values) / 2 and not work.is_earlier:
            reason = "Compared in part (most of the code is shared by much of the class)"
        else:
            continue
        titles.setdefault(reason, []).append(work.title)
    return [f"{why}: {'everyone' if len(some) == len(works) else ', '.join(some)}." for why, some in titles.items()]


def _passed_over(prints: Sequence[Prints]) -> list[str]:
    holders = Counter(suffix for one in prints for suffix in one.passed_over)
    kinds = ", ".join(f"{suffix} in {counted(count, 'submission')}" for suffix, count in holders.most_common())
    return [f"Files not compared (another language, or unreadable): {kinds}."] if kinds else []


def _without(values: Values, others: Values) -> Values:
    """Both are sorted. A search is much quicker than `np.isin`, which sorts `others` anew for every student."""
    kept: Values = values[np.searchsorted(others, values, "left") == np.searchsorted(others, values, "right")]
    return kept


def _common(written: Sequence[Values]) -> Values:
    """What much of the class has. Copies count as one hand, or enough of them would pass for the course's own code."""
    hands: list[Values] = []
    for values in written:
        if len(values) >= _FEWEST_SHARED and not any(_is_copy(values, hand) for hand in hands):
            hands.append(values)
    distinct, holders = np.unique(np.concatenate([np.empty(0, np.int64), *hands]), return_counts=True)
    common: Values = distinct[holders > min(max(len(hands) * _COMMON_ABOVE, 2), _MOST_HOLDERS)]
    return common


def _is_copy(one: Values, other: Values) -> bool:
    """Whether neither has enough that the other lacks to tell them apart."""
    if abs(len(one) - len(other)) >= _FEWEST_SHARED:
        return False
    return max(len(_without(one, other)), len(_without(other, one))) < _FEWEST_SHARED


def _shared_counts(owned: Sequence[Values]) -> Counter[tuple[int, int]]:
    """How many values each two have in common. Only those who share a value are ever paired."""
    values = np.concatenate([np.empty(0, np.int64), *owned])
    order = np.argsort(values, kind="stable")
    owners = np.repeat(np.arange(len(owned)), [len(one) for one in owned])[order].tolist() if owned else []
    _, starts, sizes = np.unique(values[order], return_index=True, return_counts=True)
    groups = Counter(
        tuple(owners[start : start + size]) for start, size in zip(starts[sizes > 1], sizes[sizes > 1], strict=True)
    )
    shared: Counter[tuple[int, int]] = Counter()
    for group, count in groups.items():
        for pair in combinations(group, 2):
            shared[pair] += count
    return shared
