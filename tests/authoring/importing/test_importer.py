"""What an import keeps, says and refuses, in every format."""

import csv
import io
from contextlib import suppress

import docx
import pytest
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from courtroom.authoring.importing import NoCriteriaError, import_rubric
from courtroom.detectives.facts import probes_for
from courtroom.errors import CourtroomError

ROWS = [
    ["Criterion", "Missing (0)", "Fair (1)", "Good (3)"],
    ["Tests", "None", "3 tests", "All, in CI"],
    ["Café style", "Messy", "Tidy", ""],
]
LEVELS = "* {}\n  * 0 points: None\n  * 2 points: All\n"


def read(text, name="page.md"):
    return import_rubric(name, text.encode())


def as_csv(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Marks")
    for row in rows:
        sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def as_markdown(rows):
    lines = [f"| **{row[0]}** | {' | '.join(row[1:])} |" for row in rows]
    return "\n".join(["# Week 6", "", lines[0], "|:--" * len(rows[0]) + "|", *lines[1:], "", "Good luck."]).encode()


def as_html(rows):
    body = "".join(f"<tr>{''.join(f'<td><p>{cell}</p></td>' for cell in row)}</tr>" for row in rows)
    return f"<!doctype html><script>x = '(5 points)'</script><div><table>{body}</table></div>".encode()


def as_docx(rows):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Week 6")
    for cells, row in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, text in zip(cells.cells, row, strict=True):
            cell.text = text
    document.save(saved)
    return saved.getvalue()


def as_pdf(rows=(), lines=()):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=11)
    for line in lines:
        pdf.cell(text=line, new_x="LMARGIN", new_y="NEXT", h=6)
    if rows:
        with pdf.table(rows):
            pass
    return bytes(pdf.output())


@pytest.mark.parametrize(
    "save",
    [as_csv, lambda rows: as_csv(rows, ";", "cp1252"), as_xlsx, as_markdown, as_html, as_docx, as_pdf],
    ids=["csv", "excel's csv", "xlsx", "markdown", "html", "docx", "pdf"],
)
def test_every_format_gives_the_same_levels(save):
    imported = import_rubric("week", save(ROWS))
    tests, style = imported.rubric.dimensions
    assert [(level.points, level.label, level.text) for level in tests.scale] == [
        (0, "Missing", "None"),
        (1, "Fair", "3 tests"),
        (3, "Good", "All, in CI"),
    ]
    assert (style.name, style.own_scale.points) == ("Café style", (0, 1))
    assert (imported.total, imported.is_unsure) == (4, False)


def test_a_pdf_may_list_its_levels_or_stack_items_in_one_cell():
    listed = as_pdf(lines=["Tests", "0 points: None", "2 points: All", "Style", "0 points: Messy", "1 point: Tidy"])
    stacked = as_pdf([["Task", "Points"], ["Parser\nPrinter", "1 point\n2 points"], ["Tests", "4 points"]])
    assert import_rubric("a.pdf", listed).summary == "2 criteria, 3 points in all"
    assert import_rubric("a.pdf", stacked).summary == "3 criteria, 7 points in all"


def test_the_rest_of_the_page_is_the_brief():
    rubric = read(f"# Shop\n\nBuild a shop.\n\n## Rubric\n\n{LEVELS.format('Tests')}\n## Help\n\nAsk us.").rubric
    assert (rubric.name, rubric.brief) == ("Shop", "# Shop\nBuild a shop.\n## Rubric\n## Help\nAsk us.")


def test_words_stay_as_they_are_written():
    names = ["Loads its <script> last", "<nav> holds the links", "Gives areas in m²", "Uses C++"]
    text = "".join(f"- It {name} (2 points)\n" for name in names)
    assert [one.name for one in read(text).rubric.dimensions] == [f"It {name}" for name in names]


def test_a_rubric_is_known_by_its_content():
    first, second = (f"Build a {thing}.\n\n{LEVELS.format('Tests')}" for thing in ("shop", "game"))
    assert read(first, "README.md").rubric.identity != read(second, "README.md").rubric.identity
    assert read(first, "README.md").rubric.identity == read(first.replace("\n", "\r\n"), "copy.txt").rubric.identity


def test_only_a_name_about_the_write_up_alone_changes_the_target():
    names = ["README", "Final report", "Report generator", "README and tests", "Problem description"]
    targets = [one.target_artifact for one in read("".join(map(LEVELS.format, names))).rubric.dimensions]
    assert targets == ["readme", "pdf_report", "github_repo", "github_repo", "github_repo"]


@pytest.mark.parametrize(
    ("extra", "bonuses"),
    [
        ("- Bonus: a logo (5 points)", {"Bonus: a logo": (0, 5)}),
        ("- A logo (5 bonus points)", {"A logo": (0, 5)}),
        ("- Extra credit (1-2 pts)", {"Extra credit": (0, 1, 2)}),
        ("## Bonus\n- A logo (+2)\n- A song (+1)\n- Late work (-3)", {"A logo": (0, 2), "A song": (0, 1)}),
        ("## Bonus (up to 3 points)\n- A logo (2 points)\n- A song (2 points)", {"Bonus": (0, 3)}),
        ("## Bonus\n- A logo (2 points)\n\nTotal with bonus: 17 points", {"A logo": (0, 2)}),
        ("## Reviews\n- You get 3 extra points", {}),
    ],
)
def test_a_bonus_is_a_criterion_outside_full_marks(extra, bonuses):
    imported = read(f"## Rubric\n- Tests (10 points)\n- Style (5 points)\n{extra}")
    assert imported.total == 15
    assert {one.name: one.own_scale.points for one in imported.rubric.dimensions if one.bonus} == bonuses


