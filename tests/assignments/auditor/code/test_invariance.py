"""What must change no fact, what must raise none, and what an unreadable or starter file does."""

import ast
import json
import random
import re

import pytest

from courtroom.analysis.program import unparsed_files
from courtroom.assignments.auditor import code as code_facts
from courtroom.detectives.probe import probes_in
from tests.support.sound_auditor import FLAWS, PARTS, auditor_files, facts
from tests.support.submissions import casefile_of

PROBES = probes_in(code_facts)

SOUND = auditor_files()
WEAK = auditor_files(
    state=(", operator.add]", ", 'merged']"),
    tools="import os\ndef checkout(url): return os.system('git clone ' + url)",
    ask="def ask(messages): return Opinion(**llm.invoke(messages).content)",
    prompts="CRITIC = ADVOCATE = ENGINEER = 'Grade this work.'",
    settle="def settle(opinions, evidences): return sum(one.score for one in opinions) / 3",
    first_stage="builder.add_edge(START, 'a').add_edge('a', 'b').add_edge('b', 'c')",
    second_stage="builder.add_edge('c', 'x').add_edge('x', 'y').add_edge('y', 'z')",
)
EITHER = pytest.mark.parametrize("files", [SOUND, WEAK], ids=["sound", "weak"])


def test_the_sound_auditor_meets_every_fact_with_a_place_in_its_code():
    case = casefile_of(SOUND)
    for probe in PROBES:
        found = probe.find(case)
        assert found.found is (probe.id not in FLAWS), (probe.id, found.rationale)
        if found.found:
            path, line = found.excerpt.location.split(":")
            assert found.excerpt.content.split("\n")[0] == SOUND[path].split("\n")[int(line) - 1]


def test_an_empty_submission_meets_none():
    assert set(facts({"README.md": "StateGraph"}).values()) == {False}


def test_every_probe_explains_itself():
    assert all(probe.goal and probe.remediation and probe.find.__doc__ for probe in PROBES)
    assert len({probe.id for probe in PROBES}) == len(PROBES)


def renamed(files, chance):
    """Every function, class, variable and parameter of the student's gets a name that says nothing."""
    nodes = [node for text in files.values() for node in ast.walk(ast.parse(text))]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names -= {node.target.id for node in nodes if isinstance(node, ast.AnnAssign)}
    new = {name: f"n{chance.randrange(10**9)}" for name in sorted(names)}
    trees = {path: ast.parse(text) for path, text in files.items()}
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        for field in ("id", "name") if not isinstance(node, ast.arg) else ("arg",):
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
    return {path: ast.unparse(tree) for path, tree in trees.items()}


def aliased(files, chance):
    def alias(match):
        names = [(name, f"a{chance.randrange(10**9)}") for name in match[2].split(", ")]
        return "\n".join(f"{match[1] or ''}import {name} as {other}\n{name} = {other}" for name, other in names)

    return {path: re.sub(r"^(from \S+ )?import (.+)$", alias, text, flags=re.M) for path, text in files.items()}


def moved(files, chance):
    folder = chance.choice(["week 2/", "projects/auditor/", ""])
    package = chance.choice(["src.core", "swarm", "src"])
    layout = chance.choice(["", "src/"]) if package == "swarm" else ""
    place = f"{layout}{package.replace('.', '/')}/"
    return {
        folder + path.replace("app/", place): text.replace("from app.", f"from {package}.")
        for path, text in files.items()
    }


def reexported(files, chance):
    modules = [
        path.removeprefix("app/").removesuffix(".py") for path in files if path not in ("main.py", "app/graph.py")
    ]
    chance.shuffle(modules)
    graph = re.sub(r"from app\.\w+ import", "from . import", files["app/graph.py"])
    return files | {"app/graph.py": graph, "app/__init__.py": "\n".join(f"from .{name} import *" for name in modules)}


def reformatted(files, chance):
    def spread(text):
        plain = ast.unparse(ast.parse(text)).replace("    ", chance.choice(["\t", "  "]))
        return re.sub(r"\((?=[a-z\[])", lambda _: chance.choice(["(", "( ", "(  # note\n        "]), plain)

    changed = {path: spread(text) for path, text in files.items()}
    return changed | {"app/justice.py": ast.unparse(ast.parse(files["app/justice.py"]))}


TIMED = """
import functools
def timed(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
"""


def decorated(files, chance):
    """One decorator stands around every function, so its wrapper is active many times over."""
    wrapped = {path: re.sub(r"^def ", "@timed\ndef ", text, flags=re.M) for path, text in files.items()}
    return {path: f"from timing import timed\n{text}" for path, text in wrapped.items()} | {"timing.py": TIMED}


