import re

import pytest

from courtroom.export.detail import abridged
from courtroom.export.feedback import feedback_markdown
from courtroom.export.markdown import verdict_markdown
from courtroom.records.verdict import JUDGES, BenchChoice, Usage
from tests.support.court import FILING, criterion, entry, fact, ruled, shell, verdict_on_scores, votes
from tests.support.rendering import MARKUP, links, structure, visible


def eventful_verdict(text="Some words that are plain"):
    """A verdict with every optional part, and `text` wherever a student, model or instructor writes."""
    said = {"argument": text, "charges": [text], "mitigations": [text], "remediation": [text]}
    criteria = [
        criterion("state", ["typed", "reducers"], name=f"State {text}", weight=2, points=5, levels={3: text}),
        criterion("tools", seen=[shell().evidence_id], points=10),
    ]
    cast = votes(1, 5, 3, on="state", Prosecutor=said, Defense=said | {"cited_evidence": ["reducers"]}, TechLead=said)
    cast += votes(None, 4, 4, on="tools", Defense={"usage": Usage(calls=3, prompt_tokens=1200, reply_tokens=90)})
    evidence = [
        fact("typed", content=text, rationale=text, location="src/__init__.py:4"),
        fact("reducers", False, goal=text, location=f"{text}.py:9", remediation=text),
        fact("hidden", evidence_class="INTEGRITY", location="report:2", rationale=text),
        shell("unsafe_call"),
    ]
    log = [
        entry(11, "score", "tools", score=1, reason=text),
        entry(12, "undo", "tools", undoes=11),
        entry(13, "comment", "state", reason=text),
        entry(14, "comment", "", reason=text),
    ]
    filing = FILING.model_copy(update={"student": text, "report": text})
    bench = BenchChoice(kind="ollama", model="llama3.2", note=text)
    return ruled(criteria, cast, evidence, filing=filing, bench=bench, notices=[text], corrections=log)


def test_it_runs_from_the_summary_through_the_criteria_to_the_plan():
    headings = [line for line in verdict_markdown(eventful_verdict()).splitlines() if line.startswith("## ")]
    assert headings == ["## Executive summary", "## Criteria", "## Remediation plan", "## The instructor's corrections"]


def test_it_shows_everything_that_bears_on_the_grade():
    text = visible(verdict_markdown(eventful_verdict(), full=True))
    for part in (
        "3.0 of 5 · 10 of 20 points · Ruling: inconclusive",
        "llama3.2 on Ollama",
        "3 calls, 1,200 tokens in and 90 out",
        "for a 3: “Some words that are plain”. 5 of 10 points. Weight 2.",
        "Prosecutor: abstained. The model gave no valid answer.",
        "False citation: “Some words that are plain” (not found).",
        "The judges are 4 points apart",
        "Security override. Capped at 3",
        "Matters of integrity",
        "Commented on the whole work",
        "which makes 50%",
        "is not a probability",
    ):
        assert part in text


def test_what_was_undone_or_replaced_is_only_in_the_json():
    log = [
        entry(1, "score", score=1, reason="Private: undone"),
        entry(2, "undo", undoes=1),
        entry(3, "fact", "a", found=False, reason="Private: a fact"),
        entry(4, "undo", "a", undoes=3),
        entry(5, "comment", reason="Private: cleared"),
        entry(6, "comment"),
        entry(7, "score", score=2, reason="Private: replaced"),
        entry(8, "score", score=4, reason="Ran it myself"),
    ]
    verdict = ruled([criterion(checks="a")], votes(5), [fact("a")], corrections=log)
    text = verdict_markdown(verdict)
    assert "Private" not in text + feedback_markdown(verdict) + " ".join(verdict.execution_log)
    assert re.findall(r"\| ((?:Set|Recorded|Commented) .*) \|", text) == ["Set “C” to 4 | Ran it myself"]
    assert "Some decisions were undone or replaced" in text
    assert verdict.model_dump_json().count("Private") == 4


def test_nothing_is_said_to_be_withdrawn_where_all_stands():
    assert "undone" not in verdict_markdown(ruled([criterion()], votes(5), corrections=[entry(1, "accept")]))


@pytest.mark.parametrize("full", [False, True])
def test_other_peoples_text_builds_no_markup(full):
    hostile = verdict_markdown(eventful_verdict(MARKUP), full)
    same_lines = re.sub(r".+", "Some words that are plain", MARKUP)
    assert structure(hostile) == structure(verdict_markdown(eventful_verdict(same_lines), full))
    assert " ".join(MARKUP.split()).replace("`f`", "f") in visible(hostile)
    assert "src/__init__.py, line 4" in visible(hostile) or not full


