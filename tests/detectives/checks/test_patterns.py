import pytest

from courtroom.records.rubric import RubricError
from tests.support.checks import finding, found, notebook
from tests.support.submissions import casefile_of

GO = "package main\n{}\nfunc main() {{\n{}\n}}\n".format
JAVA = "{}\npublic class Shop {{\n@Test\npublic void sell() {{\n{}\n}}\n}}\n".format
USES = [
    ("a.py", "$M.fit($X, $Y)", "model.fit(x, y)", "{}"),
    ("a.cc", "std::sort($$$)", "std::sort(a, b);", "int main() {\n{}\n}"),
    ("a.vue", "ref($A)", "ref(0);", "<p>ref(1)</p>\n<script setup>\n{}\n</script>"),
    ("a.js", "console.log($$$)", "console.log(1);", "{}"),
    ("a.jsx", "useState($A)", "useState(0);", "{}"),
    ("a.ts", "app.get($$$)", "app.get(path, (r: Request) => 1);", "{}"),
    ("a.tsx", "<Item $$$ />", "<Item id={1} />;", "{}"),
    ("a.go", "fmt.Println($A)", "fmt.Println(x)", GO("", "{}")),
    ("a.go", "if err != nil { $$$ }", "if err != nil { return }", GO("", "{}")),
    ("A.java", "System.out.println($$$)", "System.out.println(1);", JAVA("", "{}")),
    ("a.rs", "$A.unwrap()", "x.unwrap();", "fn main() {\n{}\n}"),
    ("a.c", "malloc($A)", "malloc(size);", "int main() {\n{}\n}"),
    ("a.cpp", "std::sort($$$)", "std::sort(a, b);", "int main() {\n{}\n}"),
    ("A.cs", "Console.WriteLine($A)", "Console.WriteLine(1);", "class A { void F() {\n{}\n} }"),
]


@pytest.mark.parametrize(("path", "pattern", "code", "around"), USES)
def test_code_counts_and_a_mention_does_not(path, pattern, code, around):
    assert found("pattern", pattern, {path: around.replace("{}", code)}) is True
    assert found("pattern", pattern, {path: around.replace("{}", code)}, at_least=2) is False
    comment = "#" if path.endswith(".py") else "//"
    assert found("pattern", pattern, {path: around.replace("{}", f'{comment} {code}\nshow("{code}");')}) is False


@pytest.mark.parametrize(
    ("path", "pattern", "code", "line"),
    [
        ("a.js", "readFileSync($$$)", "import { readFileSync as read } from 'fs';\nread('a');", 2),
        ("a.ts", "fs.readFileSync($$$)", "\n\nimport { readFileSync as read } from 'node:fs';\nread('é');", 4),
        ("a.js", "axios.get($$$)", "// é\nconst http = require('axios');\nhttp.get(url);", 3),
        ("a.js", "console.log($$$)", "const { log: say } = console;\nsay(1);", 2),
        ("a.js", "require('express')", 'const e = require("express");', 1),
        ("a.go", "fmt.Println($$$)", GO('import f "fmt"', "f.Println(1, 2)"), 4),
        ("A.java", "System.out.println($A)", JAVA("import static java.lang.System.out;", "out.println(1);"), 5),
        ("A.java", "class $A { $$$ }", JAVA("", ""), 2),
        ("A.java", "void $F() { $$$ }", JAVA("", ""), 3),
        ("A.java", "@Test", JAVA("", ""), 3),
    ],
)
def test_another_spelling_counts_once(path, pattern, code, line):
    assert finding("pattern", pattern, {path: code}).excerpt.location == f"{path}:{line}"
    assert found("pattern", pattern, {path: code}, at_least=2) is False


def test_the_language_follows_from_the_check_or_its_paths():
    files = {"web/a.js": "send(1)", "b.go": GO("", "send(1)"), "dist/a.js": "send(1)"}
    assert found("pattern", "send($A)", files, at_least=2) is True
    assert found("pattern", "send($A)", files, at_least=3) is False
    assert found("pattern", "send($A)", files, at_least=2, language="Go") is False
    assert finding("pattern", "send($A)", files, paths="**/*.{js,ts}").excerpt.location == "web/a.js:1"


def test_what_could_not_be_read_is_undetermined_and_the_starter_earns_nothing():
    assert found("pattern", "send($A)", {"a.js": "function ( { send(1"}) is None
    assert found("pattern", "send($A)", case=casefile_of(unread={"a.js": "it is too large"})) is None
    assert found("pattern", "send($A)", case=casefile_of({"a.js": "send(1)"}, starter={"a.js"})) is False


@pytest.mark.parametrize(
    "pattern", ["send(((", "app.get(", "send($A", "if (", "a(); b()", "$$$", ")(", "{{{ ]", "function $F( {"]
)
@pytest.mark.parametrize("scope", [{}, {"language": "javascript"}, {"paths": "*.go"}, {"language": "java"}])
def test_a_malformed_pattern_is_an_error_at_load(pattern, scope):
    with pytest.raises(RubricError, match=r"check 'mine', field 'value': .* is not one whole expression"):
        finding("pattern", pattern, **scope)


@pytest.mark.parametrize(
    ("scope", "said"),
    [
        ({"language": "javascrpt"}, "Did you mean 'javascript'"),
        ({"language": "cobol"}, "'cobol' is not supported"),
        ({"paths": "src/*.cob"}, "field 'paths'.* not supported"),
    ],
)
def test_an_unsupported_language_is_an_error_at_load(scope, said):
    with pytest.raises(RubricError, match=said):
        finding("pattern", "send($A)", **scope)


def test_the_name_of_a_students_own_file_is_no_alias():
    assert found("pattern", "app.get($$$)", {"a.js": "const cache = require('./app');\ncache.get(1);"}) is False


