"""`import`, `call`, `decorator` and `base_class`: uses of a qualified name, in Python and then in other languages."""

import builtins
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.languages.code import understood_files
from courtroom.analysis.program import Program, Use, UseKind, layout_of, uses
from courtroom.analysis.program.flow import calls_among, receivers
from courtroom.analysis.program.members import PLAIN_METHODS
from courtroom.analysis.program.source import Site, Source, without_magics
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.uses import survey, survey_with_tests
from courtroom.analysis.program.values import Opaque
from courtroom.detectives.checks import other_names
from courtroom.detectives.checks.globs import expanded, is_in_scope, matches_path, words_of
from courtroom.detectives.checks.search import Doubt, Search, joined, quoting, unreadable
from courtroom.records.file_kinds import is_test
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Check

_NAMES_TESTS = re.compile("test", re.IGNORECASE)
_OF_TESTING = re.compile(
    r"(^|\W)(pytest|unittest|[jxn]unit|g?test(ing|ify|ng)?|jest|vitest|mocha|chai|mockito|\w*Test|Fact|Theory)(\W|$)"
    r"|^([JXN]Unit|Xunit|assert\w*|Assert\w*|expect|describe|it)(\W|$)"
)
_NAME_GLOB = re.compile(r"[\w.*?\[\]!/:+#$-]+")
_EXPORTED_CLASS = re.compile(r"\w+\.[A-Z]\w*")
_USUAL_ALIASES = {"pd": "pandas", "np": "numpy", "plt": "matplotlib.pyplot", "sns": "seaborn", "px": "plotly.express"}
# The program model names a table after the function that made it, and instructors name it by its class.
_TABLE_METHOD = re.compile(r"^(pandas|polars)\.(?:DataFrame|Series)\.(?=[^.]+$)")


def fault_in(glob: str) -> str:
    """Why no name could ever match. Empty if one could."""
    first, dot, rest = glob.partition(".")
    if first in _USUAL_ALIASES:
        return (
            f"starts with an alias, and not the library's own name. Did you mean '{_USUAL_ALIASES[first]}{dot}{rest}'?"
        )
    if all(_NAME_GLOB.fullmatch(one.removeprefix("@")) for one in expanded((glob,))):
        return ""
    meant = _NAME_GLOB.findall(re.sub(r"\(.*|^(from|import|class)\s+", "", glob).replace(" import ", "."))
    hint = f"Did you mean '{meant[0]}'?" if len(meant) == 1 else "Put each name in the list by itself."
    return f"is not a qualified name, such as 'pandas.read_csv'. {hint}"


def search(kind: UseKind, case: Casefile, check: Check) -> Search:
    """Tests are searched only where the check names them, or asks for something that only a test would use."""
    written = [glob.removeprefix("@") if kind == "decorator" else glob for glob in expanded(check.values)]
    test_globs = tuple(filter(_NAMES_TESTS.search, expanded(check.path_globs)))
    if not test_globs and any(map(_OF_TESTING.search, written)):
        test_globs = check.path_globs or ("*",)

    def counts(path: str) -> bool:
        is_named = matches_path(path, test_globs) if is_test(path) else is_in_scope(path, check.path_globs)
        return is_named and path not in case.submission.starter

    in_python = _search_python(kind, case, written, counts, bool(test_globs), check.at_least)
    found = joined(in_python, other_names.search(kind, case, written, counts))
    has_code = layout_of(case).paths or understood_files(case)
    return found if has_code else replace(found, remark="The submission has no code that this check reads.")


def _search_python(
    kind: UseKind, case: Casefile, written: list[str], counts: Callable[[str], bool], in_tests: bool, wanted: int
) -> Search:
    globs = [_as_modelled(glob, kind) for glob in written]
    # A library's class can also be imported from the module that defines it, as from `fastapi.exceptions`.
    globs += [glob.replace(".", ".*.") for glob in globs if kind != "import" and _EXPORTED_CLASS.fullmatch(glob)]
    program = (survey_with_tests if in_tests else survey)(case)
    found = (use for glob in globs for use in uses(case, kind, glob, tests=in_tests) if _is_meant(use, kind, glob))
    # A value bears the name of what made it, but calling a `Linear` layer does not make another.
    on_results = {call.where for trace in program.traces for call in trace.calls if isinstance(call.callee, Call)}
    sites = {use.site: use.name for use in found if counts(use.site.path) and use.site not in on_results}
    untyped = [call for call in _untyped_calls(program, kind) if counts(call.where.path)]
    sites |= {call.where: call.method for call in untyped if any(fnmatchcase(f"?.{call.method}", g) for g in globs)}
    ordered = sorted(sites, key=lambda site: (site.path, site.node.start_byte))
    doubt = None
    if len(ordered) < wanted:
        uncertain = untyped + [call for call in _calls_on_results(program, kind) if counts(call.where.path)]
        doubt = _unread_file(case, program, globs, counts) or _unknown_receiver(case, uncertain, globs, set(sites))
        doubt = doubt or next((one for site, one in _unresolved(case, kind, globs) if counts(site.path)), None)
    # A long name is a chain of methods, of which only the last is of interest.
    names = (
        name if kind != "call" or name in globs else name.rpartition(".")[2] for name in map(sites.__getitem__, ordered)
    )
    return replace(quoting(ordered, lambda site: site.excerpt, doubt), names=tuple(dict.fromkeys(names)))


