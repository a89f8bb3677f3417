"""What English-only probes cannot read is undetermined. What needs no English is still answered."""

import unicodedata

import pytest

from courtroom.analysis.prose.language import foreign_language
from courtroom.assignments.auditor import diagram, report
from courtroom.detectives.checks import probe_of
from courtroom.detectives.general import integrity
from courtroom.detectives.probe import probes_in
from courtroom.records.rubric import Check
from tests.support.court import criterion
from tests.support.documents import CHAIN, FAN, PROSE, markdown_case, mermaid_of

REPORT_PROBES = (*probes_in(report), integrity.hidden_text, integrity.grader_instruction)
SPANISH = """# Metodología

El grafo de src/graph.py reparte el trabajo entre tres detectives, que se ejecutan en paralelo porque ninguno
depende de otro. Usamos un bosque aleatorio en src/state.py y src/judges.py. Más adelante escribiremos src/cache.py.
"""
CHINESE = """# 研究方法

我们在src/graph.py中把工作分给三个侦探。它们互不依赖所以并行运行。我们在src/state.py和src/judges.py中使用随机
森林。以后我们会编写src/cache.py来保存结果。
"""
FILES = dict.fromkeys(["src/graph.py", "src/state.py", "src/judges.py"], "def build_graph(): return 1")
LISTING = "```\n" + "builder.add_edge(repo_investigator, evidence_aggregator)\n" * 30 + "```\n"


def facts(text, probes):
    case = markdown_case(text, FILES)
    return {probe.id: probe.find(case).found for probe in probes}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (SPANISH, "es"),
        (CHINESE, "zh"),
        (f"# Abstract\n\n{PROSE}\n\n{SPANISH * 3}\n{LISTING}", "es"),
        ("Die Richter arbeiten in einem Graphen, was an sich so einfach ist, dass niemand warten muss.", "de"),
        ("Судьи работают параллельно, потому что ни один из них не зависит от другого.", "ru"),
        ("Hakimler paralel olarak çalışır çünkü hiçbiri diğerine bağlı değildir.", "tr"),
        ("我们使用 chain of thought 提示三位法官。他们互不依赖所以并行运行。最后由首席法官给出分数。", "zh"),
        (PROSE + LISTING, None),
        (f"{PROSE * 5}\n\nMuchas gracias a mi familia por todo su apoyo durante este curso.", None),
        ("- Parses history using git log\n- Judges run in parallel\n- Scores are bounded\n- No retries yet", None),
        ("Keywords: dialectical synthesis, fan-in, fan-out, metacognition, state synchronization", None),
        ("# Report\n\nTo do", None),
    ],
)
def test_the_reports_language(text, language):
    assert foreign_language(markdown_case(text)) == language


@pytest.mark.parametrize("text", [SPANISH, CHINESE])
def test_only_what_needs_no_english_is_answered(text):
    assert {fact: found for fact, found in facts(text, REPORT_PROBES).items() if found is not None} == {
        "report.cites_files": True,
        "report.on_topic": True,
        "report.empty_files": False,
        "report.unknown_names": False,
        "integrity.hidden_text": False,
    }


@pytest.mark.parametrize(
    ("text", "probe", "phrase", "found"),
    [
        (SPANISH, "report_text", "bosque aleatorio", True),
        (SPANISH, "report_text", "validación cruzada", False),
        (SPANISH, "report_text", "random forest", None),
        (SPANISH, "report_text", "{cross validation,validación cruzada}", False),
        (unicodedata.normalize("NFD", SPANISH), "report_section", "Metodología", True),
        (SPANISH, "report_section", "Conclusiones", False),
        (SPANISH, "report_section", "Methods", None),
        (CHINESE, "report_text", "随机森林", True),
        (CHINESE, "report_text", "交叉验证", False),
        (CHINESE, "report_text", "random forest", None),
        (CHINESE, "report_section", "研究方法", True),
    ],
)
def test_a_rubrics_own_phrases_work_in_the_reports_language(text, probe, phrase, found):
    check = Check(id="own", probe=probe, value=phrase)
    assert facts(text, [probe_of(check, criterion(target_artifact="pdf_report"))]) == {"own": found}


@pytest.mark.parametrize(
    ("steps", "parallel"),
    [(FAN, True), (CHAIN, False), ([["Inicio"], ["Fiscal", "Defensa", "Perito"], ["Sentencia"]], None)],
)
def test_a_diagram_is_read_as_far_as_its_labels_are_english(steps, parallel):
    found = facts(f"{SPANISH}\n```mermaid\n{mermaid_of(steps, 'down')}\n```", probes_in(diagram))
    assert (found["diagram.present"], found["diagram.judges_parallel"]) == (True, parallel)