def test_a_call_matches_with_its_type_arguments():
    assert found("pattern", "useState($$$)", {"a.tsx": "const [user] = useState<User>(null);"}) is True


def test_a_hook_is_also_found_as_a_member_of_react():
    assert found("pattern", "useState($$$)", {"a.jsx": "const [a] = React.useState(1)"}) is True


ENTITY = (
    '@Table(name = "a")\n@Entity(name = "b")\npublic final class Fox extends Animal<Fox> implements A, B { int x; }'
)
HANDLER = (
    '@GetMapping("/")\n@Timed\npublic String home(@Valid Form form) throws Oops { check(); save(form); return ""; }'
)


@pytest.mark.parametrize(
    ("path", "code", "pattern", "expected"),
    [
        ("A.java", ENTITY, "@Entity class $A { $$$ }", True),
        ("A.java", ENTITY, "@Entity @Table public class $A { $$$ }", True),
        ("A.java", ENTITY, "@Service class $A { $$$ }", False),
        ("A.java", ENTITY, "class $A extends Animal { $$$ }", True),
        ("A.java", ENTITY, "class $A implements B { $$$ }", True),
        ("A.java", ENTITY, "abstract class $A { $$$ }", False),
        ("A.java", ENTITY, "@Entity", True),
        ("A.java", "class A {}", "class $A extends $B { $$$ }", False),
        ("A.java", f"class A {{ {HANDLER} }}", "@GetMapping $T $F($$$) { $$$ }", True),
        ("A.java", f"class A {{ {HANDLER} }}", "$T $F($$$) { $$$ save($A); $$$ }", True),
        ("A.java", f"class A {{ {HANDLER} }}", "$T $F() { $$$ }", False),
        ("A.java", JAVA("", "try { a(); } catch (Oops e) { b(); } finally {}"), "catch ($T $E) { $$$ }", True),
        ("A.java", JAVA("", "try { a(); } catch (Oops e) { b(); }"), "catch ($T $E) {}", False),
        ("A.java", JAVA("", "new ArrayList<String>();"), "new ArrayList()", True),
        ("A.java", "class A { private int x = 1; }", "private $T $N;", True),
        ("a.ts", "@Component({})\nexport class A implements OnInit {}", "@Component class $A { $$$ }", True),
        ("a.ts", "class A {\n@Get()\nasync all(): Promise<B> { return 1; } }", "@Get() $M($$$) { $$$ }", True),
        ("a.ts", "export async function f(a: number): Promise<B> {}", "function $F($$$) { $$$ }", True),
        ("a.js", "function f() {}", "async function $F($$$) { $$$ }", False),
        ("a.js", "$('a').hide();", "$($A).hide()", True),
        ("A.cs", '[Route("a"), ApiController]\npublic class A : B {}', "[ApiController] class $A { $$$ }", True),
        ("a.cpp", "class A : public B, C { int x; };", "class $A : public B { $$$ }", True),
        ("a.py", "@login\n@app.get('/')\nasync def f(a) -> int:\n    return 1", "@app.get\ndef $F($$$): $$$", True),
        ("a.py", "class A(B):\n    x = 1\n    y = 2", "class $A: $$$", True),
        ("a.py", "try:\n    a()\nexcept Oops:\n    b()", "except $E: $$$", True),
        ("a.py", "import pandas as pd\npd.read_csv('a')", 'pandas.read_csv("a")', True),
        ("a.py", "split(x, y, seed=1, size=2)", "split($$$, seed=$S, $$$)", True),
        ("a.py", "split(x, y)", "split($$$, seed=$S, $$$)", False),
        ("a.py", "[a for a in b]", "[$A for $B in $C]", True),
        ("a.py", "a == b", "$A == $A", False),
        ("a.py", "for a in b:\n    c()\n    d()", "for $A in $B: $$$", True),
        ("A.cs", 'class A { [Get("a")] public async Task<B> F() { a(); } }', "[Get] $T $F($$$) { $$$ }", True),
        ("A.cs", "class A { private readonly int x = 1; }", "private $T $N;", True),
        ("a.go", "package a\nfunc F(a int, b B) error {\n a()\n}\n", "func $F($$$) { $$$ }", True),
        ("a.c", "static int f(int a, char *b) { return 1; }", "int $F($$$) { $$$ }", True),
        ("A.java", "interface A extends Repo<B, Long> {}", "interface $A extends Repo<$$$> { $$$ }", True),
        ("A.java", "interface A extends B, Repo<B> {}", "interface $A extends Repo { $$$ }", True),
        ("A.java", "class A { public A(int a) { b(); } }", "public $A($$$) { $$$ }", True),
        ("A.java", JAVA("", "if (a) { b(); } else { c(); }"), "if ($A) { $$$ }", True),
        ("a.js", "try { a() } catch (e) { b() }", "try { $$$ } catch ($E) { $$$ }", True),
        ("a.py", "def f(a):\n    b()\n    return a", "def $F($$$):\n    $$$\n    return $A", True),
        ("a.py", "with open(a) as f:\n    b()", "with open($$$) as $F: $$$", True),
        ("a.kt", "fun main() { send(1) }", "send($A)", None),
    ],
)
def test_what_a_pattern_leaves_out_of_a_declaration_is_free(path, code, pattern, expected):
    assert found("pattern", pattern, {path: code}) is expected


def test_a_match_in_a_notebook_is_placed_by_its_cell():
    files = {"a.ipynb": notebook("%matplotlib inline", "x = 1\nif x:\n    model.fit(x)")}
    assert finding("pattern", "$M.fit($$$)", files).excerpt.location == "a.ipynb:cell 2"
