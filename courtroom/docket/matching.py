"""Where two similar submissions match, to be shown side by side."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from courtroom.docket.fingerprints import Fingerprint, Values, fingerprints
from courtroom.docket.similarity import Pair

_GAP_LINES = 3


@dataclass(frozen=True)
class Stretch:
    path: str
    first_line: int
    last_line: int
    text: str


def matching_code(pair: Pair, ignored: Values) -> list[tuple[Stretch, Stretch]]:
    """The stretches that the two have in common, the longest first."""
    left_texts, right_texts = pair.first.source(), pair.second.source()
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


def _follows(earlier: Fingerprint, later: Fingerprint) -> bool:
    return earlier.path == later.path and earlier.first_line <= later.first_line <= earlier.last_line + _GAP_LINES


def _stretch(first: Fingerprint, last: Fingerprint, texts: dict[str, str]) -> Stretch:
    lines = texts[first.path].split("\n")[first.first_line - 1 : last.last_line]
    return Stretch(first.path, first.first_line, last.last_line, "\n".join(lines))
