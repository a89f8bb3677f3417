"""`pattern`: matches of a structural pattern."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.languages.code import CodeFile, code_files
from courtroom.analysis.languages.grammars import BY_SUFFIX, LANGUAGES, OTHER_NAMES, syntax_tree
from courtroom.analysis.languages.shapes import places_of, shape_of
from courtroom.analysis.languages.spellings import other_spellings
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import Site, Source
from courtroom.detectives.checks.globs import expanded, is_in_scope
from courtroom.detectives.checks.other_names import spelt_in_unread_code
from courtroom.detectives.checks.search import Doubt, Search, joined, quoting, unreadable
from courtroom.records.file_kinds import is_own_code, suffix_of
from courtroom.records.rubric import Check, nearest_hint
from courtroom.records.rubric.faults import shown

_SUPPORTED = f"Patterns can search {', '.join(LANGUAGES)}."


def faults_in(check: Check) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    languages = _languages(check)
    if languages:
        for pattern in check.values:
            if not any(shape_of(pattern, language) for language in languages):
                of = " or ".join(languages) if len(languages) < len(LANGUAGES) else "any language that can be searched"
                advice = "Write it as code, with $NAME for any one part and $$$ for any number."
                yield (
                    "value",
                    f"{shown(pattern)} is not one whole expression, statement or declaration of {of}. {advice}",
                )
    elif check.language:
        hint = nearest_hint(check.language, LANGUAGES)
        yield "language", f"{shown(check.language)} is not supported. {_SUPPORTED}{hint}"
    else:
        yield "paths", f"{shown(check.paths)} names files of a language that is not supported. {_SUPPORTED}"


def search(case: Casefile, check: Check) -> Search:
    languages = [name for name in _languages(check) if any(shape_of(pattern, name) for pattern in check.values)]
    in_python = _search_python(case, check) if "python" in languages else Search()
    places: list[tuple[CodeFile, int]] = []
    doubt: Doubt | None = None
    for file in code_files(case):
        if file.language not in languages or not is_in_scope(file.path, check.path_globs):
            continue
        places += ((file, line) for line in _lines_in(file.text, file.language, check.values))
        is_unread = file.path in case.submission.unread
        if (is_unread or any(_may_hold(file.text, pattern) for pattern in check.values)) and file.problem:
            doubt = doubt or unreadable(file.path, file.problem)

    def may_be_meant(path: str) -> bool:
        is_in_language = "javascript" in languages if suffix_of(path) in (".html", ".htm") else not check.language
        return is_in_language and suffix_of(path) not in BY_SUFFIX and is_in_scope(path, check.path_globs)

    doubt = doubt or spelt_in_unread_code(case, list(map(_words, check.values)), may_be_meant)
    return joined(in_python, quoting(places, lambda place: place[0].excerpt(place[1]), doubt))


def _search_python(case: Casefile, check: Check) -> Search:
    layout, submission = layout_of(case), case.submission
    places: list[tuple[Source, int]] = []
    doubt: Doubt | None = None
    for path in layout.paths:
        if path in submission.starter or not is_own_code(path) or not is_in_scope(path, check.path_globs):
            continue
        source, text = layout.source(path), submission.texts.get(path)
        places += ((source, line) for line in _lines_in(source.text, "python", check.values))
        if source.problem and (text is None or any(_may_hold(text, pattern) for pattern in check.values)):
            doubt = doubt or unreadable(path, source.problem)
    return quoting(places, lambda place: _site_at(*place).excerpt, doubt)


def _site_at(source: Source, line: int) -> Site:
    text = source.text.split("\n", line)[line - 1]
    start = line - 1, len(text) - len(text.lstrip())
    return Site(source, source.root.descendant_for_point_range(start, start) or source.root)


def _languages(check: Check) -> list[str]:
    """The one stated, else those of the files that `paths` names, else all."""
    if stated := check.language.strip().lower():
        name = OTHER_NAMES.get(stated, stated)
        return [name, "tsx"] if name == "typescript" else [name] if name in LANGUAGES else []
    suffixes = _suffixes(check)
    if not suffixes or "" in suffixes:
        return list(LANGUAGES)
    return [name for name, language in LANGUAGES.items() if suffixes.intersection(language.suffixes)]


def _suffixes(check: Check) -> set[str]:
    """With an empty one for a glob that leaves the suffix open."""
    return {suffix if suffix[1:].isalpha() else "" for suffix in map(suffix_of, expanded(check.path_globs))}


def _lines_in(text: str, language: str, patterns: tuple[str, ...]) -> list[int]:
    """The line of each match."""
    shapes = {pattern: shape for pattern in patterns if (shape := shape_of(pattern, language))}
    root = syntax_tree(text, language)
    # Where the matches start, by the line on which they end: that is the same in every spelling.
    starts: dict[int, list[int]] = {}
    for spelling in (text, *sorted(other_spellings(root, language) - {text})):
        possible = [shape for pattern, shape in shapes.items() if _may_hold(spelling, pattern)]
        tree = syntax_tree(spelling, language) if possible and spelling != text else root
        ranges = (node.range() for shape in possible for node in places_of(shape, tree))
        found = defaultdict(list)
        for place in {(one.start.index, one.end.index): one for one in ranges}.values():
            found[place.end.line].append(place.start.line + 1)
        starts |= {end: lines for end, lines in found.items() if len(lines) > len(starts.get(end, ()))}
    return sorted(chain(*starts.values()))


def _may_hold(text: str, pattern: str) -> bool:
    return all(word in text for word in _words(pattern))


def _words(pattern: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"\$+\w*", " ", pattern))