def test_every_link_is_pinned_to_the_commit():
    found = links(verdict_markdown(eventful_verdict(MARKUP)))
    assert f"{FILING.web_url}/blob/{FILING.commit}/src/__init__.py#L4" in found
    assert all(url.startswith(FILING.web_url) and FILING.commit in url for url in found)


def test_an_incomplete_verdict_gives_a_range_and_no_grade():
    text = visible(verdict_markdown(verdict_on_scores(4, None)))
    assert "No overall score yet: between 2.5 and 4.5 of 5" in text
    assert "gradebook" not in text and "None" not in text


def test_undetermined_is_never_shown_as_missing():
    text = visible(verdict_markdown(ruled([criterion(checks="ab")], votes(3), [fact("a", None), fact("b", False)])))
    assert "? Goal A: undetermined." in text and "✗ Goal B: no." in text


def test_the_plan_is_by_file_with_the_largest_gain_first():
    evidence = [fact(key, False, location=f"{path}.py:1", remediation=f"Do {key}") for key, path in ("ax", "by", "dx")]
    checks = [{"id": key, "weight": weight} for key, weight in zip("abd", (1, 4, 3), strict=True)]
    verdict = ruled([criterion(checks=checks)], votes(1), evidence)
    plan = verdict_markdown(verdict, full=True).partition("## Remediation")[2]
    order = [plan.index(part) for part in ("### `y.py`", "**+2.00** Do b", "### `x.py`", "Do d", "Do a")]
    assert order == sorted(order)


def test_facts_with_the_same_grounds_give_them_once():
    evidence = [fact(key, False, rationale="There are no judges.", content="pass") for key in "abd"]
    text = verdict_markdown(ruled([criterion(checks="abd")], votes(1), evidence))
    assert (text.count("There are no judges."), text.count("As above."), text.count("```text")) == (1, 2, 1)


def long_verdict():
    """Ten criteria of seven checks, three of them unmet, on which the judges argue at length."""
    wordy = "This sentence has six words altogether. " * 30
    criteria, evidence, cast = [], [], []
    for name in "abcdefghij":
        keys = [f"{name}{number}" for number in range(7)]
        criteria.append(criterion(name, [{"id": key, "weight": 1 + (key == "j6")} for key in keys]))
        grounds = {"content": "x = 1\n" * 8, "location": "a.py:1"}
        evidence += [
            fact(key, key[1] < "4", rationale=f"Seen {key}. {wordy}", remediation=f"Do {key}", **grounds)
            for key in keys
        ]
        said = {judge: {"argument": wordy} for judge in JUDGES}
        cast += votes(1, 5, 3, on=name, **said) if name == "a" else votes(3, on=name, **said)
    return ruled(criteria, cast, evidence)


def test_a_long_verdict_is_abridged_and_keeps_every_opinion_check_and_dissent():
    verdict = long_verdict()
    short, full = verdict_markdown(verdict), verdict_markdown(verdict, full=True)
    assert len(short.split()) <= 2500 < len(full.split())
    assert [short.count(part) for part in ("**Prosecutor:", "**Defense:", "**Tech Lead:")] == [10] * 3
    assert (short.count("- ✓"), short.count("- ✗"), short.count("Seen ")) == (40, 30, 30)
    assert verdict.criteria[0].dissent_summary in visible(short)
    assert "is abridged" in short and "is abridged" not in full


def test_the_first_screen_has_the_grade_what_to_look_at_and_what_to_fix():
    first_screen = visible(verdict_markdown(long_verdict()).partition("### Scores")[0])
    assert all(part in first_screen for part in ("3.0 of 5", "The judges are 4 points apart", "Do j6"))


def test_feedback_leads_with_the_three_repairs_that_gain_most_and_gives_each_once():
    verdict = long_verdict()
    first, _, rest = feedback_markdown(verdict).partition("## Your scores")
    assert re.findall(r"Do \w+\.", first) == [remedy.action for remedy in verdict.remediation[:3]]
    assert "Do j6" in first and "Do j6" not in rest and rest.count("Do ") == 27


@pytest.mark.parametrize(
    ("most", "kept"), [(9, "One two. See a.py, e.g. this one here."), (7, "One two."), (2, "One two."), (1, "One…")]
)
def test_text_is_abridged_by_whole_sentences(most, kept):
    assert abridged("One two. See a.py, e.g. this one here.", most) == kept
