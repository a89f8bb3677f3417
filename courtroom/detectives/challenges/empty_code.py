"""Whether the functions that meet a check do anything."""

from tree_sitter import Node

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.challenges.unreachable import site_of
from courtroom.detectives.general.own_work import constructs, own_sources
from courtroom.records.verdict import Evidence

_STACK = 3  # Decorators on one function.
_MANY = 5
_WORK = ("call", "identifier", "yield", "await")


def does_nothing(function: Node | None) -> bool:
    """Its body holds no name and no call: at most a docstring, `pass` or a constant to return."""
    if function is None or function.type != "function_definition":
        return False
    pending = list(children(function.child_by_field_name("body")))
    for node in pending:
        if node.type in _WORK:
            return False
        pending.extend(children(node))
    return True


def _decorators(decorated: Node) -> list[Node]:
    """Those that register a function somewhere. `@abstractmethod` and its like belong on an empty one."""
    return [one for one in children(decorated) if one.type == "decorator" and "(" in text_of(one)]


def _is_empty(decorated: Node) -> bool:
    return does_nothing(decorated.child_by_field_name("definition"))


@shared
def _decorated_functions(case: Casefile) -> list[Node]:
    return [site.node for site in constructs(own_sources(case), "decorated_definition") if _decorators(site.node)]


@challenge("hollow", "CODE", found=True)
def decorates_nothing(case: Casefile, fact: Evidence) -> Remark | None:
    """It is one of three decorators on a function that does nothing, or nearly all decorated functions do nothing."""
    site = site_of(case, fact)
    decorator = site.within("decorator") if site else None
    decorated = decorator.node.parent if decorator else None
    if decorated is None or not _is_empty(decorated):
        return None
    if (stacked := len(_decorators(decorated))) >= _STACK:
        return Remark(f"One function that does nothing has {stacked} decorators.", fact.location)
    functions = _decorated_functions(case)
    empty = sum(map(_is_empty, functions))
    if empty < max(_MANY, 4 / 5 * len(functions)):
        return None
    return Remark(f"Of {len(functions)} decorated functions, {empty} do nothing or return a constant.", fact.location)


@challenge("nominal", "general.tests", "general.many_tests", found=True)
def tests_try_nothing(case: Casefile, fact: Evidence) -> Remark | None:
    """Most Python tests call nothing and are given nothing, so they cannot fail for the program's sake."""
    functions = constructs(own_sources(case, tests=True), "function_definition")
    tests = [one for one in functions if text_of(one.node.child_by_field_name("name")).startswith("test")]
    idle = [one for one in tests if _tries_nothing(one)]
    if len(idle) < max(_STACK, len(tests) / 2):
        return None
    return Remark(f"Of {len(tests)} tests, {len(idle)} call nothing of the program.", idle[0].location)


def _tries_nothing(test: Site) -> bool:
    is_given = children(test.node.child_by_field_name("parameters"))
    return not is_given and "(" not in text_of(test.node.child_by_field_name("body"))
