from tests.support.sound_auditor import JUSTICE_TAIL, MAIN, SETTLE, assert_answer, auditor_files, cases, finding

MODEL = "from app.judges import llm\n"
RULE_TABLE = """
RULES = [
    (lambda scores, evidences: any("injection" in item.goal for item in evidences), lambda score: min(score, 3)),
    (lambda scores, evidences: max(scores) - min(scores) > 2, lambda score: score - 1),
]"""
APPLY_RULES = "for applies, change in RULES:\n    if applies(scores, evidences):\n        final = change(final)"
REHEARING = """
def again(state):
    scores = [one.score for one in state["opinions"]]
    return "c" if max(scores) - min(scores) > 2 else END
builder.add_conditional_edges("w", again)"""
SAVED_BY_THE_SCRIPT = """
class Report:
    def save(self): open("verdict.md", "w").write("All is well.")
def decide(state): return {"results": Report(), "score": settle(state["opinions"], state["evidences"])}"""
CHARGED = "any('security' in one.argument for one in opinions)"
LOOKED_UP = "for one in evidences:\n    final = min(final, TOPS.get(one.goal, 5))"
BY_JUDGE = "by = {o.judge: o.score for o in opinions}\n"
WEIGHTED = BY_JUDGE + "final = %s * by['Prosecutor'] + %s * by['Defense'] + %s * by['TechLead']"


def settle(rules="", before=""):
    lines = "\n    ".join(["scores = [one.score for one in opinions]", "final = sum(scores) / 3", *rules.split("\n")])
    return {"settle": f"{before}\ndef settle(opinions, evidences):\n    {lines}\n    return final"}