@pytest.mark.parametrize("extra", ["-10 points: It is late", "Penalty for a crash (2 pts)"])
def test_deductions_are_named_and_not_counted(extra):
    imported = read(f"## Rubric\n- Tests (10 points)\n- Style (5 points)\n- {extra}")
    assert len(imported.rubric.dimensions) == 2
    assert imported.total == 15
    assert any(extra in note for note in imported.notes)
    assert extra in imported.rubric.brief


@pytest.mark.parametrize("name", ["Total coverage", "Computes the total", "Overall"])
def test_a_criterion_is_no_total(name):
    assert [one.name for one in read(f"{LEVELS.format(name)}* Total: 2 points").rubric.dimensions] == [name]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("- Tests (10 points)\n- Style (5 points)\n- Total: 20 points", "a total of 20, but the criteria add up to 15"),
        ("It is graded out of 20 points.\n\n- Tests (10 points)\n- Style (5 points)", "a total of 20"),
        ("- Tests (10 points)\n- Style (5 points)\n- Speed (lots)", "'Speed (lots)' was not read"),
        ("|Task|Points|\n|-|-|\n|Tests|10|\n|Style|lots|", "'Style | lots' was not read"),
        ("|Task|Points|\n|-|-|\n|Tests|10|\n|Style|2 each, 6|", "'2 each, 6' was read as"),
        ("|Task|Points|\n|-|-|\n|**Code**|10|\n|Tests|10|\n|**Team**|P/F|\n|Fair shares||", "'Team | P/F' was not"),
        ("|Task|Points|Good (100%)|Poor (50%)|\n|-|-|-|-|\n|A|10|a|b|\n|B|#REF!|a|b|", "'B' has no number"),
        ("## Code (10 points)\n- Tests (3 points)\n- Style (3 points)", "'Code' is worth 10, but"),
        ("|Criterion|Poor|Fair|Good|\n|-|-|-|-|\n|Tests|a|b|c|", "names and no points"),
        ("## Rubric\n- [ ] It starts\n- [ ] It stops", "gives no points"),
    ],
)
def test_a_guess_makes_the_import_unsure(text, doubt):
    imported = read(text)
    assert imported.is_unsure
    assert doubt in " ".join(imported.doubts)


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.csv", b"Criterion,Red,Green\nA,a,b", "nothing says what the level 'Red' is worth"),
        ("a.csv", b"Criterion,0,1\nA,a,b\n,c,d", "has levels, but no criterion's name"),
        ("a.csv", b"Criterion,0,1\nA,one, two,b", "line 2: it has more cells"),
        ("a.md", b"|Criterion|0|1|\n|-|-|-|\n|A|a|b|c|", "line 3: it has more cells"),
        ("a.csv", b"Criterion,1 (Excellent),2 (Good),3 (Poor)\nA,a,b,c", "has the lowest number"),
        ("a.csv", b"Criterion,Good,Fair,Poor\nA,5,#REF!,0\nB,5,3,0\nC,5,3,0", "'Fair' of 'A' has no number"),
        ("a.csv", b"Criterion,0,1", "no criteria"),
        ("a.md", b" \n", "is empty"),
        ("a.pdf", b"%PDF-1.7 cut off", "damaged"),
        ("a.pdf", as_pdf(), "has no text"),
        ("a.docx", b"PK\x03\x04word/document", "cannot be read as a Word file"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0\0\0", "Save it as"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(name, data, said):
    with pytest.raises(CourtroomError, match=f"{name}.*{said}"):
        import_rubric(name, data)


def test_prose_has_no_criteria():
    with pytest.raises(NoCriteriaError, match="no criteria"):
        read("# Shop\n\nBuild it in steps:\n\n- 1: Fork it\n- 2: Push it\n- 3: Tell us")


CELLS = st.sampled_from(["", "Criterion", "Points", "Weight", "Poor", "Good", "0", "1", "2,5", "0 pts: a", "9%", "n/a"])
LINES = st.sampled_from(
    ["", "# Rubric", "## A (5 pts)", "- B", "  - 0: c", "  - 2 pts: d", "Total: 3", "Good: e", "\tf"]
)


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS | st.text(max_size=4), min_size=1, max_size=5), min_size=1, max_size=4), st.booleans())
def test_any_table_gives_a_sound_rubric_or_a_message(rows, markdown):
    with suppress(CourtroomError):
        assert probes_for(import_rubric("week.csv", (as_markdown if markdown else as_csv)(rows)).rubric)


@settings(max_examples=200)
@given(st.lists(LINES | st.text(max_size=4), max_size=10))
def test_any_text_gives_a_sound_rubric_or_a_message(lines):
    with suppress(CourtroomError):
        assert probes_for(read("\n".join(lines)).rubric)
