"""The same fans and chains in every form, and things that only look like diagrams."""

import pytest
from PIL import ImageDraw

from courtroom.assignments.auditor.diagram import probes
from courtroom.intake.report import read_report
from tests.support.documents import (
    CHAIN,
    DETECTIVES,
    FAN,
    JUDGES,
    bitmap_of,
    listing_pdf,
    logo,
    markdown_case,
    mermaid_of,
    new_pdf,
    picture_of_text,
    picture_pdf,
    read_pdf,
    vector_pdf,
)
from tests.support.submissions import casefile_of

MAKERS = {
    "bitmap": lambda steps, direction: picture_pdf(bitmap_of(steps, direction)),
    "vector": vector_pdf,
    "mermaid": lambda steps, direction: listing_pdf(mermaid_of(steps, direction)),
}
ONLY_JUDGES = [["START"], *([name] for name in DETECTIVES), JUDGES, ["ChiefJustice"]]
ONLY_DETECTIVES = [["START"], DETECTIVES, ["Aggregator"], *([name] for name in JUDGES), ["ChiefJustice"]]

FAN_DOWN = """
                      START
                        |
          +-------------+-------------+
          v                           v
  +------------------+        +--------------+
  | RepoInvestigator |        |  DocAnalyst  |
  +------------------+        +--------------+
          +-------------+-------------+
                        v
                   Aggregator
              +---------+--------+
              v         v        v
         Prosecutor Defense TechLead
              +---------+--------+
                        v
                  ChiefJustice
"""
FAN_ACROSS = """
         +--> RepoInvestigator --+                  +--> Prosecutor --+
         |                       |                  |                 |
  START -+                       +--> Aggregator ---+                 +--> ChiefJustice
         |                       |                  |                 |
         +--> DocAnalyst --------+                  +--> Defense -----+
"""
TREE = """
  START
    +-- RepoInvestigator
    +-- DocAnalyst
    |
    v
  Aggregator
    +-- Prosecutor
    +-- Defense
    |
    v
  ChiefJustice
"""
WRITTEN_FAN = "START -> [RepoInvestigator || DocAnalyst] -> Aggregator\n  -> [Prosecutor, Defense] -> ChiefJustice"
NAMES = [name for (name,) in CHAIN]
CHAIN_DOWN = "\n    |\n    v\n".join(f"  {name}" for name in NAMES)
BORDER = "     ".join(f"+{'-' * (len(name) + 2)}+" for name in NAMES)
CHAIN_ACROSS = "\n".join([BORDER, " --> ".join(f"| {name} |" for name in NAMES), BORDER])
WRITTEN_CHAIN = " -> ".join(NAMES)


def pdf_case(pdf):
    return casefile_of(report=read_pdf(pdf))


def facts(case):
    asked = (probes.present, probes.parallel, probes.detectives_parallel, probes.judges_parallel)
    return tuple(probe.find(case).found for probe in asked)


@pytest.mark.parametrize("form", MAKERS)
@pytest.mark.parametrize("direction", ["down", "across"])
@pytest.mark.parametrize(("steps", "parallel"), [(FAN, True), (CHAIN, False)], ids=["fan", "chain"])
def test_a_fan_is_told_from_a_chain(form, direction, steps, parallel):
    case = pdf_case(MAKERS[form](steps, direction))
    assert facts(case) == (True, parallel, parallel, parallel)
    finding = probes.parallel.find(case)
    assert (finding.exhibit.form, finding.excerpt.location) == (form, "report:1")
    assert finding.confidence >= 0.8


@pytest.mark.parametrize("form", ["bitmap", "vector"])
def test_a_chain_that_is_folded_into_rows_is_still_a_chain(form):
    assert facts(pdf_case(MAKERS[form](CHAIN, "snake"))) == (True, False, False, False)


