"""Facts about how the Python is written. Tests and generated migrations are left out."""

import re
from collections.abc import Callable, Iterator

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.program.source import Site, Source, children, text_of
from courtroom.detectives.general.own_work import constructs, own_sources, undetermined_by, unless_unparsed, with_bar
from courtroom.detectives.probe import LIKELY, Finding, probe
from courtroom.text import counted

_OWN_MACHINE = re.compile(r"""[A-Za-z]{0,2}["']{1,3}([A-Za-z]:(?!\\[nt]|//)[\\/]+\w\w|/(Users|home)/[\w.-]+/)""")
_UNANNOTATED = ("identifier", "default_parameter")


def _share_of_functions(case: Casefile, has_it: Callable[[Site], bool], share: float, bar: str, what: str) -> Finding:
    sources = own_sources(case)
    functions = [one for one in constructs(sources, "function_definition") if not one.within("function_definition")]
    having = [one for one in functions if has_it(one)]
    # Each function in a file that does not parse might fall either way.
    hidden = sum(len(re.findall(r"\bdef ", source.text)) for source in sources if not source.is_readable)
    needed = max(1, share * (len(functions) + hidden))
    holds = len(having) >= needed
    example = next((one for one in functions if has_it(one) is holds), None)
    tally = f"{len(having):,} of {counted(len(functions), 'function')} {'has' if len(having) == 1 else 'have'} {what}"
    rationale = with_bar(tally, holds, bar)
    finding = Finding(
        holds, rationale if functions else "No function is defined.", example.excerpt if example else Excerpt()
    )
    is_open = len(having) + hidden >= needed or any(source.path in case.submission.unread for source in sources)
    return unless_unparsed(sources, finding) if is_open and not holds else finding


def _is_annotated(function: Site) -> bool:
    parameters = children(function.node.child_by_field_name("parameters"))
    given = [one for one in parameters if text_of(one) not in ("self", "cls", "*", "/")]
    typed = [one for one in given if one.type.startswith("typed")]
    returns = function.node.child_by_field_name("return_type") is not None
    return returns or (bool(typed) and len(typed) >= sum(one.type in _UNANNOTATED for one in given))


def _is_documented(function: Site) -> bool:
    opening = children(function.node.child_by_field_name("body"))[:1]
    return any(one.type == "expression_statement" and one.named_children[0].type == "string" for one in opening)


@probe("general.type_annotations", "Most functions have type annotations", "Annotate parameters and return values.")
def type_annotations(case: Casefile) -> Finding:
    """Three in four Python functions annotate their result, or half of their parameters."""
    return _share_of_functions(case, _is_annotated, 3 / 4, "three in four", "type annotations")


@probe("general.docstrings", "Half of the functions have docstrings", "Say in a docstring what each function is for.")
def docstrings(case: Casefile) -> Finding:
    """Half of the Python functions and methods have a docstring."""
    return _share_of_functions(case, _is_documented, 1 / 2, "half", "a docstring")


def _only_tolerated(sources: list[Source]) -> Iterator[Site]:
    """What our parser accepts and Python 3 does not: a block that is not indented, and `print` without brackets."""
    yield from (block for block in constructs(sources, "block") if not children(block.node))
    yield from (one for one in constructs(sources, "print_statement") if ">>" not in one.code)


@probe("general.syntax_errors", "A Python file or notebook cell has a syntax error", "Mend the syntax error.")
def syntax_errors(case: Casefile) -> Finding:
    """A Python file, or a notebook's code cell, has a syntax error. Magics and shell lines are allowed for."""
    unread = case.submission.unread
    sources = [source for source in own_sources(case) if source.problem]
    if broken := next((source for source in sources if source.problem.startswith("syntax error")), None):
        return Finding(True, f"The file {broken.path} has a {broken.problem}.", Excerpt(broken.path), LIKELY)
    if site := next(_only_tolerated(own_sources(case)), None):
        return Finding(True, f"Python 3 refuses the code at {site.location}.", site.excerpt, LIKELY)
    if sources:
        return undetermined_by(sources[0].path, unread.get(sources[0].path, sources[0].problem))
    return Finding(False, "No Python file or notebook has a syntax error.", confidence=LIKELY)


@probe("general.swallowed_errors", "Some code ignores every error", "Catch only the errors that you can handle.")
def swallowed_errors(case: Casefile) -> Finding:
    """A bare `except`, or `except Exception`, does nothing but `pass`."""
    sources = own_sources(case)
    for handler in constructs(sources, "except_clause"):
        *caught, body = children(handler.node)
        catches_all = not caught or re.search(r"(?<![\w.])(Base)?Exception\b", text_of(caught[0]))
        if catches_all and all(text_of(statement) in ("pass", "...") for statement in children(body)):
            return Finding(True, "A handler catches every error and does nothing.", handler.excerpt)
    doubtful = [source for source in sources if not source.text or "except" in source.text]
    return unless_unparsed(doubtful, Finding(False, "No handler catches every error only to pass."))


@probe(
    "general.absolute_paths", "The code names a path on its author's own machine", "Use paths relative to the project."
)
def absolute_paths(case: Casefile) -> Finding:
    """A string in the Python starts with a drive letter, `/Users/name/` or `/home/name/`.

    Docstrings do not count, nor does a route in a decorator.
    """
    sources = own_sources(case)
    for string in constructs(sources, "string"):
        is_docstring = string.node.parent is not None and string.node.parent.type == "expression_statement"
        if _OWN_MACHINE.match(string.code) and not is_docstring and not string.within("decorator"):
            return Finding(True, "A path in the code exists only on one machine.", string.excerpt, LIKELY)
    doubtful = [source for source in sources if not source.text or _OWN_MACHINE.search(source.text)]
    return unless_unparsed(doubtful, Finding(False, "No string names a drive or a home folder.", confidence=LIKELY))
