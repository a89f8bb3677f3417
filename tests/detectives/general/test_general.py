import json

import pytest

from courtroom.intake.texts import read_texts
from courtroom.intake.tree import Tree
from courtroom.records.submission import JUnitCase
from tests.support.checks import fact, notebook

CI = ".github/workflows/ci.yml"
PROSE = "The orders rise in spring and fall in the autumn. "
MARKDOWN = {"cell_type": "markdown"}
JAVA = "class A {{ {} }}".format
CASES = [
    ("general.docstrings", True, {"A.java": JAVA("/** Eats. */ @Timed void eat() {} @Override void a() {}")}),
    ("general.docstrings", False, {"A.java": JAVA("/* Eats. */ void eat() {}")}),
    ("general.docstrings", True, {"a.ts": "/** Adds. */\nexport const add = (a) => [a].map((b) => b);"}),
    ("general.docstrings", True, {"a.mjs": "class A {\n/** Adds. */\nadd() {} }"}),
    ("general.docstrings", True, {"a.go": "package a\n\n// Add adds.\nfunc Add() {}\n"}),
    ("general.docstrings", True, {"A.cs": JAVA("\n/// <summary>Eats.</summary>\n[Get] void Eat() {}")}),
    ("general.docstrings", True, {"a.h": "/* Adds. */\nint *add(int a);", "a.c": "int *add(int a) { return 0; }"}),
    ("general.docstrings", True, {"a.hh": "class A {\n// Adds.\nint add(); };", "a.cc": "int A::add() {}"}),
    ("general.docstrings", False, {"a.c": "int x; // A count.\nint add(int a) { return 0; }"}),
    ("general.type_annotations", True, {"a.ts": "function add(a: number) {}"}),
    ("general.type_annotations", False, {"a.js": "function add(a) {}"}),
    ("general.tests", True, {"A.Tests/A.cs": JAVA("[Theory] [InlineData(1)] void B(int a) { Assert.True(F(a)); }")}),
    ("general.tests", True, {"a_test.cc": "TEST(Shop, Sells) { EXPECT_EQ(sell(), 1); }"}),
    ("general.tests", True, {"test_list.c": "void test_push(void) { assert(push(1)); }"}),
    ("general.tests", True, {"ATest.java": JAVA("@Test void a() { b(); }\nvoid b() { assertTrue(c()); }")}),
    ("general.tests", True, {"a.spec.js": "test('a', async ({ page }) => { expect(page).toBe(1) })"}),
    ("general.tests", False, {"ATest.java": JAVA("@Test void shouldLoad() {}\nvoid b() { assertTrue(c()); }")}),
    ("general.tests", False, {"a.spec.js": "it('a', () => { expect(true).toBe(true) })"}),
    ("general.tests", None, {"test/a_test.dart": "void main() { check(a); }"}),
    ("general.tests", None, {"test.c": 'int main() { puts(add(1) == 2 ? "PASS" : "FAIL"); }'}),
    ("general.swallowed_errors", True, {"A.java": JAVA("void a() { try { b(); } catch (Exception e) {} }")}),
    ("general.swallowed_errors", False, {"A.java": JAVA("void a() { try { b(); } catch (IOException e) {} }")}),
    ("general.swallowed_errors", True, {"a.js": "try { b() } catch {}"}),
    ("general.syntax_errors", None, {"A.java": "class A { void ( { ] }"}),
    ("general.absolute_paths", True, {"a.py": r'read(r"\Users\ada\data.csv")'}),
    ("general.absolute_paths", True, {"A.cs": JAVA(r'string a = @"C:\temp\a.txt";')}),
    ("general.absolute_paths", False, {"a.js": 'app.get("/home/notes/all")', "a.py": 'read("/home/jovyan/a")'}),
    ("general.dependencies", True, {"A.csproj": '<Project><PackageReference Include="xunit"/></Project>'}),
    ("general.dependencies", None, {"Gemfile": "gem 'rails'"}),
    ("general.notebook_narrative", None, {"a.Rmd": PROSE}),
    ("tools.shell_execution", None, {"a.js": 'require("child_process").exec(command)'}),
    ("tools.shell_execution", False, {"a.c": "// system(command);"}),
    ("security.chmod_777", None, {"a.go": 'package a\nfunc a() { os.Chmod("a", 0777) }'}),
    ("general.tests", True, {"tests/test_a.py": "def test_a():\n    assert add(1) == 2"}),
    ("general.tests", True, {"tests/test_a.py": "def check(x):\n    assert x\ndef test_a():\n    check(1)"}),
    ("general.tests", True, {"a_test.py": "class T:\n    def test_a(self):\n        self.assertEqual(f(), 1)"}),
    ("general.tests", True, {"Tests/shop.py": "def test_a():\n    assert f()"}),
    ("general.tests", True, {"unit_tests/shop.py": "def test_a():\n    assert f()"}),
    ("general.tests", True, {"shop_tests.py": "def test_a():\n    assert f()"}),
    ("general.tests", False, {"contests/hypothesis_tests.py": "def test_means(a):\n    assert len(a)"}),
    ("general.tests", True, {"a.test.mts": "it('adds', () => { expect(add(1)).toBe(2) })"}),
    ("general.tests", True, {"a.test.ts": "it('adds', () => { expect(add(1)).toBe(2) })"}),
    ("general.tests", True, {"a_test.go": 'package a\nfunc TestAdd(t *testing.T) { t.Errorf("no") }'}),
    ("general.tests", True, {"src/test/ShopTest.java": "class T { @Test void a() { assertTrue(b()); } }"}),
    ("general.tests", False, {"a.test.js": "// it('adds', () => expect(1))"}),
    ("general.tests", False, {"tests/test_a.py": "def test_a():\n    assert True\ndef test_b():\n    f()  # assert"}),
    ("general.tests", False, {"tests/conftest.py": "@pytest.fixture\ndef test_user():\n    assert made()"}),
    ("general.tests", False, {"tests/test_a.py": "def test_a():\n    f()\n    assert True, 'to do'"}),
    ("general.tests", True, {"tests/test_a.py": "def test_a():\n    async def go(): assert f()\n    run(go)"}),
    ("general.tests", None, {"tests/test_a.py": "def test_a(:\n    assert f()"}),
    ("general.tests", False, {"tests/scratch.py": "print(:"}),
    ("general.many_tests", True, {"test_a.py": "".join(f"def test_{n}():\n    assert f()\n" for n in range(10))}),
    ("general.many_tests", False, {"test_a.py": "def test_a():\n    assert f()\n    assert g()"}),
    ("general.readme", True, {"shop/readme.rst": PROSE * 5}),
    ("general.readme", True, {".github/README.md": PROSE * 5}),
    ("general.readme", False, {"README.md": "# Shop", "docs/README.md": PROSE * 5}),
    ("general.readme_commands", True, {"README.md": "Run `uv sync`, and then the server."}),
    ("general.readme_commands", False, {"README.md": "Easy with docker compose! ![](docker-compose.yml/a.svg)"}),
    ("general.ci", True, {".gitlab-ci.yml": "job: {}"}),
    ("general.ci", False, {CI: "", "workflows/ci.yml": "job: {}"}),
    ("general.ci_runs_tests", True, {CI: "- run: pip install pytest && python -m pytest"}),
    (
        "general.ci_runs_tests",
        True,
        {CI: "- run: ./bin/check", "bin/check": "#!/bin/sh\nsh all.sh", "all.sh": "pytest"},
    ),
    ("general.ci_runs_tests", False, {CI: "pytest:\n- name: pytest\n  run: pip install pytest\n# - run: pytest"}),
    ("general.ci_runs_tests", None, {CI: "- run: make check"}),
    ("general.dependencies", True, {"api/requirements.txt": "flask"}),
    ("general.dependencies", False, {"requirements.txt": "# flask"}),
    ("general.dependencies", None, {"package.json": "{"}),
    ("general.pinned_dependencies", True, {"requirements.txt": "flask==3\nrich>=13"}),
    ("general.pinned_dependencies", True, {"requirements.txt": "flask", "uv.lock": "version = 1"}),
    ("general.pinned_dependencies", False, {"requirements.txt": "flask==3\nrich"}),
    ("general.pinned_dependencies", True, {"Cargo.toml": "[dependencies]\nserde.workspace = true"}),
    ("security.env_file", True, {"api/.env": "A=1"}),
    ("security.env_file", False, {".env.example": "A=1"}),
    (
        "general.type_annotations",
        True,
        {"a.py": "def f(a: int): ...\ndef g() -> None: ...", "test_a.py": "def t(): ..."},
    ),
    ("general.type_annotations", False, {"a.py": "def f(a: int): ...\ndef g(b): ...  # b: int"}),
    ("general.type_annotations", None, {"a.py": "def f(a: int: ..."}),
    ("general.docstrings", True, {"a.py": "def f():\n    '''Why.'''\ndef g(): ..."}),
    ("general.docstrings", False, {"a.py": "def f():\n    # Why.\n    return 'a'"}),
    ("general.syntax_errors", True, {"a.py": "def f(:"}),
    ("general.docstrings", False, {"a.py": "def f():\nreturn 1"}),
    ("general.syntax_errors", True, {"a.py": "def f():\nreturn 1"}),
    ("general.syntax_errors", True, {"a.py": "print 'a'"}),
    ("general.syntax_errors", False, {"a.ipynb": notebook("pip install pandas", "!ls \\\n  a b\nx = (1\n  % 2)")}),
    ("general.syntax_errors", False, {"a.ipynb": notebook("%matplotlib inline\n!ls\ntype A = int")}),
    ("general.swallowed_errors", True, {"a.py": "try:\n    f()\nexcept Exception as error:\n    pass"}),
    ("general.swallowed_errors", True, {"a.py": "try:\n    f()\nexcept (KeyError, Exception):\n    pass"}),
    ("general.swallowed_errors", False, {"a.py": "try:\n    f()\nexcept KeyError:\n    pass\n# except: pass"}),
    ("general.absolute_paths", True, {"a.ipynb": notebook(r'open(r"C:\Users\me\a.csv")')}),
    ("general.absolute_paths", False, {"a.py": 'open("data/a.csv")  # "/home/me/a.csv"\nget("/users/me/")'}),
    ("general.absolute_paths", False, {"a.py": '@app.get("/home/feed/")\ndef f(): return "Q:\\nWhy?"'}),
    ("general.notebook_narrative", True, {"a.ipynb": notebook(MARKDOWN | {"source": PROSE * 15})}),
    ("general.notebook_narrative", False, {"a.ipynb": notebook(MARKDOWN | {"source": f"# {PROSE * 15}"})}),
    ("general.notebook_errors", True, {"a.ipynb": notebook({"source": "f()", "outputs": [{"output_type": "error"}]})}),
    ("general.notebook_errors", False, {"a.ipynb": notebook("print('error')")}),
    (
        "general.notebook_out_of_order",
        True,
        {"a.ipynb": notebook(*({"source": "a", "execution_count": n} for n in (2, 1)))},
    ),
    (
        "general.notebook_out_of_order",
        False,
        {"a.ipynb": notebook(*({"source": "a", "execution_count": n} for n in (1, 5)))},
    ),
]


