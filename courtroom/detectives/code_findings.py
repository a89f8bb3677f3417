"""Findings that point at a place in the student's Python."""

from collections.abc import Iterable

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.program import unparsed_files
from courtroom.analysis.program.source import Site
from courtroom.detectives.probe import SURE, Finding


def yes(rationale: str, site: Site, confidence: float = SURE) -> Finding:
    return Finding(True, rationale, site.excerpt, confidence)


def no(rationale: str, site: Site | None = None, confidence: float = SURE) -> Finding:
    return Finding(False, rationale, site.excerpt if site else Excerpt(), confidence)


def undetermined(case: Casefile, paths: Iterable[str]) -> Finding | None:
    path = next(iter(paths), None)
    if path is None:
        return None
    reason = unparsed_files(case).get(path)
    if reason is None:
        return Finding(None, f"This may rest on code in {path} that could not be followed.", Excerpt(path))
    return Finding(None, f"This may rest on {path}, which could not be read: {reason}.", Excerpt(path))
