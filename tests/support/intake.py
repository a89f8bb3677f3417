from threading import Event

from courtroom.intake.reading import read_submission
from courtroom.request import Access, Request


def read(repo, access=Access(), stop=None, **fields):
    return read_submission(Request(repo=str(repo), **fields), access, stop or Event())