@pytest.mark.parametrize("form", MAKERS)
@pytest.mark.parametrize(("steps", "stages"), [(ONLY_DETECTIVES, (True, False)), (ONLY_JUDGES, (False, True))])
def test_each_stage_is_judged_by_itself(form, steps, stages):
    assert facts(pdf_case(MAKERS[form](steps, "down"))) == (True, True, *stages)


@pytest.mark.parametrize("form", ["vector", "mermaid"])
def test_branches_that_never_join_are_not_a_parallel_stage(form):
    assert facts(pdf_case(MAKERS[form]([["START"], DETECTIVES], "down"))) == (True, False, False, False)


@pytest.mark.parametrize("form", ["vector", "mermaid"])
def test_other_names_for_the_same_roles_are_understood(form):
    steps = [["Input"], ["Detective 1", "Detective 2"], ["Merge"], ["Judge A", "Judge B"], ["Verdict"]]
    steps = [[name.replace(" ", "_") for name in step] for step in steps]
    assert facts(pdf_case(MAKERS[form](steps, "across"))) == (True, True, True, True)


def test_a_dark_diagram_is_read():
    assert all(facts(pdf_case(picture_pdf(bitmap_of(FAN, paper="#222", ink="#ddd")))))


@pytest.mark.parametrize("degrees", [90, 270])
def test_a_diagram_on_its_side_is_read(degrees):
    assert all(facts(pdf_case(picture_pdf(bitmap_of(FAN).rotate(degrees, expand=True)))))


def test_a_large_picture_in_small_type_is_read():
    poster = picture_of_text([], (1900, 1900), "white")
    poster.paste(bitmap_of(FAN), (700, 430))  # Across the edge of two of the bands in which it is searched.
    ImageDraw.Draw(poster).rectangle((20, 20, 1880, 1880), outline="black")
    assert all(facts(pdf_case(picture_pdf(poster))))


def test_a_long_chain_that_is_shrunk_to_a_thin_strip_is_a_diagram():
    strip = bitmap_of(CHAIN, "across")
    strip = strip.crop((0, strip.height - 65, strip.width, strip.height - 15))
    assert facts(pdf_case(picture_pdf(strip))) == (True, False, False, False)


def test_a_chain_whose_arrows_run_beneath_their_notes_is_still_a_chain():
    pdf = new_pdf()
    for place, name in enumerate(DETECTIVES):
        left = 40 + 190 * place
        pdf.rect(left, 200, 110, 30)
        pdf.text(left + 12, 219, name)
        if place:
            pdf.line(left - 80, 215, left, 215)
            pdf.text(left - 52, 219, "state")
    pdf.line(475, 230, 475, 260)
    pdf.rect(420, 260, 110, 30)
    pdf.text(447, 279, "Aggregator")
    finding = probes.detectives_parallel.find(pdf_case(pdf))
    assert (finding.found, finding.confidence >= 0.8) == (False, True)


def test_judges_stacked_in_a_frame_with_no_line_between_them_are_guessed_to_be_parallel():
    pdf = new_pdf()
    for place, name in enumerate(["START", "Aggregator", *JUDGES, "ChiefJustice", "END"]):
        top = 120 + 42 * place
        pdf.rect(200, top, 110, 30)
        pdf.text(255 - pdf.get_string_width(name) / 2, top + 19, name)
        if place and name not in JUDGES[1:]:
            pdf.line(255, top - 12, 255, top)
    finding = probes.judges_parallel.find(pdf_case(pdf))
    assert (finding.found, finding.confidence < 0.8) == (True, True)


def test_the_stages_may_be_in_separate_figures():
    assert all(facts(pdf_case(picture_pdf(bitmap_of(FAN[:3]), bitmap_of(FAN[2:])))))


