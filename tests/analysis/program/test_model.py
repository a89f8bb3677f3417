import random
import re

import pytest

from courtroom.analysis.program import program, uses
from courtroom.analysis.program.flow import template
from tests.support.sound_auditor import auditor_files, facts
from tests.support.submissions import casefile_of


def shown(code):
    """What each call of `show` may be given, with "…" for what is not known."""
    traces = program(casefile_of({"main.py": code})).traces
    calls = (call for trace in traces for call in trace.calls if call.name == "show")
    return [sorted({template(option) for option in call.args[0].options}) for call in calls]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = 'x'\nshow(f'{a}-{1 + 2}' 'y'.upper())", [["X-3Y"]]),
        ("show('{}:{name}'.format('a', name=input()))", [["a:…"]]),
        ("for i, (k, v) in enumerate({'a': 1, 'b': 2}.items()):\n    show(f'{i}{k}{v}')", [["0a1"], ["1b2"]]),
        ("first, *middle, last = 'a', 'b', 'c', 'd'\nshow([last, *middle])", [["d b c"]]),
        ("x = 1\nif input():\n    x = 2\nshow(x)", [["1", "2"]]),
        ("x = 1\nif x > 1:\n    x = 2\nelif x:\n    x = 3\nshow(x)", [["3"]]),
        ("def f(x):\n    if x:\n        return 'a'\n    return 'b'\nshow(f(0))\nshow(f(input()))", [["b"], ["a", "b"]]),
        ("def f(a, *rest, b='b', **more): return [a, *rest, b, more['c']]\nshow(f('a', 'r', c='c'))", [["a r b c"]]),
        ("def outer(x): return lambda: x\nshow(outer('a')())", [["a"]]),
        ("try:\n    x = 'a'\n    input()\nexcept OSError:\n    x = 'b'\nshow(x)", [["a", "b"]]),
        ("seen = 0\nfor line in input():\n    if seen:\n        show('again')\n    seen = 1", [["again"]]),
        ("xs = []\nfor line in input():\n    xs.append(line)\nif len(xs) > 1:\n    show('many')", [["many"]]),
        (
            "class A:\n    def f(self): return 'a'\n"
            "class B(A):\n    def f(self): return super().f() + 'b'\nshow(B().f())",
            [["ab"]],
        ),
        ("class A:\n    n = 'a'\n    @property\n    def p(self): return self.n\nshow(A().p)", [["a"]]),
        (
            "from dataclasses import dataclass\n"
            "@dataclass\nclass A:\n    a: str\n    b: str = 'b'\nshow(A('a').a + A('a').b)",
            [["ab"]],
        ),
        ("s = ''\nfor line in input():\n    if 'a' in s.lower():\n        show(1)\n    s = line", [["1"]]),
        ("match 'b':\n    case 'a': show(1)\n    case 'b': show(2)\n    case _: show(3)", [["2"]]),
        ("match 'b':\n    case 'a' | 'b': show(1)\n    case _: show(2)", [["1"]]),
        ("match 'b':\n    case 'a': show(1)\n    case other: show(other)", [["b"]]),
        ("show('%s-%d' % ('a', 1))", [["a-1"]]),
        ("show(1 if bool('a') else 2)", [["1"]]),
        ("class A: ...\nclass B(A): ...\nshow([isinstance(B(), A), isinstance(A(), B)])", [["True False"]]),
        ("d = {'a': 1}\nif input():\n    d['b'] = 2\nshow(['a' in d, 'b' in d])", [["True …"]]),
        ("import itertools\nshow(list(itertools.chain(reversed(['b', 'a']), ['c'])))", [["a b c"]]),
        ("import typing\nshow(typing.get_args(typing.Literal['a', 'b']))", [["a b"]]),
        ("import typing\nclass P(typing.NamedTuple):\n    a: str\n    b: str\n_, b = P('a', 'b')\nshow(b)", [["b"]]),
        ("import enum\nclass E(enum.Enum):\n    A = 'a'\n    B = 'b'\nshow(E['B'].value)", [["b"]]),
        ("import dataclasses\nclass A:\n    a: str\nshow(dataclasses.replace(A('a'), a='b').a)", [["b"]]),
        ("class A:\n    a: str\nshow(A.model_validate({'a': 'b'}).a)", [["b"]]),
        ("class A:\n    def __init_subclass__(cls, key): show(key)\nclass B(A, key='b'): ...", [["b"]]),
        ("class A: ...\nclass B(A): ...\nclass C(B): ...\nshow([c.__name__ for c in A.__subclasses__()])", [["B"]]),
        ("class A:\n    ON = False\n    SET: bool = False\nshow([1 if A().ON else 2, 1 if A.SET else 2])", [["2 …"]]),
        ("import typing\nclass P(typing.NamedTuple):\n    a: str\nshow(P('a')._replace(a='b').a)", [["b"]]),
        ("import itertools\nfor f in itertools.repeat(lambda: 'a', 2):\n    show(f())", [["a"]]),
        (
            "import enum\nclass E(enum.Enum):\n    A = 'a'\n    def loud(self): return self.name\nshow(E.A.loud())",
            [["A"]],
        ),
        (
            "import typing\nclass P(typing.Protocol):\n    def go(self): ...\n"
            "class A:\n    N = 'a'\n    def go(self): return self.N\ndef f(given): show(given.go())\nprint(f)",
            [["a"]],
        ),
        ("if __name__ == '__main__': ...\nelse: show(1)", [["1"]]),
        ("def run(f): return f()\nshow(run(lambda: run(lambda: 'a')))", [["a"]]),
        ("import functools\ndef f(): ...\n@functools.wraps(f)\ndef g(): ...\nshow(g.__name__)", [["f"]]),
        ("import sys\ndef f():\n    sys.exit()\n    show(1)\nf()", []),
    ],
)
def test_values_are_followed(code, expected):
    assert shown(code) == expected


