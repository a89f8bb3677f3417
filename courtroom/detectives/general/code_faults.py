"""Faults that show in the code. Tests and generated migrations are left out."""

import re
from collections.abc import Iterator

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.languages.code import CodeFile
from courtroom.analysis.languages.grammars import line_of, nodes_of
from courtroom.analysis.program.source import Site, Source, children, text_of
from courtroom.detectives.general.own_work import (
    constructs,
    own_code_files,
    own_sources,
    undetermined_by,
    unless_in_unread_language,
    unless_unparsed,
    unless_unread,
)
from courtroom.detectives.probe import LIKELY, Finding, probe

# These users' folders are the same in every copy of a container or a hosted service.
_SERVICE_USERS = "jovyan|airflow|src|app|appuser|node|runner|vscode|site|hadoop|sagemaker-user"
_OWN_MACHINE = re.compile(
    r"""[A-Za-z@$]{0,2}["'`]{1,3}(file:/*|sqlite:/+)?([A-Za-z]:(?!\\[nt]\b|\\n|//\w+\.)[\\/]+\w\w"""
    rf"""|(/mnt/[a-z])?(/|\\+)(Users|home)(/|\\+)(?!({_SERVICE_USERS})/)[\w. -]+[/\\])"""
)
_STRINGS = {
    "java": ("string_literal",),
    "go": ("interpreted_string_literal", "raw_string_literal"),
    "csharp": ("string_literal", "verbatim_string_literal", "interpolated_string_expression"),
    "c": ("string_literal",),
    "cpp": ("string_literal",),
}
_SCRIPT_STRINGS = ("string", "template_string")
_READS_A_FILE = re.compile(r"file|path|open|read|load|dir|folder", re.IGNORECASE)
_CATCHES_ALL = re.compile(
    r"catch\s*(\{|\(\s*(\.\.\.|(final |const )?([\w.]+\.|std::)?(Exception|Throwable|exception)\b))"
)


def _only_tolerated(sources: list[Source]) -> Iterator[Site]:
    """What our parser accepts and Python 3 does not: a block that is not indented, and `print` without brackets."""
    yield from (block for block in constructs(sources, "block") if not children(block.node))
    yield from (one for one in constructs(sources, "print_statement") if ">>" not in one.code)


@probe("general.syntax_errors", "A source file or notebook cell has a syntax error", "Mend the syntax error.")
def syntax_errors(case: Casefile) -> Finding:
    """A Python file, or a notebook's code cell, has a syntax error. Magics and shell lines are allowed for.

    In another language, code that our parser cannot read leaves this undetermined, since a compiler may accept it.
    """
    unread = case.submission.unread
    sources = [source for source in own_sources(case) if source.problem]
    if broken := next((source for source in sources if source.problem.startswith("syntax error")), None):
        return Finding(True, f"The file {broken.path} has a {broken.problem}.", Excerpt(broken.path), LIKELY)
    if site := next(_only_tolerated(own_sources(case)), None):
        return Finding(True, f"Python 3 refuses the code at {site.location}.", site.excerpt, LIKELY)
    if sources:
        return undetermined_by(sources[0].path, unread.get(sources[0].path, sources[0].problem))
    if file := next((file for file in own_code_files(case) if file.problem), None):
        return undetermined_by(file.path, file.problem)
    return unless_in_unread_language(case, Finding(False, "No file or notebook has a syntax error.", confidence=LIKELY))


@probe("general.swallowed_errors", "Some code ignores every error", "Catch only the errors that you can handle.")
def swallowed_errors(case: Casefile) -> Finding:
    """A bare `except`, or `except Exception`, does nothing but `pass`. So does an empty `catch` of every error."""
    sources = own_sources(case)
    for handler in constructs(sources, "except_clause"):
        *caught, body = children(handler.node)
        catches_all = not caught or re.search(r"(?<![\w.])(Base)?Exception\b", text_of(caught[0]))
        if catches_all and all(text_of(statement) in ("pass", "...") for statement in children(body)):
            return Finding(True, "A handler catches every error and does nothing.", handler.excerpt)
    files = own_code_files(case)
    if excerpt := next((excerpt for file in files for excerpt in _empty_handlers(file)), None):
        return Finding(True, "A handler catches every error and does nothing.", excerpt)
    doubtful = [source for source in sources if not source.text or "except" in source.text]
    finding = unless_unparsed(doubtful, Finding(False, "No handler catches every error only to pass."))
    return unless_in_unread_language(case, unless_unread(case, (file.path for file in files), finding))


def _empty_handlers(file: CodeFile) -> Iterator[Excerpt]:
    if file.language in ("go", "c") or "catch" not in file.text:
        return
    for handler in nodes_of(file.root, "catch_clause"):
        catches_all = file.title.endswith("Script") or _CATCHES_ALL.match(handler.text())
        if catches_all and not any(part.is_named() for part in handler.children()[-1].children()):
            yield file.excerpt(line_of(handler))


@probe(
    "general.absolute_paths", "The code names a path on its author's own machine", "Use paths relative to the project."
)
def absolute_paths(case: Casefile) -> Finding:
    r"""A string in the code starts with a drive letter, `/Users/name/`, `\Users\name\` or `/home/name/`.

    Docstrings do not count, nor does a web route, or a home folder that every copy of a container has.
    """
    sources = own_sources(case)
    for string in constructs(sources, "string"):
        is_docstring = string.node.parent is not None and string.node.parent.type == "expression_statement"
        if _OWN_MACHINE.match(string.code) and not is_docstring and not string.within("decorator"):
            return Finding(True, "A path in the code exists only on one machine.", string.excerpt, LIKELY)
    files = own_code_files(case)
    if excerpt := next((excerpt for file in files for excerpt in _paths_on_one_machine(file)), None):
        return Finding(True, "A path in the code exists only on one machine.", excerpt, LIKELY)
    doubtful = [source for source in sources if not source.text or _OWN_MACHINE.search(source.text)]
    finding = unless_unparsed(doubtful, Finding(False, "No string names a drive or a home folder.", confidence=LIKELY))
    return unless_in_unread_language(case, unless_unread(case, (file.path for file in files), finding), _OWN_MACHINE)


def _paths_on_one_machine(file: CodeFile) -> Iterator[Excerpt]:
    if not _OWN_MACHINE.search(file.text):
        return
    for string in nodes_of(file.root, *_STRINGS.get(file.language, _SCRIPT_STRINGS)):
        if path := _OWN_MACHINE.match(string.text()):
            line = line_of(string)
            may_be_route = "/home/" in path[0] and not _READS_A_FILE.search(file.text.split("\n")[line - 1])
            if not may_be_route:
                yield file.excerpt(line)
