from io import BytesIO

import pypdfium2
import pytest
from fpdf.enums import TextMode
from PIL import Image

from courtroom.intake.report import figure_png, page_png, read_report
from courtroom.intake.report.child import limits
from courtroom.records.report import Report
from tests.support.documents import (
    FAN,
    PROSE,
    bitmap_of,
    logo,
    new_pdf,
    picture_of_text,
    picture_pdf,
    read_pdf,
    vector_pdf,
    write,
)

SECRET = "words that nobody sees"
SCANNED = [
    "The three judges read the same evidence, and each of them gives a score of its own.",
    "The chief justice then applies fixed rules to the scores, and writes the final verdict.",
    "A reducer merges what the detectives write, so that no finding is ever overwritten.",
]


def test_pages_keep_their_text_and_headings():
    pdf = new_pdf(f"# Design\n{PROSE}")
    pdf.add_page()
    write(pdf, f"# Results\n{PROSE}")
    report = read_pdf(pdf)
    assert report.kind == "pdf"
    assert [(page.number, page.headings) for page in report.pages] == [(1, ("Design",)), (2, ("Results",))]
    assert report.pages[1].text.split() == ["Results", *PROSE.split()]
    assert not report.drawings
    assert not report.notices


def test_a_heading_in_spaced_letters_is_read_as_words():
    pdf = new_pdf()
    pdf.set_font_size(16)
    left = 30
    for letter in "STATE SYNCHRONISATION":
        pdf.text(left, 200, letter.strip())
        left += pdf.get_string_width(letter) + 5
    assert read_pdf(pdf).pages[0].headings == ("STATE SYNCHRONISATION",)


def white(pdf):
    pdf.set_text_color(255)
    pdf.text(60, 300, SECRET)


def black_on_black(pdf):
    pdf.rect(40, 280, 300, 40, style="F")
    pdf.text(60, 300, SECRET)


def tiny(pdf):
    pdf.set_font_size(1)
    pdf.text(60, 300, SECRET)


def off_the_page(pdf):
    pdf.text(700, 300, SECRET)


def unpainted(pdf):
    pdf.text_mode = TextMode.INVISIBLE
    pdf.text(60, 300, SECRET)


def transparent(pdf):
    with pdf.local_context(fill_opacity=0):
        pdf.text(60, 300, SECRET)


def covered(pdf):
    pdf.text(60, 300, SECRET)
    pdf.set_fill_color(255)
    pdf.rect(40, 280, 500, 40, style="F")


@pytest.mark.parametrize("hide", [white, black_on_black, covered, tiny, off_the_page, unpainted, transparent])
def test_hidden_text_is_set_apart(hide):
    pdf = new_pdf()
    hide(pdf)
    (page,) = read_pdf(pdf).pages
    assert page.hidden_text == SECRET
    assert page.text.split() == PROSE.split()


def test_white_words_in_the_middle_of_a_line_are_set_apart():
    pdf = new_pdf()
    for grey, words in ((0, "Seen before "), (255, SECRET), (0, " and after.")):
        pdf.set_text_color(grey)
        pdf.write(14, words)
    (page,) = read_pdf(pdf).pages
    assert page.hidden_text == SECRET
    assert page.text.split()[-4:] == ["Seen", "before", "and", "after."]


@pytest.mark.parametrize("backing", ["shape", "picture"])
def test_white_text_on_a_dark_ground_is_seen(backing):
    pdf = new_pdf()
    if backing == "shape":
        pdf.rect(40, 280, 300, 40, style="F")
    else:
        pdf.image(Image.new("RGB", (30, 4), "navy"), 40, 280, 300, 40)
    white(pdf)
    (page,) = read_pdf(pdf).pages
    assert SECRET in page.text
    assert not page.hidden_text


def scanned_page(lines):
    return picture_of_text(lines, (1000, 1400), "white", "black", 22)


def scan(page=None):
    pdf = new_pdf("")
    pdf.image(page or scanned_page(SCANNED), 0, 0, pdf.w, pdf.h)
    return pdf


def test_a_page_that_is_only_a_picture_is_read_by_ocr():
    report = read_pdf(scan())
    assert report.pages[0].scanned
    assert "chief justice then applies fixed rules" in report.pages[0].text
    assert not report.drawings
    assert "OCR" in report.notices[0]


def test_a_scanned_page_of_short_lines_is_read_too():
    pdf = scan()
    pdf.add_page()
    pdf.image(scanned_page(["Files", "The state", "The graph"]), 0, 0, pdf.w, pdf.h)
    assert "The graph" in read_pdf(pdf).pages[1].text


def test_a_scans_heading_is_known_by_its_place():
    page = scanned_page([SCANNED[0], "Future work", *SCANNED[1:]])
    assert read_pdf(scan(page)).pages[0].headings == ("Future work",)


