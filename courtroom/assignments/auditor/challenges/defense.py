"""Failed checks with much of the work behind them."""

import re
from posixpath import basename

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import Site, text_of
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.orchestration import broken_imports
from courtroom.assignments.auditor.history import GRAPH, TOOLS, arrival
from courtroom.assignments.auditor.report.citations import citations_of
from courtroom.assignments.auditor.vocabulary import JUDGE_NAME, JUSTICE_NAME
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.general.own_work import constructs, own_sources
from courtroom.detectives.probe import listed
from courtroom.records.verdict import Evidence

_WORKED_OUT = 15  # Lines. A shorter function may be a placeholder.


@shared
def _unwired(case: Casefile) -> list[Site]:
    """Functions of some length that give or weigh scores, and that the program never enters."""
    program = auditor(case).program
    scoring = [source for source in own_sources(case) if "score" in source.text]
    functions = (one for one in constructs(scoring, "function_definition") if not program.has_entered(one))
    return [one for one in functions if one.code.count("\n") >= _WORKED_OUT and "score" in one.code]


def _written_but_unwired(case: Casefile, role: re.Pattern[str], what: str) -> Remark | None:
    for function in _unwired(case):
        name = text_of(function.node.child_by_field_name("name"))
        if role.search(f"{basename(function.path)} {name}".lower()):
            return Remark(f"The function `{name}` is written for {what}, and only wants wiring in.", function.location)
    return None


@challenge("near_miss", "judges.ask_model", "judges.structured_output", "judges.distinct_personas", found=False)
def unwired_judges(case: Casefile, fact: Evidence) -> Remark | None:
    """The program runs no judge, and one is written out."""
    return None if auditor(case).nodes("judge") else _written_but_unwired(case, JUDGE_NAME, "a judge")


@challenge("near_miss", "justice.exists", "justice.deterministic", found=False)
def unwired_justice(case: Casefile, fact: Evidence) -> Remark | None:
    """The program runs no chief justice, and one is written out."""
    return None if auditor(case).nodes("justice") else _written_but_unwired(case, JUSTICE_NAME, "the chief justice")


@challenge("near_miss", "judges.ask_model", "judges.distinct_personas", found=False)
def judges_by_rule(case: Casefile, fact: Evidence) -> Remark | None:
    """Three judges give opinions of their own, without a model."""
    judges = auditor(case).nodes("judge")
    if len(judges) < 3 or any(run.model_calls for node in judges for run in node.runs):
        return None
    return Remark(f"Each of {listed(node.name for node in judges)} gives an opinion, though by rule.", fact.location)


@challenge("near_miss", "graph.detectives_parallel", "graph.exists", found=False)
def branches_await_their_work(case: Casefile, fact: Evidence) -> Remark | None:
    """The graph does fan out, to nodes that collect nothing yet."""
    graph = auditor(case).graph
    if graph is None or len(branches := graph.parallel("other")) < 2:
        return None
    names = listed(node.name for node in branches)
    return Remark(f"The graph already fans out, to {names}.", graph.builder.site.location)


@challenge("near_miss", "graph.can_start", found=False)
def one_import_away(case: Casefile, fact: Evidence) -> Remark | None:
    """What each broken import asks for is there, in another folder or in other capitals."""
    broken = broken_imports(case)
    names = {basename(path).removesuffix(".py").lower() for path in layout_of(case).paths}
    if not broken or not all(names.intersection(one.name.lower().split(".")[-2:]) for one in broken):
        return None
    return Remark(f"Only an import is amiss: a file for {broken[0].name} is in the repository.", fact.location)


@challenge("another_way", "history.progression", found=False)
def skeleton_first(case: Casefile, fact: Evidence) -> Remark | None:
    """The set-up, the graph and the tools still came one after another."""
    graph, tools = arrival(case, GRAPH), arrival(case, TOOLS)
    if not graph or not tools or graph >= tools:
        return None
    return Remark("The graph was laid out first and its tools came later, which is a progression too.", fact.location)


@challenge("another_way", "report.missing_paths", found=True)
def moved_and_not_invented(case: Casefile, fact: Evidence) -> Remark | None:
    """Each file that the report cites wrongly is in another folder."""
    missing = [one for one in citations_of(case) if one.real is None]
    if not all(one.moved_to for one in missing):
        return None
    return Remark(
        f"The files were moved, and not invented: {missing[0].cited} is {missing[0].moved_to}.", fact.location
    )
