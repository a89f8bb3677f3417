from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL.ImageFilter import GaussianBlur

from courtroom.analysis.casefile import Casefile
from courtroom.assignments.auditor import diagram as diagram_facts
from courtroom.assignments.auditor.diagram import probes
from courtroom.assignments.auditor.diagram.vision import Sight
from courtroom.detectives.probe import probes_in
from courtroom.intake.report import read_report
from courtroom.records.exhibit import Figure
from courtroom.records.report import Drawing, Label, Page, Report
from tests.support.auditors import auditor
from tests.support.documents import (
    CHAIN,
    DETECTIVES,
    FAN,
    bitmap_of,
    listing_pdf,
    logo,
    markdown_case,
    mermaid_of,
    picture_pdf,
    read_pdf,
    vector_pdf,
)
from tests.support.submissions import casefile_of, submission_of

PROBES = probes_in(diagram_facts)


def fenced(steps):
    return f"```mermaid\n{mermaid_of(steps, 'down')}\n```"


def test_without_a_report_every_fact_is_undetermined():
    assert {probe.find(casefile_of(auditor(FAN))).found for probe in PROBES} == {None}


def test_a_picture_that_could_not_be_read_leaves_the_diagram_undetermined():
    case = markdown_case("The graph: ![graph](https://x.test/graph.png)")
    assert (probes.present.find(case).found, probes.parallel.find(case).found) == (None, None)


def test_a_mismatch_is_undetermined_while_another_picture_is_unread():
    case = markdown_case(f"{fenced(CHAIN)}\n\n![final](https://x.test/graph.png)", auditor(FAN))
    assert probes.matches_code.find(case).found is None


def test_a_chain_beside_an_unread_picture_earns_nothing_for_its_finish_or_its_match():
    case = markdown_case(f"{fenced(CHAIN)}\n\n![final](https://x.test/graph.png)", auditor(CHAIN))
    assert [probe.id for probe in PROBES if probe.find(case).found] == ["diagram.present"]


def test_a_parallel_picture_is_read_though_a_chain_comes_before_it():
    both = pypdfium2.PdfDocument(bytes(vector_pdf(CHAIN).output()))
    both.import_pages(pypdfium2.PdfDocument(bytes(picture_pdf(bitmap_of(FAN)).output())))
    both.save(file := BytesIO())
    finding = probes.parallel.find(casefile_of(report=read_report("both.pdf", file.getvalue())))
    assert (finding.found, finding.excerpt.location) == (True, "report:2")


def test_a_picture_whose_labels_are_illegible_leaves_the_diagram_undetermined():
    labels = [Label(text="", box=(0, 30 * row, 40, 30 * row + 4)) for row in range(3)]
    blurred = Drawing(figure=Figure(form="bitmap", page=1), labels=labels)
    report = Report(name="a.pdf", kind="pdf", pages=(Page(number=1, text="The graph."),), drawings=(blurred,))
    finding = probes.present.find(casefile_of(report=report))
    assert (finding.found, finding.exhibit) == (None, blurred.figure)


def test_a_figure_too_blurred_to_show_a_letter_is_not_a_missing_diagram():
    case = casefile_of(report=read_pdf(picture_pdf(bitmap_of(FAN).filter(GaussianBlur(6)))))
    assert probes.present.find(case).found is None


@pytest.mark.parametrize(
    ("make", "rendered", "only_source"),
    [
        (lambda: casefile_of(report=read_pdf(vector_pdf(FAN))), True, False),
        (lambda: markdown_case(fenced(FAN)), True, False),
        (lambda: casefile_of(report=read_pdf(listing_pdf(mermaid_of(FAN, "down")))), False, True),
        (lambda: markdown_case("START -> DocAnalyst -> Prosecutor -> ChiefJustice"), False, False),
    ],
)
def test_mermaid_is_a_finished_figure_only_where_it_is_drawn(make, rendered, only_source):
    case = make()
    assert (probes.rendered.find(case).found, probes.only_source.find(case).found) == (rendered, only_source)


@pytest.mark.parametrize(
    ("drawn", "built", "matches", "reason"),
    [
        (FAN, FAN, True, "same parallel stages"),
        (CHAIN, CHAIN, True, "same parallel stages"),
        (FAN, CHAIN, False, "parallel in the diagram, but not in the code"),
        (CHAIN, FAN, False, "parallel in the code, but not in the diagram"),
        (FAN, FAN[:3], False, "shows judges, and the code's graph has none"),
        (FAN[:3], FAN, False, "has judges, and the diagram shows none"),
        (FAN, [FAN[0], DETECTIVES[:2], *FAN[2:]], False, "shows a vision detective"),
    ],
)
def test_the_diagram_is_compared_with_the_codes_graph(drawn, built, matches, reason):
    finding = probes.matches_code.find(markdown_case(fenced(drawn), auditor(built)))
    assert finding.found is matches
    assert reason in finding.rationale


def looking(pdf, kind, parallel):
    def look(instruction, material, schema, png=None):
        assert png.startswith(b"\x89PNG")
        return kind and schema(
            description="A figure.", kind=kind, detectives_parallel=parallel, judges_parallel=parallel
        )

    return Casefile(submission_of(report=read_pdf(pdf)), look=look)


def test_a_vision_model_settles_a_guess_but_never_with_confidence():
    finding = probes.parallel.find(looking(picture_pdf(logo()), "architecture_diagram", True))
    assert finding.found is True
    assert finding.confidence < 0.8
    assert "vision model says yes" in finding.rationale


@pytest.mark.parametrize(("parallel", "told"), [(True, "agrees"), (False, "disagrees, and was not followed")])
def test_a_vision_model_does_not_overrule_what_was_read(parallel, told):
    finding = probes.parallel.find(looking(vector_pdf(FAN), "architecture_diagram", parallel))
    assert finding.found is True
    assert told in finding.rationale


def test_a_vision_model_with_no_valid_answer_is_mentioned_and_changes_nothing():
    unaided = probes.parallel.find(casefile_of(report=read_pdf(vector_pdf(FAN))))
    aided = probes.parallel.find(looking(vector_pdf(FAN), None, False))
    assert aided == replace(unaided, rationale=f"{unaided.rationale} The vision model gave no usable answer.")


def test_a_vision_models_no_to_one_picture_does_not_settle_another_that_it_failed_on():
    report = read_pdf(picture_pdf(bitmap_of(FAN, "down").filter(GaussianBlur(6)), logo()))
    answers = [None, Sight(description="A logo.", kind="other", detectives_parallel=False, judges_parallel=False)]
    finding = probes.parallel.find(Casefile(submission_of(report=report), look=lambda *_: answers.pop(0)))
    assert (finding.found, answers) == (None, [])