def test_a_scan_in_two_columns_is_read_column_by_column():
    page = scanned_page(["the three judges read all the evidence"] * 6)
    page.paste(scanned_page(["a reducer merges what each node writes"] * 6), (500, 0))
    lines = read_pdf(scan(page)).pages[0].text.split("\n")
    assert ["judges" in line for line in lines if line] == [True] * 6 + [False] * 6


def test_a_scanners_own_text_layer_is_not_hidden_text():
    pdf = scan()
    pdf.text_mode = TextMode.INVISIBLE
    for row, line in enumerate(SCANNED):
        pdf.text(18, 31 + 20 * row, line)
    pdf.text(60, 600, SECRET)
    (page,) = read_pdf(pdf).pages
    assert page.text.split() == " ".join(SCANNED).split()
    assert page.hidden_text == SECRET


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_nothing_is_lost_on_a_turned_page(rotation):
    document, turned = pypdfium2.PdfDocument(bytes(new_pdf().output())), BytesIO()
    document[0].set_rotation(rotation)
    document.save(turned)
    (page,) = read_report("report.pdf", turned.getvalue()).pages
    assert page.text == read_pdf(new_pdf()).pages[0].text
    assert not page.hidden_text


@pytest.mark.parametrize("angle", [90, 180, 270])
@pytest.mark.parametrize("level_text", ["7", PROSE * 2], ids=["whole page", "part of a page"])
def test_text_that_is_set_on_its_side_keeps_its_phrases(angle, level_text):
    pdf = new_pdf(level_text)
    lines = ["We compared a random forest", "with a linear model, and kept", "the one that erred least."]
    with pdf.rotation(angle, 300, 450):
        for row, line in enumerate(lines):
            pdf.text(200, 450 + 14 * row, line)
    text = " ".join(read_pdf(pdf).pages[0].text.split())
    assert " ".join(lines) in text
    assert level_text.strip() in text


def test_a_diagram_on_a_turned_page_is_read_and_shown_upright():
    level = read_pdf(vector_pdf(FAN))
    document, file = pypdfium2.PdfDocument(level.data), BytesIO()
    document[0].set_rotation(90)
    document.save(file)
    turned = read_report("report.pdf", file.getvalue())
    assert turned.drawings == level.drawings
    assert figure_png(turned, turned.drawings[0].figure) == figure_png(level, level.drawings[0].figure)


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_scan_is_read_whichever_way_up_it_is(angle):
    document, turned = pypdfium2.PdfDocument(bytes(scan().output())), BytesIO()
    document[0].set_rotation(angle)
    document.save(turned)
    text = read_report("report.pdf", turned.getvalue()).pages[0].text
    assert text.index("three judges read") < text.index("chief justice then applies")


def test_a_ruled_table_is_no_drawing():
    pdf = new_pdf()
    with pdf.table() as table:
        for row in (("Prosecutor", "Defense", "TechLead"), ("2", "5", "4"), ("ChiefJustice", "START -> END", "4")):
            table.row(row)
    assert not read_pdf(pdf).drawings


def test_no_more_pictures_are_read_once_both_stages_are_seen():
    report = read_pdf(picture_pdf(bitmap_of(FAN), logo().resize((400, 100))))
    (drawing,) = report.drawings
    assert {"DocAnalyst", "Prosecutor", "ChiefJustice"} <= {label.text for label in drawing.labels}
    assert report.unread_pictures == 0


def test_pictures_past_the_limit_are_counted_as_unread():
    swatches = [Image.new("RGB", (300 + shade, 30), (shade, 0, 0)) for shade in range(limits.PICTURES + 2)]
    pdf = new_pdf()
    for place, swatch in enumerate(swatches):
        pdf.image(swatch, 40, 100 + 50 * place, 400, 30)
    report = read_pdf(pdf)
    assert report.unread_pictures == 2
    assert "not read" in report.notices[0]


def test_a_report_survives_being_stored_as_json():
    report = read_pdf(vector_pdf(FAN))
    assert Report.model_validate_json(report.model_dump_json()) == report.model_copy(update={"data": b""})


def yellow_pixels(png):
    return sum(count for count, (red, _, blue) in Image.open(BytesIO(png)).getcolors(10**6) if red - blue > 100)


def test_a_page_is_drawn_with_only_the_passage_highlighted():
    report = read_pdf(new_pdf())
    plain, short, long = (page_png(report, 1, mark) for mark in ("", "Every finding is kept", PROSE))
    assert 0 == yellow_pixels(plain) < yellow_pixels(short) < yellow_pixels(long) / 4


def test_there_is_no_picture_of_a_page_that_does_not_exist_or_is_not_fixed():
    assert page_png(read_pdf(new_pdf()), 2) is None
    assert page_png(read_report("report.md", b"Some text."), 1) is None


def test_a_figure_is_cut_from_its_page():
    report = read_pdf(vector_pdf(FAN, "across"))
    image = Image.open(BytesIO(figure_png(report, report.drawings[0].figure)))
    assert image.width > 3 * image.height