@pytest.mark.parametrize("medium", ["pdf", "markdown", "text"])
@pytest.mark.parametrize(
    ("art", "parallel"),
    [(art, True) for art in (FAN_DOWN, FAN_ACROSS, TREE, WRITTEN_FAN)]
    + [(art, False) for art in (CHAIN_DOWN, CHAIN_ACROSS, WRITTEN_CHAIN)],
    ids=["fan down", "fan across", "tree", "written fan", "chain down", "chain across", "written chain"],
)
def test_text_art_shows_a_fan_or_a_chain(medium, art, parallel):
    case = {
        "pdf": lambda: pdf_case(listing_pdf(art)),
        "markdown": lambda: markdown_case(f"```\n{art}\n```"),
        "text": lambda: casefile_of(report=read_report("report.pdf", art.encode())),
    }[medium]()
    assert facts(case) == (True, parallel, parallel, parallel)
    assert probes.present.find(case).exhibit.form == "text_art"


def test_text_art_may_use_box_drawing_characters():
    art = FAN_DOWN.replace("-", "─").replace("|", "│").replace("+", "┼").replace(" v", " ▼")
    assert all(facts(markdown_case(f"```\n{art}\n```")))


def terminal():
    lines = ["$ python main.py", *(f"[INFO] {name} finished in 1.2s" for name in NAMES)]
    return picture_of_text(lines)


def table_of_scores():
    image = picture_of_text([], (720, 220), "white")
    pen = ImageDraw.Draw(image)
    rows = [["Criterion", *JUDGES], ["History", "Weak", "Strong", "Fair"], ["Chief Justice", "Low", "High", "Middle"]]
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            pen.rectangle((20 + 170 * x, 20 + 60 * y, 190 + 170 * x, 80 + 60 * y), outline="black")
            pen.text((30 + 170 * x, 40 + 60 * y), cell, fill="black", font_size=20)
    return image


def trace():
    image = picture_of_text([], (900, 560), "white")
    steps = [(rank, name) for rank, step in enumerate(FAN[1:]) for name in step]
    for row, (rank, name) in enumerate(steps):
        ImageDraw.Draw(image).text((20 + 220 * rank, 20 + 66 * row), f"{name}\n{row}.25s", fill="black", font_size=18)
    return image


def bar_chart():
    image = picture_of_text([], (720, 420), "white")
    pen = ImageDraw.Draw(image)
    for place, name in enumerate([*JUDGES, "ChiefJustice"]):
        pen.text((20, 30 + 90 * place), f"{4.5 - place}", fill="black", font_size=20)
        pen.line((34, 62 + 90 * place, 34, 110 + 90 * place), fill="black", width=2)
        pen.rectangle((100 + 150 * place, 100 + 40 * place, 200 + 150 * place, 360), fill="teal")
        pen.text((150 + 150 * place, 385), name, fill="black", font_size=20, anchor="mm")
    return image


@pytest.mark.parametrize("picture", [logo, terminal, table_of_scores, trace, bar_chart])
def test_other_pictures_are_not_diagrams(picture):
    assert not any(facts(pdf_case(picture_pdf(picture()))))


def test_what_the_text_says_of_a_diagram_proves_nothing():
    pdf = new_pdf("Figure 1 is a diagram of the parallel fan-out of the detectives and judges, and of their fan-in.")
    assert facts(pdf_case(pdf)) == (False, False, False, False)


@pytest.mark.parametrize(
    "text",
    [
        "```\nsrc/\n├── nodes/\n│   ├── prosecutor.py\n│   ├── defense.py\n│   └── justice.py\n└── graph.py\n```",
        "```\n+------------+---------+--------------+\n| Prosecutor | Defense | ChiefJustice |\n"
        "+------------+---------+--------------+\n| harsh      | kind    | final        |\n"
        "+------------+---------+--------------+\n```",
        "The commits go setup -> state -> detectives -> judges -> justice, and the score rose from 2 -> 4.",
        "- Prosecutor → strict\n- Defense → kind\n- TechLead → practical\n- ChiefJustice → final",
    ],
    ids=["files", "table", "sentence", "list"],
)
def test_listings_tables_and_arrows_in_prose_are_not_diagrams(text):
    assert not any(facts(markdown_case(text)))
