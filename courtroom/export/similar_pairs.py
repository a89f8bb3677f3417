"""The pairs of similar submissions, as CSV."""

from typing import TYPE_CHECKING

from courtroom.export.class_record import ClassRecord
from courtroom.export.csv_text import as_csv

if TYPE_CHECKING:
    from courtroom.docket.similarity import Similarity

SIMILARITY = "similarity.csv"


def similarity_csv(record: ClassRecord) -> str:
    from courtroom.docket.similarity import compare_class  # It brings numpy, which most runs do without.

    return pairs_csv(compare_class(record))


def pairs_csv(similarity: "Similarity") -> str:
    rows: list[list[object]] = [["first", "second", "share", "group"]]
    for number, group in enumerate(similarity.groups, 1):
        rows += [[pair.first.title, pair.second.title, f"{pair.share:.2f}", number] for pair in group.pairs]
    return as_csv(rows)
