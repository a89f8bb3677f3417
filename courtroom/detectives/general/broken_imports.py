"""Imports of the project's own code that lead nowhere. A library's cannot be checked without installing it."""

import re
from collections.abc import Callable, Iterator
from posixpath import basename, dirname, join, normpath, splitext

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.analysis.languages.code import CodeFile
from courtroom.analysis.languages.grammars import line_of
from courtroom.analysis.languages.uses import Names
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import Site, text_of
from courtroom.detectives.general.own_work import (
    accusing,
    constructs,
    is_generated,
    own_code_files,
    own_sources,
    unless_in_unread_language,
    unless_unparsed,
    unless_unread,
)
from courtroom.detectives.probe import LIKELY, Finding, listed, probe

_JAVA_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)", re.MULTILINE)
_JAVA_CLASS = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_MADE_BY_JAVA_TOOLS = re.compile(r"R|BR|BuildConfig|(Q|Dagger)[A-Z]\w*|\w+(_|Impl|Binding|Grpc|Proto|Parser|Lexer)")
_MADE_BY_TOOLS = re.compile(r"_pb2|_version$|[.$+]types\b|\.gen\b")
_GO_MODULE = re.compile(r"^module\s+(\S+)", re.MULTILINE)


@probe(
    "general.broken_imports",
    "The code imports a missing file of its own",
    "Commit the file, or correct the import.",
)
@accusing
def broken_imports(case: Casefile) -> Finding:
    """An import of the project's own code names no file, in Python, JavaScript, TypeScript, Java, Go, C or C++.

    Libraries, tests, imports inside `try`, and files that git ignores or a tool makes do not count.
    """
    broken: dict[str, Excerpt] = {}
    for module, excerpt in (*broken_in_python(case), *_in_other_languages(case)):
        if not _MADE_BY_TOOLS.search(module):
            broken.setdefault(f"`{module}`", excerpt)
    if broken:
        rationale = f"The code imports {listed(broken)}, and the submission has no such file."
        return Finding(True, rationale, next(iter(broken.values())), LIKELY)
    files = own_code_files(case)
    if files and all(file.language == "csharp" for file in files) and not own_sources(case):
        return Finding(None, "C# imports namespaces, which cannot be checked without compiling it.")
    finding = Finding(False, "No import of the project's own code names a missing file.", confidence=LIKELY)
    finding = unless_unread(case, (file.path for file in files), finding)
    return unless_unparsed(own_sources(case), unless_in_unread_language(case, finding))


def broken_in_python(case: Casefile) -> Iterator[tuple[str, Excerpt]]:
    layout = layout_of(case)
    stems = {basename(path).partition(".")[0] for path in case.submission.sizes}
    for module, site in _python_imports(case):
        is_own = layout.is_local(module, site.path) and not site.within("try_statement")
        # A compiled module, or one that a changed search path finds, still has a file of that name.
        if not is_own or module.rpartition(".")[2] in stems or layout.resolve(module, site.path):
            continue
        if not is_generated(case, f"{module.strip('.').replace('.', '/')}.py") and not _is_library(case, module):
            yield module, site.excerpt


def _python_imports(case: Casefile) -> Iterator[tuple[str, Site]]:
    sources = own_sources(case)
    for site in constructs(sources, "import_from_statement"):
        yield text_of(site.node.child_by_field_name("module_name")), site
    for site in constructs(sources, "import_statement"):
        yield from ((text_of(name).split()[0], site) for name in site.node.children_by_field_name("name"))


def _is_library(case: Casefile, module: str) -> bool:
    """A folder such as `airflow/` may only share a library's name, unless most imports from it are found in it."""
    first = module.partition(".")[0]
    if first in ("", "src"):
        return False
    layout = layout_of(case)
    siblings = ((name, site) for name, site in _python_imports(case) if name.startswith(f"{first}."))
    resolved = [layout.resolve(name, site.path) for name, site in siblings]
    return 2 * sum(1 for one in resolved if one and not one.misplaced) < len(resolved)


def _in_other_languages(case: Casefile) -> Iterator[tuple[str, Excerpt]]:
    for file in own_code_files(case):
        is_missing = _IS_MISSING.get(file.language)
        for node, module in Names(file).imports if is_missing else ():
            is_optional = any(around.kind() == "try_statement" for around in node.ancestors())
            if is_missing and not is_optional and is_missing(case, file, module):
                yield module, file.excerpt(line_of(node))


@shared
def _importable(case: Casefile) -> set[str]:
    """Each path with and without its suffixes, and each folder. Case is ignored, as on the author's machine."""
    found = {"."}
    for path in map(str.lower, case.submission.sizes):
        found |= {path, splitext(path)[0], splitext(splitext(path)[0])[0]}
        while path := dirname(path):
            found.add(path)
    return found


def _script_is_missing(case: Casefile, file: CodeFile, module: str) -> bool:
    target = normpath(join(dirname(file.path), module.partition("?")[0]))
    if not module.startswith(("./", "../")) or target.startswith("..") or is_generated(case, f"{target}.js"):
        return False
    # TypeScript imports `a.ts` as `a.js`.
    return re.sub(r"\.[cm]?jsx?$", "", target.lower()) not in _importable(case) and not is_generated(case, target)


@shared
def _java_declarations(case: Casefile) -> tuple[set[str], set[str]]:
    """The packages and the classes, the starter's included."""
    texts = [text for path, text in case.submission.texts.items() if path.endswith((".java", ".kt", ".scala"))]
    classes = {name for text in texts for name in _JAVA_CLASS.findall(text)}
    classes |= {basename(path).partition(".")[0] for path in case.submission.sizes}
    return {name for text in texts for name in _JAVA_PACKAGE.findall(text)}, classes


def _java_is_missing(case: Casefile, _: CodeFile, module: str) -> bool:
    package, _dot, name = module.rpartition(".")
    packages, classes = _java_declarations(case)
    return package in packages and name != "*" and name not in classes and not _MADE_BY_JAVA_TOOLS.fullmatch(name)


def _go_is_missing(case: Casefile, file: CodeFile, module: str) -> bool:
    folder, texts = dirname(file.path), case.submission.texts
    while folder and join(folder, "go.mod") not in texts:
        folder = dirname(folder)
    settings = texts.get(join(folder, "go.mod"), "")
    own = _GO_MODULE.search(settings)
    if not own or not module.startswith(f"{own[1]}/") or f"{own[1]}/" in settings:
        return False
    target = join(folder, module.removeprefix(f"{own[1]}/"))
    return target.lower() not in _importable(case) and not is_generated(case, f"{target}/any.go")


def _header_is_missing(case: Casefile, file: CodeFile, module: str) -> bool:
    """Quotation marks may also bring in a library's header, so it takes a source file of the same name."""
    names = {basename(path).lower() for path in case.submission.sizes}
    header = basename(module).lower()
    has_source = any(splitext(header)[0] + suffix in names for suffix in (".c", ".cpp", ".cc"))
    is_standard = header in ("string.h", "math.h", "time.h", "signal.h", "memory.h")
    return f'"{module}"' in file.text and has_source and header not in names and not is_standard


_IS_MISSING: dict[str, Callable[[Casefile, CodeFile, str], bool]] = {
    "javascript": _script_is_missing,
    "typescript": _script_is_missing,
    "tsx": _script_is_missing,
    "java": _java_is_missing,
    "go": _go_is_missing,
    "c": _header_is_missing,
    "cpp": _header_is_missing,
}
