"""Submissions made in memory, for probes' tests."""

from textwrap import dedent

from courtroom.analysis.casefile import Casefile
from courtroom.records.submission import Submission
from courtroom.records.verdict import Filing


def submission_of(files=None, **fields):
    texts = {path: dedent(text) for path, text in (files or {}).items()}
    sizes = {path: len(text.encode()) for path, text in texts.items()}
    return Submission(**{"filing": Filing(repo="fixture", commit=None), "sizes": sizes, "texts": texts} | fields)


def casefile_of(files=None, **fields):
    return Casefile(submission_of(files, **fields))
