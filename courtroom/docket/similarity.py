"""Pairs of submissions with much code in common. A flag to look at, which never changes a score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from courtroom.docket.fingerprints import Fingerprint, fingerprints, own_source, packed
from courtroom.store import Store
from courtroom.store.dockets import Student

FLAGGED_FROM = 0.3  # Of the smaller submission's own code.
_FEWEST_SHARED = 12  # Fingerprints, which is about ten lines.
_MOST_HOLDERS = 20  # Code in more hands than this is the course's. The bound also keeps the work linear.
_COMMON_ABOVE = 0.75  # So is code in more than this share of a small class's hands.
_GAP_LINES = 3

Values = NDArray[np.int64]


@dataclass(frozen=True)
class Pair:
    first: Student
    second: Student
    share: float


@dataclass(frozen=True)
class Similarity:
    pairs: list[Pair]  # The most alike first.
    ignored: Values  # The starter's fingerprints, and those that much of the class has.
    not_compared: list[tuple[Student, str]]  # Each with the reason.
    mostly_common: list[Student]  # Compared, but most of their code was set aside because much of the class has it.


@dataclass(frozen=True)
class Stretch:
    path: str
    first_line: int
    last_line: int
    text: str


def compare_class(store: Store, docket_id: str, progress: Callable[[float], object] = lambda _: None) -> Similarity:
    """Slow the first time, when each submission's fingerprints are taken and saved."""
    everyone = store.dockets.students(docket_id)
    students = [student for student in everyone if student.hearing and student.hearing.filing]
    starter = np.frombuffer(store.dockets.starter_fingerprints(docket_id), np.int64)
    written = []
    for done, student in enumerate(students):
        progress(done / len(students))
        written.append(_without(_values(store, student), starter))
    common = _common(written)
    owned = [_without(values, common) for values in written]

    pairs = [
        Pair(students[first], students[second], share)
        for (first, second), shared in _shared_counts(owned).items()
        if shared >= _FEWEST_SHARED and (share := shared / min(len(owned[first]), len(owned[second]))) >= FLAGGED_FROM
    ]
    pairs.sort(key=lambda pair: (-pair.share, pair.first.position))

    not_compared = [
        (student, "the work has not been read")
        for student in everyone
        if not (student.hearing and student.hearing.filing)
    ]
    mostly_common = []
    for student, values, own in zip(students, written, owned, strict=True):
        if len(values) < _FEWEST_SHARED:
            not_compared.append((student, "too little code of their own"))
        elif len(own) < _FEWEST_SHARED:
            not_compared.append((student, "nearly all of the code is shared by much of the class"))
        elif len(own) < len(values) / 2:
            mostly_common.append(student)
    return Similarity(pairs, np.union1d(common, starter), not_compared, mostly_common)


def matching_code(store: Store, pair: Pair, ignored: Values) -> list[tuple[Stretch, Stretch]]:
    """The stretches that the two have in common, the longest first."""
    left_texts, right_texts = _source(store, pair.first), _source(store, pair.second)
    left = list(fingerprints(left_texts))
    is_telling = np.isin([one.value for one in left], ignored, invert=True)
    places: dict[int, list[Fingerprint]] = defaultdict(list)
    for one in fingerprints(right_texts):
        places[one.value].append(one)

    chains: list[list[tuple[Fingerprint, Fingerprint]]] = []
    for one, telling in zip(left, is_telling, strict=True):
        if not telling or one.value not in places:
            continue
        last = chains[-1][-1] if chains and _follows(chains[-1][-1][0], one) else None
        if last and (twin := next((other for other in places[one.value] if _follows(last[1], other)), None)):
            chains[-1].append((one, twin))
        else:
            chains.append([(one, min(places[one.value], key=lambda other: other.path != one.path))])
    chains.sort(key=len, reverse=True)
    return [
        (_stretch(chain[0][0], chain[-1][0], left_texts), _stretch(chain[0][1], chain[-1][1], right_texts))
        for chain in chains
    ]


def _values(store: Store, student: Student) -> Values:
    digest = (store.parts.digest(student.hearing.id, "submission") if student.hearing else None) or ""
    body = store.dockets.fingerprints(digest)
    if body is None:
        store.dockets.save_fingerprints(digest, body := packed(fingerprints(_source(store, student))))
    return np.frombuffer(body, np.int64)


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


def _source(store: Store, student: Student) -> dict[str, str]:
    submission = store.hearings.submission(student.hearing.id) if student.hearing else None
    return own_source(submission) if submission else {}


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


def _follows(earlier: Fingerprint, later: Fingerprint) -> bool:
    return earlier.path == later.path and earlier.first_line <= later.first_line <= earlier.last_line + _GAP_LINES


def _stretch(first: Fingerprint, last: Fingerprint, texts: dict[str, str]) -> Stretch:
    lines = texts[first.path].split("\n")[first.first_line - 1 : last.last_line]
    return Stretch(first.path, first.first_line, last.last_line, "\n".join(lines))
