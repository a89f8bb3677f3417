from base64 import b64encode
from io import BytesIO

import pytest
from docx import Document
from docx.oxml import OxmlElement
from docx.shared import Pt, RGBColor

from courtroom.intake.report import figure_png, read_report
from courtroom.records.report import Report
from tests.support.documents import FAN, bitmap_of, docx_bytes, logo, png_bytes


def test_markdown_is_read_as_it_is_shown():
    source = "# Design\n\nSee **the** `src/__init__.py` and __main__.py [here](http://x.test).\n\n## Parts\n\n- one\n"
    (page,) = read_report("report.md", source.encode()).pages
    assert page.text == "Design\n\nSee the src/__init__.py and __main__.py here.\n\nParts\n\n• one"
    assert (page.headings, page.heading_levels) == (("Design", "Parts"), (1, 2))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_markdown_reads_the_same_however_it_was_saved(encoding):
    source = "# Design\r\n\r\nThe judges’ scores are merged – by rule.\r\n"
    assert read_report("a.md", source.encode(encoding)).pages == read_report("a.md", source.encode()).pages


@pytest.mark.parametrize(
    "markup",
    ["<!-- unseen -->", '<span style="color: white">unseen</span>', '<div style="display:none">unseen</div>'],
)
def test_markdown_that_is_not_shown_is_hidden_text(markup):
    (page,) = read_report("report.md", f"Seen.\n\n{markup}\n".encode()).pages
    assert (page.text, page.hidden_text) == ("Seen.", "unseen")


def test_a_comment_in_a_listing_is_shown():
    (page,) = read_report("report.md", b"```html\n<!-- shown -->\n```\n").pages
    assert (page.text, page.hidden_text) == ("<!-- shown -->", "")


def test_a_linked_picture_is_read_and_kept():
    files = {"figures/my graph.png": png_bytes(bitmap_of(FAN))}
    report = read_report("report.md", b"![graph](figures/my%20graph.png)", files.get)
    stored = Report.model_validate_json(report.model_dump_json())
    assert "Prosecutor" in [label.text for label in stored.drawings[0].labels]
    assert figure_png(stored, stored.drawings[0].figure).startswith(b"\x89PNG")


def test_an_embedded_picture_is_read():
    source = b"![][logo]\n\n[logo]: <data:image/png;base64,%s>" % b64encode(png_bytes(logo()))
    assert read_report("report.md", source).drawings[0].labels[0].text == "Hill Academy"


def test_remote_missing_and_damaged_pictures_are_counted_as_unread():
    asked = []

    def linked(path):
        asked.append(path)
        return png_bytes(logo())[:400] if path == "cut.png" else None

    report = read_report("a.md", b"Text. ![](https://x.test/a.png) ![](gone.png) <img src='cut.png'>", linked)
    assert asked == ["gone.png", "cut.png"]
    assert report.unread_pictures == 3


def test_plain_text_named_pdf_is_read_with_a_notice():
    report = read_report("report.pdf", b"The judges run in parallel.")
    assert (report.kind, report.pages[0].text) == ("text", "The judges run in parallel.")
    assert "plain text" in report.notices[0]


def test_a_word_file_gives_its_text_headings_tables_and_pictures():
    document = Document()
    document.add_heading("Design", 2)
    document.add_paragraph("The judges run in parallel.")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "src/graph.py", "The wiring"
    document.add_picture(BytesIO(png_bytes(bitmap_of(FAN))))
    report = read_report("misnamed.pdf", docx_bytes(document))
    assert report.kind == "docx"
    assert report.pages[0].text == "Design\nThe judges run in parallel.\n\nsrc/graph.py\tThe wiring"
    assert (report.pages[0].headings, report.pages[0].heading_levels) == (("Design",), (2,))
    assert "ChiefJustice" in [label.text for label in report.drawings[0].labels]


def test_a_word_file_in_another_language_keeps_its_headings_and_the_text_of_its_controls():
    document = Document()
    document.styles["Heading 1"].style_id = "Titre1"
    document.add_heading("Design")
    paragraph = document.add_paragraph("The judges ")
    control, content = OxmlElement("w:sdt"), OxmlElement("w:sdtContent")
    content.append(paragraph.add_run("disagree.").element)
    control.append(content)
    paragraph._p.append(control)
    (page,) = read_report("report.docx", docx_bytes(document)).pages
    assert (page.text, page.headings) == ("Design\nThe judges disagree.", ("Design",))


def test_hidden_white_and_tiny_runs_of_a_word_file_are_set_apart():
    document = Document()
    paragraph = document.add_paragraph("Seen.")
    paragraph.add_run("one").font.hidden = True
    paragraph.add_run("two").font.color.rgb = RGBColor(255, 255, 255)
    paragraph.add_run("three").font.size = Pt(1)
    (page,) = read_report("report.docx", docx_bytes(document)).pages
    assert (page.text, page.hidden_text) == ("Seen.", "one two three")
