"""`import`, `call`, `decorator` and `base_class` in the languages other than Python."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.languages.code import CodeFile, in_unread_languages, page_scripts, understood_files
from courtroom.analysis.languages.uses import Names, NameUse, module_name
from courtroom.detectives.checks.globs import words_of
from courtroom.detectives.checks.search import Doubt, Search, quoting, unread_language, unreadable


def search(kind: str, case: Casefile, written: Iterable[str], counts: Callable[[str], bool]) -> Search:
    globs = [module_name(glob) for glob in written]
    places: list[tuple[CodeFile, NameUse]] = []
    doubt = None
    for file in understood_files(case):
        is_unread = file.path in case.submission.unread
        # Most files never spell the name, and need not be parsed.
        if not counts(file.path) or not (is_unread or any(_may_name(file.text, glob, kind) for glob in globs)):
            continue
        for use in Names(file).uses(kind):
            if any(_is_named(name, glob, kind) for name in use.names for glob in globs):
                places.append((file, use))
            elif kind != "import":
                doubt = doubt or _unknown_owner(case, file, use, globs)
        if file.problem and (is_unread or _is_in_broken_part(file, globs, kind)):
            doubt = doubt or unreadable(file.path, file.problem)
    doubt = doubt or spelt_in_unread_code(case, [words_of([glob])[-2:] for glob in globs], counts)
    found = quoting(places, lambda place: place[0].excerpt(place[1].line), doubt)
    names = (use.written.rpartition(".")[2] if kind == "call" else use.written for _, use in places)
    return Search(found.matches, found.doubt, names=tuple(dict.fromkeys(names)), further=found.further)


def spelt_in_unread_code(case: Casefile, wordings: list[list[str]], counts: Callable[[str], bool]) -> Doubt | None:
    """A file in a language that is not parsed, which has every word of one of these wordings."""

    def spells(text: str | None) -> bool:
        return text is None or any(all(word in text for word in words) for words in wordings)

    for path, language in in_unread_languages(case).items():
        if counts(path) and spells(case.submission.texts.get(path)):
            return unread_language(path, language)
    for path, script in page_scripts(case).items():
        if counts(path) and script.strip() and spells(script):
            return unread_language(path, "JavaScript inside HTML")
    return None


def _may_name(text: str, glob: str, kind: str) -> bool:
    words = words_of([glob])
    if kind == "import":
        return all(word in text for word in words)
    return not words or words[-1].removesuffix("Attribute") in text


def _is_named(name: str, glob: str, kind: str) -> bool:
    """An import matches by its packages too. Anything else may be asked for without them."""
    if kind == "import":
        package = glob.removesuffix(".*")
        return fnmatchcase(name, package) or fnmatchcase(name, f"{package}.*")
    if kind == "decorator":  # C# lets `[Fact]` stand for `FactAttribute`.
        name, glob = name.removesuffix("Attribute"), glob.removesuffix("Attribute")
    if not fnmatchcase(name.rpartition(".")[2], glob.rpartition(".")[2]):
        return False
    return any(fnmatchcase(f".{name}", f"*.{spelling}") for spelling in (glob, glob.replace(".*.", ".")))


def _unknown_owner(case: Casefile, file: CodeFile, use: NameUse, globs: list[str]) -> Doubt | None:
    """The right last name may be the one asked for, if the project uses its class or package anywhere."""
    for glob in globs:
        *owners, last = glob.split(".")
        words = words_of(owners)
        if not words or last == "*" or not fnmatchcase(use.written.rpartition(".")[2], last):
            continue
        is_implied = file.language == "csharp"  # Its project's settings import namespaces for every file.
        owner = re.compile(rf"\b{words[-1]}\b")
        if is_implied or any(owner.search(one.text) for one in understood_files(case)):
            reason = f"The code uses `{use.written}`, and whose that is cannot be told without compiling it."
            return Doubt(reason, file.excerpt(use.line))
    return None


def _is_in_broken_part(file: CodeFile, globs: list[str], kind: str) -> bool:
    return any(_may_name(error.text(), glob, kind) for error in file.root.find_all(kind="ERROR") for glob in globs)
