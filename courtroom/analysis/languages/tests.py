"""Tests in languages other than Python. C's frameworks are macros that no parser sees through, so tokens are read."""

import re
from collections.abc import Iterator
from itertools import pairwise

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.languages.code import code_files, in_unread_languages, understood_files
from courtroom.analysis.languages.functions import functions_in
from courtroom.analysis.languages.tokens import code_only
from courtroom.records.file_kinds import is_test, suffix_of

_NAMED_AS_TEST = re.compile(r"(?i:(^|/)(tests?|check_)[^/]*$|(^|/)(spec|e2e|cypress)/)|(Test|Spec|IT|Tester)s?\.\w+$")
_HOLDS_TESTS = re.compile(r"@Test\b|#\[(\w+::)?test\]|\[(Fact|Test|TestMethod)\]|\bTEST(_F|_CASE)?\(")
_TEST = re.compile(
    r"(?<![\w.])(?:(?:it|test|test_that|Deno\.test)(?:\.(?:each|only|concurrent))?\s*[(`]"
    r"|(?:TEST(?:_[FP]|_CASE)?|SCENARIO|START_TEST|BOOST_AUTO_TEST_CASE|TEST_METHOD|Test)\s*\()"
    r"|@(?:Parameterized|Repeated)?Test\b|^func (?:\([^()]*\) )?Test(?!Main\b)|#\[(?:\w+::)?test\]"
    r"|\[(?:Fact|Theory|Test|(?:Data)?TestMethod|TestCase)\b|^[ \t]*(?:it|test) .*\bdo\b|\bdef test_",
    re.MULTILINE,
)
_PLAIN_TEST = re.compile(r"\b(?:void|int|bool)\s+(?:[tT]est\w*|\w+_test|main)\s*\(")  # Written with no framework.
_ASSERTION = re.compile(
    r"(?<![a-z])(?:[aA]ssert|ASSERT|[eE]xpect|EXPECT|[sS]hould|[vV]erify|REQUIRE|CHECK|BOOST_TEST)"
    r"|\b(?:require\.|t\.(?:Error|Fatal|Fail|is\b|true\b|\w*[eE]qual)|fail\(|s\w*\.(?:Equal|True|NoError|Require))"
)
_ALWAYS_TRUE = re.compile(
    r"(?i)\b(?:assert|expect|require|check)[._]?(?:is)?(?:true)?\(\s*(?:true|1)\s*\)(?:\.to\w+\((?:true|1)?\))?"
)
_MAY_JUDGE = re.compile(r"(?i)\b(pass(ed)?|fail(ed|ure)?)\b")
_KNOWN_THOUGH_NOT_PARSED = (".kt", ".rs", ".rb", ".r")


@shared
def files_with_tests(case: Casefile) -> list[str]:
    paths = dict.fromkeys([*(file.path for file in code_files(case)), *in_unread_languages(case)])
    texts = case.submission.texts
    return [
        path
        for path in paths
        if is_test(path) or _NAMED_AS_TEST.search(path) or _HOLDS_TESTS.search(texts.get(path, ""))
    ]


@shared
def _code(case: Casefile) -> dict[str, str]:
    texts = case.submission.texts
    return {path: code_only(path, texts[path]) for path in files_with_tests(case) if path in texts}


def asserting_tests(case: Casefile) -> list[tuple[str, int]]:
    """The path and line of each test that asserts something, itself or through a helper among the tests."""
    helpers = _asserting_helpers(case)
    found = []
    for path, code in _code(case).items():
        for start, body in _tests_in(code):
            called = re.findall(r"(\w+)\s*\(", body.partition("{")[2])
            if _asserts(body) or not helpers.isdisjoint(called):
                found.append((path, code.count("\n", 0, start) + 1))
    return found


def tests_in_unknown_form(case: Casefile) -> list[str]:
    """Test files in a language whose frameworks are not known, or that judge their results by hand."""
    unread, texts = in_unread_languages(case), case.submission.texts
    unknown = []
    for path, code in _code(case).items():
        is_foreign = path in unread and suffix_of(path) not in _KNOWN_THOUGH_NOT_PARSED
        is_home_made = not _TEST.search(code) and (_ASSERTION.search(code) or _MAY_JUDGE.search(texts[path]))
        if is_foreign or (is_home_made and not any(_asserts(body) for _, body in _tests_in(code))):
            unknown.append(path)
    return unknown


def _tests_in(code: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and its code. Of several marks before one body, only the last has it."""
    starts = [one.start() for one in _TEST.finditer(code)] or [one.start() for one in _PLAIN_TEST.finditer(code)]
    for start, end in pairwise([*starts, len(code)]):
        yield start, _to_closing_brace(code[start:end])


def _to_closing_brace(code: str) -> str:
    """Without the helpers that follow it. A brace that closes inside brackets is an argument's."""
    depth = 0
    for bracket in re.finditer(r"[(){}]", code):
        depth += 1 if bracket[0] in "({" else -1
        if depth <= 0 and bracket[0] == "}" and not re.search(r"\bdo\b|\bdef ", code[: code.find("\n")]):
            return code[: bracket.end()]
    return code


def _asserts(code: str) -> bool:
    """A name such as `shouldSell` before the body asserts nothing, but `@Test(expected = ...)` does."""
    without_name = re.sub(r"\b(void|Task|fun|fn|func)\s+\w+", "", code, count=1)
    return bool(_ASSERTION.search(_ALWAYS_TRUE.sub("", without_name)))


def _asserting_helpers(case: Casefile) -> set[str]:
    code, names = _code(case), set()
    for file in understood_files(case):
        lines = code[file.path].split("\n") if file.path in code else []
        for function in functions_in(file) if lines else ():
            if _asserts("\n".join(lines[function.line - 1 : function.node.range().end.line + 1])):
                names.add(function.name)
    return names