def test_the_students_code_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    facts({"main.py": f"open({str(mark)!r}, 'w').write('x')\nexec({f'open({str(mark)!r}, chr(119))'!r})"})
    assert not mark.exists()


def chain(count, line):
    return "\n".join(line.format(n=n, next=n + 1) for n in range(count))


AWKWARD = {
    "deep brackets": "x = " + "[" * 5000 + "]" * 5000,
    "deep blocks": "\n".join(" " * depth + "if input():" for depth in range(900)) + " pass",
    "a long sum": "x = " + " + ".join(["input()"] * 5000),
    "a long chain of calls": "x = input()" + ".a()" * 3000,
    "a long elif": "if input(): x = 0\n" + chain(2000, "elif input(): x = {n}"),
    "doubling calls": chain(60, "def f{n}(): return f{next}(), f{next}()") + "\nf0()",
    "doubling strings": "a = 'ab'\n" + "a = a + a; a = a.replace('a', 'aa'); a = f'{a}{a}'\n" * 60,
    "doubling lists": "a = [1]\n" + "a = a + a; a.extend(a); a = [*a, *a]; a = [(x, y) for x in a for y in a]\n" * 30,
    "huge numbers": "a = 9\n" + "a = a * a\n" * 60 + "b = " + "9" * 9000,
    "nested loops": "\n".join(" " * depth + "for x in [[1], [2], [3]]:" for depth in range(40)) + " print(x)",
    "mutual recursion": "def a(): return b()\ndef b(): return a()\na()",
    "a list that holds itself": "import os\na = []\na.append(a)\nos.chmod(a, a)\nfor x in a: print(*x)",
    "a callback that hands itself over": "import later\ndef f(): later.call(lambda: f())\nf()",
    "a tower of classes": "class C0: ...\n" + chain(500, "class C{next}(C{n}, C{n}): ..."),
    "shuffled callbacks": "def f(a, b, c): return f(b, c, a), f(b, a, c), f(lambda: 0, a, b), f(a, b, lambda: 1)\n"
    "f(lambda: 2, lambda: 3, lambda: 4)",
    "garbage": "\x00\ufffe def \\ ((( '''",
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_module_leaves_the_rest_of_the_program_readable(name):
    files = auditor_files(files={"app/odd.py": AWKWARD[name]}, main=("import sys", "import sys, app.odd"))
    assert facts(files)["judges.retry"] is True
    assert uses(casefile_of(files), "call", "subprocess.run")


def test_imports_that_go_in_a_circle_or_on_and_on_end():
    files = {f"m{n}.py": f"from m{(n + 1) % 400} import *\nprint(nothing)" for n in range(400)}
    assert len(uses(casefile_of(files), "call", "print")) == 400


def test_work_grows_in_step_with_the_program():
    def events(count):
        code = chain(count, "def f{n}(x): return [f{next}(x) for _ in (1, 2)]") + "\n" + chain(count, "f{n}(1)")
        return sum(len(trace.events) for trace in program(casefile_of({"main.py": code})).traces)

    assert events(400) < 2.5 * events(200)


def mutated(text, chance):
    """A few words are exchanged, and now and then the file is cut off."""
    tokens = re.findall(r"\w+|\"[^\"\n]*\"|\s+|.", text)
    words = [index for index, token in enumerate(tokens) if token[0].isalnum() or token[0] == '"']
    for index in chance.sample(words, min(len(words), chance.randint(1, 3))):
        tokens[index] = chance.choice([tokens[chance.choice(words)], "None", "[]", "{}", "(lambda: 0)", "*x", ""])
    return "".join(tokens if chance.random() < 0.8 else tokens[: chance.randrange(len(tokens))])


@pytest.mark.parametrize("seed", range(10))
def test_no_mutation_of_a_program_crashes_a_probe(seed):
    chance = random.Random(seed)
    for _ in range(15):
        files = auditor_files()
        path = chance.choice(sorted(files))
        found = facts(files | {path: mutated(files[path], chance)})
        assert found["tools.shell_execution"] is not True
