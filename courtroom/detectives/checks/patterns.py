"""`pattern`: matches of a structural pattern, in languages other than Python."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from courtroom.analysis.casefile import Casefile, code_excerpt
from courtroom.analysis.languages.grammars import BY_SUFFIX, LANGUAGES, OTHER_NAMES, rule_for, syntax_tree
from courtroom.analysis.languages.spellings import other_spellings
from courtroom.detectives.checks.globs import expanded, is_in_scope
from courtroom.detectives.checks.search import Doubt, Search, quoting, unreadable
from courtroom.records.file_kinds import is_own_code, suffix_of
from courtroom.records.rubric import Check, nearest_hint
from courtroom.records.rubric.faults import shown

_SCRIPTS = ("javascript", "typescript", "tsx")
_SUPPORTED = f"Patterns can search {', '.join(LANGUAGES)}."
_FOR_PYTHON = "For Python, use the probes 'call', 'import', 'decorator' and 'base_class'."


def faults_in(check: Check) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    languages = _languages(check)
    if languages:
        for pattern in check.values:
            if not any(rule_for(pattern, language) for language in languages):
                of = " or ".join(languages) if len(languages) < len(LANGUAGES) else "any language that can be searched"
                advice = "Write it as code, with $NAME for any one part and $$$ for any number."
                yield (
                    "value",
                    f"{shown(pattern)} is not one whole expression, statement or declaration of {of}. {advice}",
                )
    elif check.language:
        hint = (
            f" {_FOR_PYTHON}" if check.language.lower() in ("python", "py") else nearest_hint(check.language, LANGUAGES)
        )
        yield "language", f"{shown(check.language)} is not supported. {_SUPPORTED}{hint}"
    else:
        hint = f" {_FOR_PYTHON}" if _suffixes(check) & {".py", ".ipynb"} else ""
        yield "paths", f"{shown(check.paths)} names files of a language that is not supported. {_SUPPORTED}{hint}"


def search(case: Casefile, check: Check) -> Search:
    submission, languages = case.submission, _languages(check)
    places: list[tuple[str, int]] = []
    doubt: Doubt | None = None
    for path in sorted({*submission.texts, *submission.unread} - submission.starter):
        language = BY_SUFFIX.get(suffix_of(path), "")
        if language not in languages or not is_own_code(path) or not is_in_scope(path, check.path_globs):
            continue
        rules = _rules(check, language)
        if rules and path in submission.unread:
            doubt = doubt or unreadable(path, submission.unread[path])
        elif rules:
            lines, error_line = _search_file(submission.texts[path], language, rules)
            places += ((path, line) for line in lines)
            if error_line and any(_may_hold(submission.texts[path], pattern) for pattern in check.values):
                doubt = doubt or unreadable(path, f"syntax error at line {error_line}")
    return quoting(places, lambda place: code_excerpt(submission, *place), doubt)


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


def _rules(check: Check, language: str) -> list[Any]:
    patterns = set(check.values)
    if language in _SCRIPTS:  # Either kind of quotation mark.
        patterns |= {pattern.replace(*marks) for pattern in check.values for marks in (("'", '"'), ('"', "'"))}
    return list(filter(None, (rule_for(pattern, language) for pattern in sorted(patterns))))


def _search_file(text: str, language: str, rules: list[Any]) -> tuple[list[int], int | None]:
    """The line of each match, and of the first syntax error."""
    root = syntax_tree(text, language)
    others = (syntax_tree(spelling, language) for spelling in sorted(other_spellings(root, language) - {text}))
    # Where the matches start, by the line on which they end: that is the same in every spelling.
    starts: dict[int, list[int]] = {}
    for tree in (root, *others):
        places = {(one.start.index, one.end.index): one for one in (n.range() for r in rules for n in tree.find_all(r))}
        found = defaultdict(list)
        for place in places.values():
            found[place.end.line].append(place.start.line + 1)
        starts |= {end: lines for end, lines in found.items() if len(lines) > len(starts.get(end, ()))}
    error = root.find(kind="ERROR")
    return sorted(chain(*starts.values())), error.range().start.line + 1 if error else None


def _may_hold(text: str, pattern: str) -> bool:
    return all(word in text for word in re.findall(r"\w+", re.sub(r"\$+\w*", " ", pattern)))
