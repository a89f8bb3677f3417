"""Facts about the functions of the project's main language. Tests and generated migrations are left out."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.analysis.languages.functions import Function, functions_in
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.detectives.general.own_work import (
    constructs,
    own_code_files,
    own_sources,
    undetermined_by,
    unless_in_unread_language,
    unless_unparsed,
    with_bar,
)
from courtroom.detectives.probe import Finding, probe
from courtroom.text import counted

_UNANNOTATED = ("identifier", "default_parameter")
_PYTHONS_SHARE = 1 / 10  # Of the source. A web page's scripts often outweigh the Python that a course is about.


class _Counted(NamedTuple):
    is_documented: bool | None  # None: it need not be.
    is_annotated: bool
    excerpt: Callable[[], Excerpt]


@shared
def _main_language(case: Casefile) -> str:
    sizes: dict[str, int] = defaultdict(int)
    sizes["Python"] = sum(len(one.text) or case.submission.sizes.get(one.path, 0) for one in own_sources(case))
    for file in own_code_files(case):
        sizes[file.title] += len(file.text) or case.submission.sizes.get(file.path, 0)
    return "Python" if sizes["Python"] >= _PYTHONS_SHARE * sum(sizes.values()) else max(sizes, key=sizes.__getitem__)


def _share_of_functions(
    case: Casefile, has_it: Callable[[_Counted], bool | None], share: float, bar: str, what: str
) -> Finding:
    language = _main_language(case)
    functions = [one for one in _functions(case) if has_it(one) is not None]
    having = [one for one in functions if has_it(one)]
    sources = own_sources(case) if language == "Python" else []
    # Each function in a file that does not parse might fall either way.
    hidden = sum(len(re.findall(r"\bdef ", source.text)) for source in sources if not source.is_readable)
    needed = max(1, share * (len(functions) + hidden))
    holds = len(having) >= needed
    example = next((one.excerpt() for one in functions if has_it(one) is holds), Excerpt())
    noun = "function" if language == "Python" else f"{language} function"
    tally = f"{len(having):,} of {counted(len(functions), noun)} {'has' if len(having) == 1 else 'have'} {what}"
    finding = Finding(holds, with_bar(tally, holds, bar) if functions else f"No {noun} is defined.", example)
    if holds:
        return finding
    if len(having) + hidden >= needed or any(source.path in case.submission.unread for source in sources):
        finding = unless_unparsed(sources, finding)
    for file in own_code_files(case):
        if file.title == language and (file.path in case.submission.unread or (not functions and file.problem)):
            return undetermined_by(file.path, file.problem)
    return unless_in_unread_language(case, finding)


@shared
def _functions(case: Casefile) -> list[_Counted]:
    language = _main_language(case)
    if language != "Python":
        files = (file for file in own_code_files(case) if file.title == language)
        return _counted([function for file in files for function in functions_in(file)])
    defined = constructs(own_sources(case), "function_definition")
    return [
        _Counted(_has_docstring(site), _is_annotated(site), partial(getattr, site, "excerpt"))
        for site in defined
        if not site.within("function_definition")
    ]


def _counted(functions: list[Function]) -> list[_Counted]:
    """C keeps a function's comment with its prototype, and an override inherits that of the method it overrides."""
    prototypes = [one for one in functions if not one.has_body and one.file.language in ("c", "cpp")]
    declared = {one.name for one in prototypes if one.is_documented}
    found = []
    for one in functions:
        if one.has_body or one.file.language not in ("c", "cpp"):
            is_documented = one.is_documented or one.name.rpartition("::")[2] in declared
            is_excused = one.overrides and not is_documented
            excerpt = partial(one.file.excerpt, one.line)
            found.append(_Counted(None if is_excused else is_documented, one.has_types, excerpt))
    return found


def _is_annotated(function: Site) -> bool:
    parameters = children(function.node.child_by_field_name("parameters"))
    given = [one for one in parameters if text_of(one) not in ("self", "cls", "*", "/")]
    typed = [one for one in given if one.type.startswith("typed")]
    returns = function.node.child_by_field_name("return_type") is not None
    return returns or (bool(typed) and len(typed) >= sum(one.type in _UNANNOTATED for one in given))


def _has_docstring(function: Site) -> bool:
    opening = children(function.node.child_by_field_name("body"))[:1]
    return any(one.type == "expression_statement" and one.named_children[0].type == "string" for one in opening)


@probe("general.type_annotations", "Most functions have type annotations", "Annotate parameters and return values.")
def type_annotations(case: Casefile) -> Finding:
    """Three in four functions of the main language annotate their result, or half of their parameters.

    The main language is Python if that is a tenth of the source, and otherwise the one that there is most of.
    """
    return _share_of_functions(case, lambda one: one.is_annotated, 3 / 4, "three in four", "type annotations")


@probe("general.docstrings", "Half of the functions have docstrings", "Say in a docstring what each function is for.")
def docstrings(case: Casefile) -> Finding:
    """Half of the main language's functions and methods have a docstring or a doc comment.

    That is `/** */` or `///`, and in Go, C and C++ any comment just above. An override need not have its own.
    """
    what = "a docstring" if _main_language(case) == "Python" else "a doc comment"
    return _share_of_functions(case, lambda one: one.is_documented, 1 / 2, "half", what)