@pytest.mark.parametrize(("id", "expected", "files"), CASES)
def test_each_answer_of_each_fact(id, expected, files):
    assert fact(id, files).found is expected


@pytest.mark.parametrize(("id", "files"), [(id, files) for id, expected, files in CASES if expected])
def test_starter_files_neither_earn_nor_cost(id, files):
    assert fact(id, files, starter=set(files)).found is False


@pytest.mark.parametrize(
    "id", ["notebook_errors", "notebook_narrative", "absolute_paths", "syntax_errors", "docstrings"]
)
def test_an_unread_notebook_leaves_its_facts_undetermined(id):
    assert fact(f"general.{id}", sizes={"a.ipynb": 9}, unread={"a.ipynb": "it is too large"}).found is None


@pytest.mark.parametrize(
    "id", ["docstrings", "type_annotations", "syntax_errors", "swallowed_errors", "absolute_paths", "broken_imports"]
)
def test_nothing_is_denied_of_a_language_that_is_not_read(id):
    assert fact(f"general.{id}", {"Shop.kt": "fun sell() {}"}).found is None


def test_a_notebook_in_another_language_has_no_python_syntax_error():
    cells = [{"cell_type": "code", "source": "sales %>% filter(year$a > 1)"}]
    saved = json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": "R", "name": "ir"}}}).encode()
    texts, _ = read_texts(Tree({"a.ipynb": len(saved)}, lambda _: saved))
    assert fact("general.syntax_errors", texts).found is None


def test_it_says_that_tests_were_not_run():
    assert "read, not run" in fact("general.tests", CASES[0][2]).rationale


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        (None, [None, None, False]),
        ([None], [None, None, False]),
        ([True, None], [True, True, False]),
        ([True, True, True, False], [False, True, True]),
        ([True, False], [False, False, True]),
    ],
)
def test_the_instructors_test_run_is_evidence(outcomes, expected):
    results = outcomes and [JUnitCase(name="test_cart", passed=passed) for passed in outcomes]
    ids = ["general.tests_pass", "general.most_tests_pass", "general.failed_test_run"]
    assert [fact(id, test_results=results).found for id in ids] == expected


@pytest.mark.parametrize(
    ("fact_id", "files", "words"),
    [
        ("general.readme", {"README.md": "Shop"}, "has 1 word; the check asks for 40."),
        ("general.type_annotations", {"a.py": "def f(a: int): ...\ndef g(a): ..."}, "asks for three in four."),
        ("general.tests", {"test_a.py": "def test_a():\n    assert 1"}, "no test with an assertion that can fail."),
    ],
)
def test_what_falls_short_says_what_would_be_enough(fact_id, files, words):
    assert words in fact(fact_id, files).rationale
