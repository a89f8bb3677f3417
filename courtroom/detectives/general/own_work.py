"""The student's own files, as the general facts see them."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Query, QueryCursor

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import PYTHON, Site, Source
from courtroom.detectives.checks.files import is_own_work, nearest_root
from courtroom.detectives.checks.search import unreadable
from courtroom.detectives.probe import Finding
from courtroom.records.file_kinds import is_migration, is_own_code, is_test


def own_paths(case: Casefile, pattern: str) -> list[str]:
    """Files that are neither empty nor the starter's, nearest the root first."""
    submission = case.submission
    named = (path for path in submission.sizes if re.search(pattern, path, re.IGNORECASE))
    return sorted((path for path in named if is_own_work(submission, path)), key=nearest_root)


def own_sources(case: Casefile, tests: bool = False) -> list[Source]:
    """Python files and notebooks: the tests, or the rest."""
    layout = layout_of(case)
    paths = (path for path in layout.paths if is_own_code(path) and not is_migration(path))
    return [layout.source(path) for path in paths if path not in case.submission.starter and is_test(path) == tests]


def constructs(sources: Iterable[Source], kind: str) -> Iterator[Site]:
    """Every construct of a kind, in order, in the files that parse."""
    query = Query(PYTHON, f"({kind}) @it")
    for source in sources:
        nodes = QueryCursor(query).captures(source.root).get("it", []) if source.is_readable else []
        yield from (Site(source, node) for node in sorted(nodes, key=lambda node: node.start_byte))


def with_bar(tally: str, holds: bool, bar: str | int) -> str:
    """A count that falls short says what would be enough."""
    return f"{tally}." if holds else f"{tally}; the check asks for {bar}."


def undetermined_by(path: str, why: str) -> Finding:
    doubt = unreadable(path, why)
    return Finding(None, doubt.reason, doubt.excerpt)


def unless_unread(case: Casefile, paths: Iterable[str], absent: Finding) -> Finding:
    """`absent`, unless one of these files could not be read."""
    path = next((path for path in paths if path not in case.submission.texts), None)
    return undetermined_by(path, case.submission.unread.get(path, "it is too large, or not text")) if path else absent


def unless_unparsed(sources: Iterable[Source], absent: Finding) -> Finding:
    """`absent`, unless one of these files does not parse."""
    source = next((source for source in sources if not source.is_readable), None)
    return undetermined_by(source.path, source.problem) if source else absent
