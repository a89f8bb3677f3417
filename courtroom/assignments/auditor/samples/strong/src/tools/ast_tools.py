"""Facts about Python code, from its syntax tree. Comments and strings prove nothing."""

import ast
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SHELL_CALLS = {"os.system", "os.popen"}


def calls_in(repo: Path) -> Iterator[tuple[str, ast.Call]]:
    for path in sorted(repo.rglob("*.py")):
        try:
            tree = ast.parse(path.read_bytes())
        except SyntaxError:
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                yield f"{path.relative_to(repo)}:{node.lineno}", node


def find_shell_calls(repo: Path) -> list[str]:
    return [location for location, call in calls_in(repo) if ast.unparse(call.func) in SHELL_CALLS]


def find_fan_outs(repo: Path) -> list[str]:
    """The nodes from which more than one edge leaves."""
    edges = [call for _, call in calls_in(repo) if ast.unparse(call.func).endswith(".add_edge") and call.args]
    sources = Counter(ast.unparse(edge.args[0]) for edge in edges)
    return [source for source, count in sources.items() if count > 1]