def _as_modelled(glob: str, kind: UseKind) -> str:
    """A bare name that is not Python's own, such as `BaseModel`, may come from anywhere."""
    if kind == "import":
        return glob.removesuffix(".*")  # An import matches by its packages too.
    if glob.isidentifier() and not hasattr(builtins, glob):
        return f"*.{glob}"
    return _TABLE_METHOD.sub(r"\1.*.", glob.removeprefix("builtins."))


def _is_meant(use: Use, kind: UseKind, glob: str) -> bool:
    """`pandas.read_*` does not mean the methods of what was read, and defining a function does not call it."""
    if kind == "call" and use.site.node.type in ("function_definition", "lambda"):
        return False
    return kind == "import" or "." not in glob or fnmatchcase(use.name.rpartition(".")[2], glob.rpartition(".")[2])


def _untyped_calls(program: Program, kind: UseKind) -> Iterator[Call]:
    """Calls of a method on something whose class is unknown, such as a parameter that no caller gives."""
    for call in (call for trace in program.traces for call in trace.calls):
        is_wanted = kind == "call" or (kind == "decorator" and _is_decorator(call.where))
        if is_wanted and not call.name and isinstance(call.receiver, Opaque):
            yield call


def _calls_on_results(program: Program, kind: UseKind) -> Iterator[Call]:
    """Calls of a method on what a library's function returned. Only a class's name says what it makes."""
    for call in (call for trace in program.traces for call in trace.calls if kind == "call" and call.name):
        makers = list(calls_among(receivers(call)[1:]))
        if makers and not any(maker.method[:1].isupper() for maker in makers):
            yield call


def _is_decorator(site: Site) -> bool:
    return site.node.parent is not None and site.node.parent.type == "decorator"


def _unknown_receiver(case: Casefile, calls: list[Call], globs: list[str], counted: set[Site]) -> Doubt | None:
    """A method of the right name, where the library is in use, may well be the library's."""
    for glob in globs:
        package, *classes, method = glob.split(".") if "." in glob else (glob, "")
        if not any(name == "*" or name[:1].isupper() for name in classes) or method == "*":
            continue
        named = {use.site for use in uses(case, "call", f"*.{method}")}
        for call in calls:
            is_telling = call.method not in PLAIN_METHODS or _is_decorator(call.where)
            is_settled = call.where in counted or (not call.name and call.where in named)
            if fnmatchcase(call.method, method) and is_telling and not is_settled and uses(case, "import", package):
                reason = f"The code uses `.{call.method}` on a value whose class cannot be told without running it."
                return Doubt(reason, call.where.excerpt)
    return None


def _unresolved(case: Casefile, kind: UseKind, globs: list[str]) -> Iterator[tuple[Site, Doubt]]:
    """Where a library may be meant: by an alias that another cell imports, or in a module of the library's own name."""
    for glob in globs:
        for alias, library in _USUAL_ALIASES.items():
            if glob.startswith(f"{library}.") and uses(case, "import", library):
                for use in uses(case, kind, alias + glob.removeprefix(library)):
                    if use.site.source.cells:
                        yield use.site, Doubt(f"The notebook uses `{alias}` before it imports it.", use.excerpt)
        package = glob.partition(".")[0]
        if package.isidentifier() and any(f"/{package}/" in path for path in layout_of(case).paths):
            for use in uses(case, "import", f"*.{package}"):
                if use.name.startswith(use.site.path.removesuffix("py").replace("/", ".")):
                    yield use.site, Doubt(f"`{package}` may be the library or the folder of that name.", use.excerpt)


def _unread_file(case: Casefile, program: Program, globs: list[str], counts: Callable[[str], bool]) -> Doubt | None:
    """One that is in scope, or that code in scope leans on, and whose unread part spells some of the name."""
    layout, blind = layout_of(case), {path for trace in program.traces for path in trace.blind}
    for path in layout.paths:
        if not (counts(path) or path in blind):
            continue
        source = layout.source(path)
        if source.problem or path in blind:
            text = _unread_text(source, case.submission.texts.get(path))
            if text is None or any(_may_name(text, glob) for glob in globs):
                return unreadable(path, source.problem or "it is too intricate to follow")
    return None


def _unread_text(source: Source, text: str | None) -> str | None:
    """Of a notebook, only the cells that do not parse."""
    cells = notebook_cells(text) if text and source.cells and source.problem else None
    if cells is None:
        return text
    return "\n".join(cell.source for cell in cells if cell.kind == "code" and without_magics(cell.source) is None)


def _may_name(text: str, glob: str) -> bool:
    words = words_of([glob])
    return not words or words[0] in text or words[-1] in text