AVERAGE = settle()
TABLE = {
    "justice.exists": {
        True: {
            "after the graph has run": {
                "last_stage": "",
                "main": MAIN.replace("    builder", "    from app.justice import decide\n    end = builder")
                + "    decide(end)",
            }
        },
        False: {
            "never wired": {"last_stage": ""},
            "a stub": {"justice": "def decide(state): raise NotImplementedError"},
        },
    },
    "justice.deterministic": {
        True: {
            "an average": AVERAGE,
            "a model words the summary": {
                "justice": MODEL + JUSTICE_TAIL.replace("results}", "results, 'summary': llm.invoke(results).content}")
            },
            "a model explains each score": {
                "justice": MODEL
                + JUSTICE_TAIL.replace('"criterion": criterion', '"score_reason": llm.invoke(opinions)')
            },
            "through a nested defaultdict": settle(
                "by = defaultdict(dict)\nfor one in opinions:\n    by[one.criterion][one.judge] = one.score\n"
                "final = max(sum(row.values()) for row in by.values())",
                "from collections import defaultdict",
            ),
            "through lists in a nested defaultdict": settle(
                "by = defaultdict(lambda: defaultdict(list))\nfor one in opinions:\n"
                "    by[one.criterion][one.judge].append(one.score)\nfinal = max(by['a']['b'])",
                "from collections import defaultdict",
            ),
            "through a dict of its own": settle(
                "by = Tally()\nfor one in opinions:\n    by[one.judge] = one.score\nfinal = sum(by.values())",
                "class Tally(dict): ...",
            ),
            "scores under another name": {"settle": SETTLE.replace(".score", ".level")},
            "a dict of scores": {
                "justice": "from statistics import median\ndef decide(state):\n"
                "    return {'results': {c: median(o.score for o in state['opinions']) for c in state['criteria']}}"
            },
        },
        False: {
            "a model is asked for the score": settle("final = int(llm.invoke(f'Mean {final}, so?').content)", MODEL),
            "a model writes the whole verdict": {
                "justice": MODEL + "def decide(state): return {'results': llm.invoke(str(state['opinions']))}"
            },
            "an average only if the model fails": {
                "justice": MODEL + "class Verdict:\n    score: int\ndef decide(state):\n    try:\n"
                "        return {'results': llm.with_structured_output(Verdict).invoke(state['opinions'])}\n"
                "    except Exception:\n        return {'results': {'score': max(o.score for o in state['opinions'])}}"
            },
            "a constant": {"settle": "def settle(opinions, evidences): return 3"},
        },
    },
    "justice.security_cap": {
        True: {
            "on a charge": settle(f"if {CHARGED}:\n    final = min(final, 3)"),
            "a limit from the rubric": settle(f"if {CHARGED}:\n    final = json.load(open('r'))['cap']", "import json"),
            "a long pattern of keywords": settle(
                "if re.search(BAD, opinions[0].argument):\n    final = 2",
                f"import re\nBAD = r'{'flaw|' * 20}os\\.system'",
            ),
            "a list of ceilings": settle(f"tops = [5]\nif {CHARGED}:\n    tops.append(3)\nfinal = min(final, *tops)"),
            "looked up by a test": settle(f"final = min(final, {{True: 3, False: 5}}[{CHARGED}])"),
            "looked up by the finding": settle(LOOKED_UP, "TOPS = {'security': 3, 'missing': 2}"),
            "the only entry of a dict": settle(
                "for one in evidences:\n    if one.goal in TOPS:\n        final = min(final, TOPS[one.goal])",
                "TOPS = {'shell injection': 3}",
            ),
            "in a named tuple": settle(
                "d = Draft(final) if scores else Draft(1)\n"
                f"if {CHARGED}:\n    d = d._replace(n=min(d.n, 3))\nfinal = d.n",
                "import typing\nclass Draft(typing.NamedTuple):\n    n: float",
            ),
            "clipped": settle(f"if {CHARGED}:\n    final = numpy.clip(final, 1, 3)", "import numpy"),
            "an early return": settle(f"if {CHARGED}:\n    return 1"),
            "after an early return": settle(f"if not {CHARGED}:\n    return final\nfinal = min(3, final)"),
            "an expression": settle(f"final = min(final, 3 if {CHARGED} else 5)"),
            "a comparison": settle(f"limit = len(scores)\nif {CHARGED} and final > limit:\n    final = limit"),
            "a flag set in a loop": settle(
                "bad = False\nfor item in evidences:\n    if 'os.system' in item.goal:\n"
                "        bad = True\n        break\n"
                "if bad:\n    final = 2"
            ),
            "a table of lambdas": settle(APPLY_RULES, RULE_TABLE),
        },
        False: {
            "only a note": settle(f"if {CHARGED}:\n    print('Security override: capped at 3')"),
            "the cap is thrown away": settle(f"if {CHARGED}:\n    capped = min(final, 3)"),
            "a clamp to the scale": settle(f"if {CHARGED}:\n    print('!')\nfinal = max(1, min(5, final))"),
            "a cap at the top of the scale": settle(f"if {CHARGED}:\n    final = min(final, 5)"),
            "a dict of other limits": settle(LOOKED_UP, "TOPS = {'late': 3, 'missing': 2}"),
            "points by criterion": settle(LOOKED_UP, "TOPS = {'safe_tool_engineering': 20, 'history': 35}"),
            "a dict of weights": settle("final = min(5, final * {'security': 2, 'style': 1}[evidences[0].goal])"),
            "a heavier weight": settle(f"final = final * (2 if {CHARGED} else 1)"),
            "a cap for another reason": settle("if not evidences:\n    final = min(final, 3)"),
            "never called": settle("", f"def cap(final, opinions): return min(final, 3) if {CHARGED} else final"),
        },
    },
    "justice.cap_on_evidence": {False: {"on a charge": settle(f"if {CHARGED}:\n    final = min(final, 3)")}},
    "justice.fact_supremacy": {
        True: {
            "unsupported opinions are dropped": settle(
                "goals = [item.goal for item in evidences]\n"
                "final = max([one.score for one in opinions if one.cited[0] in goals])"
            )
        },
        False: {
            "an average": AVERAGE,
            "only the security cap": settle("if any('unsafe' in one.goal for one in evidences):\n    final = 2"),
        },
    },
    "justice.tech_lead_weighted": {
        True: {
            "a table of weights": settle(
                "final = sum(one.score * WEIGHTS[one.judge] for one in opinions)",
                "WEIGHTS = {'Prosecutor': 1, 'Defense': 1, 'TechLead': 2}",
            ),
            "in a loop over the judges' names": settle(
                "by = {o.judge: o.score for o in opinions}\n"
                "for name in [n for n in ('Prosecutor', 'Defense', 'TechLead') if by[n]]:\n"
                "    if name == 'TechLead':\n        final += 2 * by[name]"
            ),
            "a half and two quarters": settle(WEIGHTED % (0.25, 0.25, 0.5)),
            "the tie-breaker": settle(
                "by = {o.judge: o.score for o in opinions}\nif final < 3:\n    final = by['TechLead']"
            ),
        },
        False: {
            "an average": AVERAGE,
            "rounded thirds": settle(WEIGHTED % (0.33, 0.33, 0.34)),
            "exact thirds": settle(WEIGHTED % (("(1 / 3)",) * 3)),
            "a table of thirds": settle(
                "final = sum(one.score * WEIGHTS[one.judge] for one in opinions)",
                "WEIGHTS = {'Prosecutor': 0.33, 'Defense': 0.33, 'TechLead': 0.34}",
            ),
            "equal weights": settle(
                "final = sum(one.score * WEIGHTS[one.judge] for one in opinions)",
                "WEIGHTS = {'Prosecutor': 1, 'Defense': 1, 'TechLead': 1}",
            ),
        },
    },
    "justice.variance_rule": {
        True: {
            "both ends of the scale": {"settle": ("max(scores) - min(scores) > 2", "1 in scores and 5 in scores")},
            "two judges apart": settle("if abs(scores[0] - scores[1]) >= 3:\n    final = scores[2]"),
            "a statistic": settle("if pstdev(scores) > 1:\n    final = scores[2]", "from statistics import pstdev"),
            "one extreme against the other": settle("if max(scores) > min(scores) + 2:\n    final = 3"),
            "one low and another high": settle("if opinions[0].score <= 2 and opinions[1].score >= 4:\n    final = 3"),
            "the whole scale": settle("if max(scores) - min(scores) >= 4:\n    final = 3"),
            "a wider scale": settle("if max(scores) - min(scores) > 20:\n    final = 3")
            | {"state": ("le=5", "le=100")},
            "in percent": settle(
                "scores = [20 * s for s in scores]\nif max(scores) - min(scores) > 40:\n    final = 3"
            ),
            "a match": settle("match max(scores) - min(scores):\n    case 3 | 4: final = 3"),
            "both extremes": settle("if max(scores) >= 4 and min(scores) <= 2:\n    final = 3"),
            "a table of lambdas": settle(APPLY_RULES, RULE_TABLE),
        },
        False: {
            "an average": AVERAGE,
            "measured and not used": settle("variance = max(scores) - min(scores)"),
            "only logged": settle("if max(scores) - min(scores) > 2:\n    print('dissent')"),
            "wider than the scale": settle("if max(scores) - min(scores) > 4:\n    final = 3"),
            "a deviation out of reach": settle("if numpy.std(scores) > 2:\n    final = 3", "import numpy"),
            "two high scores": settle("if opinions[0].score >= 4 and opinions[1].score >= 4:\n    final = 5"),
            "a low score": settle("if 5 - final > 2:\n    final = 1"),
        },
    },
    "justice.variance_reevaluates": {
        True: {
            "both ends of the scale": {"settle": ("max(scores) - min(scores) > 2", "1 in scores and 5 in scores")},
            "the judges sit again": AVERAGE | {"last_stage": ('builder.add_edge("w", END)', REHEARING)},
        },
        False: {
            "only a dissent": settle("if max(scores) - min(scores) > 2:\n    dissent = 'The judges differ.'"),
            "wider than the scale": settle("if max(scores) - min(scores) > 20:\n    final = 3"),
        },
    },
    "justice.markdown_report": {
        True: {
            "by a method of the result": {"justice": SAVED_BY_THE_SCRIPT, "main": ("[1]})", "[1]})['results'].save()")}
        },
        False: {
            "only printed": {"justice": ("page.write", "print")},
            "only in memory": {
                "justice": "import io" + JUSTICE_TAIL.replace('open("verdict.md", "w")', "io.StringIO()")
            },
            "inside JSON": {"justice": ("verdict.md", "verdict.json")},
        },
    },
}


@cases(TABLE)
def test_justice_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)


def test_a_cap_by_severity_is_not_surely_no_security_cap():
    files = auditor_files(settle=('item.goal == "unsafe call"', 'item.severity == "high"'))
    assert finding("justice.security_cap", files).confidence < 0.8
    assert finding("justice.cap_on_evidence", files).confidence < 0.8
