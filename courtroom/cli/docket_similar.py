"""What `courtroom docket` does and says about similar code."""

from argparse import Namespace
from time import monotonic

from courtroom.cli.console import say
from courtroom.docket.earlier import Earlier, earlier_from, keep_earlier, kept_earlier
from courtroom.docket.similarity import compare_class
from courtroom.export.class_record import ClassRecord
from courtroom.export.folder import write_file
from courtroom.export.similar_pairs import SIMILARITY, pairs_csv
from courtroom.records.request import Access
from courtroom.store import Store
from courtroom.text import counted

_PROGRESS_SECONDS = 1


class SimilarityJob:
    """Earlier work is read before the run, so that a wrong folder costs no time."""

    def __init__(self, store: Store, options: Namespace) -> None:
        self._options = options
        self._earlier = Earlier() if options.no_earlier else None
        if options.earlier:
            say("Reading the earlier work...")
            self._earlier = earlier_from(store, options.earlier)
        self._said_at = monotonic()

    def write(self, record: ClassRecord) -> None:
        if self._earlier is not None:
            keep_earlier(record.store, record.docket.id, self._earlier)
        elif kept_earlier(record.store, record.docket.id) != Earlier():
            say("Kept the earlier work to compare with (--no-earlier drops it).")
        say("Comparing the code...")
        self._said_at = monotonic()
        similarity = compare_class(record, self._advance, Access())
        for remark in similarity.left_out:
            say(remark)
        path = self._options.out / SIMILARITY
        write_file(path, pairs_csv(similarity).encode("utf-8-sig"))
        found = f"{counted(len(similarity.pairs), 'similar pair')} in {counted(len(similarity.groups), 'group')}"
        say(f"{path}: {found}. {similarity.compared} of {counted(similarity.submissions, 'submission')} compared.")

    def _advance(self, share: float) -> None:
        if monotonic() - self._said_at >= _PROGRESS_SECONDS:
            say(f"Comparing the code: {share:.0%}")
            self._said_at = monotonic()
