"""The student's own files, as the general facts see them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from posixpath import basename, splitext

from tree_sitter import Query, QueryCursor

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.languages.code import CodeFile, in_unread_languages, understood_files
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import PYTHON, Site, Source
from courtroom.detectives.checks.files import is_own_work, nearest_root
from courtroom.detectives.checks.globs import matches_path
from courtroom.detectives.checks.search import unread_language, unreadable
from courtroom.detectives.probe import Finding
from courtroom.records.file_kinds import is_migration, is_own_code, is_source, is_test

_MUCH_OF_THE_CODE = 1 / 5
_BUILT = re.compile(r"(^|/)(target|build|dist|out|bin|publish|\.env[^/]*)(/|$)|\.(jar|war|whl)$")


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


def own_code_files(case: Casefile, tests: bool = False) -> list[CodeFile]:
    """In the other languages that are understood: the tests, or the rest."""
    return [file for file in understood_files(case) if is_test(file.path) == tests and not is_migration(file.path)]


def is_generated(case: Casefile, path: str) -> bool:
    """Whether a file that is not there would be a tool's output, or is left out of git on purpose."""
    return bool(_BUILT.search(path)) or not is_own_code(f"{path}/") or matches_path(path, _ignored(case))


def may_be_made(case: Casefile, path: str) -> bool:
    """Also if it is data that the code names, and so may write."""
    if is_generated(case, path):
        return True
    if is_source(path):
        return any(f"writefile {basename(path)}" in text for text in case.submission.texts.values())
    stem, suffix = splitext(basename(path))
    # A name is often put together as the program runs, as in f"model_{depth}.bin".
    opening = re.escape(re.split(r"[_=\d-]", stem)[0])
    named = re.compile(
        rf"""{re.escape(stem + suffix)}|["'/]{opening}[^"'\n]{{0,40}}[{{%][^"'\n]{{0,40}}{re.escape(suffix)}"""
    )
    return any(named.search(text) for name, text in case.submission.texts.items() if is_source(name))


@shared
def _ignored(case: Casefile) -> tuple[str, ...]:
    """The last part of each pattern, so that it matches from any folder."""
    texts = (text for path, text in case.submission.texts.items() if basename(path) == ".gitignore")
    lines = (line.strip().rstrip("/*") for text in texts for line in text.split("\n"))
    return tuple(filter(None, (basename(line) for line in lines if not line.startswith(("#", "!")))))


def accusing(find: Callable[[Casefile], Finding]) -> Callable[[Casefile], Finding]:
    """For a fact that a file is missing. It may only be among those that were not seen."""

    @wraps(find)
    def guarded(case: Casefile) -> Finding:
        return Finding(None, case.submission.unseen) if case.submission.unseen else find(case)

    return guarded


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


def unless_in_unread_language(case: Casefile, absent: Finding, sign: re.Pattern[str] | None = None) -> Finding:
    """`absent`, unless much of the code is in a language that is not read, or such a file shows the sign."""
    submission = case.submission
    unread = {path: language for path, language in in_unread_languages(case).items() if not is_test(path)}
    if absent.found is None or not unread:
        return absent
    read = sum(len(source.text) for source in own_sources(case)) + sum(len(one.text) for one in own_code_files(case))
    size = sum(submission.sizes[path] for path in unread)
    is_much = size >= _MUCH_OF_THE_CODE * (size + read)
    for path, language in unread.items():
        if is_much or (sign and sign.search(submission.texts.get(path, ""))):
            doubt = unread_language(path, language)
            return Finding(None, doubt.reason, doubt.excerpt)
    return absent


def unless_unparsed(sources: Iterable[Source], absent: Finding) -> Finding:
    """`absent`, unless one of these files does not parse."""
    source = next((source for source in sources if not source.is_readable), None)
    return undetermined_by(source.path, source.problem) if source else absent