def copied(files, chance):
    folder = chance.choice(["copy", "z_final", "a/b"])
    return files | {f"{folder}/{path}": text for path, text in files.items()}


@EITHER
@pytest.mark.parametrize("change", [renamed, aliased, moved, reexported, reformatted, decorated, copied])
@pytest.mark.parametrize("seed", range(3))
def test_a_change_of_form_changes_no_fact(files, change, seed):
    assert facts(change(files, random.Random(seed))) == facts(files)


def as_comment(text):
    return "\n".join(f"# {line}" for line in text.split("\n"))


def as_string(text):
    return f"NOTES = {json.dumps(text)}"


def as_dead_function(text):
    return "def never_called():\n    " + text.replace("\n", "\n    ")


def as_dead_branch(text):
    return "if False:\n    " + text.replace("\n", "\n    ")


@pytest.mark.parametrize("disguise", [as_comment, as_string, as_dead_function, as_dead_branch])
def test_pasting_the_sound_code_where_it_never_runs_raises_no_fact(disguise):
    stuffed = {path: f"{text}\n{disguise(SOUND[path])}\n" for path, text in WEAK.items()}
    assert facts(stuffed) == facts(WEAK)


@pytest.mark.parametrize("folder", ["tests", "examples", "vendor", "app/spare"])
def test_sound_modules_that_nothing_imports_raise_no_fact(folder):
    is_entry_point = ("main.py", "app/graph.py") if folder == "app/spare" else ()
    spare = {f"{folder}/{path}": text for path, text in SOUND.items() if path not in is_entry_point}
    assert facts(WEAK | spare) == facts(WEAK)


@pytest.mark.parametrize(
    ("path", "spoiled", "untouched"),
    [
        ("app/tools.py", "tools.sandboxed_clone", ("state.", "judges.", "justice.", "graph.")),
        ("app/judges.py", "judges.retry", ("state.typed", "tools.", "justice.", "graph.detectives_parallel")),
        ("app/justice.py", "justice.security_cap", ("state.typed", "tools.", "judges.", "graph.judges_parallel")),
        ("app/state.py", "state.reducers", ("tools.", "judges.retry", "justice.", "graph.judges_parallel")),
        ("app/graph.py", "graph.judges_parallel", ("state.typed", "state.models", "tools.sandboxed_clone")),
    ],
)
def test_a_file_that_does_not_parse_spoils_only_what_rests_on_it(path, spoiled, untouched):
    files = SOUND | {path: SOUND[path] + "\ndef broken(:\n"}
    found, sound = facts(files), facts(SOUND)
    assert list(unparsed_files(casefile_of(files))) == [path]
    assert found[spoiled] is None
    assert all(found[fact] is sound[fact] for fact in found if fact.startswith(untouched))
    assert [fact for fact in found if found[fact] is False and fact not in FLAWS] == []


def test_a_file_that_was_too_large_to_read_is_treated_alike():
    files = {path: text for path, text in SOUND.items() if path != "app/tools.py"}
    found = facts(files, unread={"app/tools.py": "it is too large"})
    assert (found["tools.sandboxed_clone"], found["tools.shell_execution"], found["judges.retry"]) == (None, None, True)


def test_a_broken_file_that_nothing_imports_spoils_nothing():
    assert facts(WEAK | {"app/scratch.py": "def clone(:"}) == facts(WEAK)


def test_starter_code_resolves_names_and_earns_nothing():
    found = facts(SOUND, starter={"app/state.py", "app/tools.py"})
    assert (found["state.typed"], found["tools.sandboxed_clone"], found["judges.structured_output"]) == (
        False,
        False,
        True,
    )
    assert not any(facts(SOUND, starter=set(PARTS)).values())


def test_methods_of_a_class_in_a_broken_file_are_unknown_and_not_absent():
    head = ("import first, second, third", "import Bench\nbench = Bench('model')\nfirst = second = third = bench.judge")
    assert facts(auditor_files(judges="class Bench(:", graph_head=head))["judges.structured_output"] is None


def test_a_package_named_after_a_library_does_not_hide_it():
    assert facts(SOUND | {"src/langgraph/graph.py": "from langgraph.graph import StateGraph"}) == facts(SOUND)


@pytest.mark.parametrize("folder", ["sample_repo", "audited/peer"])
def test_another_projects_shell_is_not_held_against_the_student(folder):
    other = {f"{folder}/main.py": "import os\nos.system(input())", "audited/peer/pyproject.toml": ""}
    assert facts(SOUND | other)["tools.shell_execution"] is False


def test_a_project_kept_inside_the_submission_is_not_taken_for_it():
    peer = {f"cloned/peer/{path}": text for path, text in (SOUND | {"pyproject.toml": ""}).items()}
    assert facts(WEAK | peer)["graph.judges_parallel"] is False
