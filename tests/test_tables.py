import io

import pytest
from openpyxl import Workbook

from courtroom.errors import CourtroomError
from courtroom.tables import parse_number, read_sheets, with_cells

ROWS = [["name", "mark"], ["Müller, Chloé", "7"], ["Okafor, Ada", ""]]


def read_rows(name, data):
    return [row for row in read_sheets(name, data)[0].rows if any(row)]


@pytest.mark.parametrize(
    "data",
    [
        'name,mark\n"Müller, Chloé",7\n"Okafor, Ada",\n'.encode(),
        "name;mark\r\n\r\nMüller, Chloé;7\r\n;\r\nOkafor, Ada\r\n".encode("cp1252"),
        "name\tmark\nMüller, Chloé\t7\nOkafor, Ada\t".encode("utf-16"),
        "sep=;\nname ; mark\nMüller, Chloé; 7\u200b\nOkafor, Ada;\n".encode("utf-8-sig"),
        '```csv\nname, mark\n"Müller, Chloé", 7\n"Okafor, Ada",\n```\n'.encode(),
    ],
)
def test_text_tables_read_alike_however_they_were_saved(data):
    assert read_rows("t.csv", data) == ROWS


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def test_a_workbook_gives_its_first_visible_sheet_with_whole_numbers():
    workbook = Workbook()
    workbook.active.append(["hidden"])
    workbook.active.sheet_state = "hidden"
    workbook.create_sheet("Empty")
    sheet = workbook.create_sheet("Marks")
    for row in (ROWS[0], [], ["Müller, Chloé", 7.0], ["Okafor, Ada"]):
        sheet.append(row)
    sheet["C900000"].number_format = "0.00"
    assert read_rows("misnamed.csv", saved(workbook)) == ROWS


def test_links_behind_cells_are_followed_unless_the_cell_shows_another():
    workbook = Workbook()
    workbook.active.append(["open", '=HYPERLINK("https://example.org/b","open")', "https://example.org/new"])
    workbook.active["A1"].hyperlink = "https://example.org/a"
    workbook.active["C1"].hyperlink = "https://example.org/old"
    (sheet,) = read_sheets("t.xlsx", saved(workbook), follow_links=True)
    assert sheet.rows == [["https://example.org/a", "https://example.org/b", "https://example.org/new"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xd0\xcf\x11\xe0..", "old or encrypted"),
        (b"PK\x03\x04..", "workbook"),
        (b"%PDF-1.7", "not a table"),
    ],
)
def test_what_is_no_table_is_refused_with_the_cause(data, cause):
    with pytest.raises(CourtroomError, match=f"t.csv .*{cause}"):
        read_rows("t.csv", data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_numbers_are_put_in_and_no_other_byte_changes(encoding):
    text = 'name,mark,note\r\n\r\n"Müller, ""C""\nChloé",{},  café \n"Ada",{},5" disk\rShort{}'
    data = text.format("1", '""', "").encode(encoding)
    filled = with_cells("t.csv", data, read_sheets("t.csv", data)[0], {(2, 1): "7.50", (3, 1): "8.00", (4, 1): "9,50"})
    assert filled == text.format("7.50", '"8.00"', ',"9,50"').encode(encoding)


def test_a_workbook_is_filled_with_real_numbers():
    workbook = Workbook()
    workbook.active.append(["Ada", None, "note"])
    data = saved(workbook)
    filled = with_cells("t.xlsx", data, read_sheets("t.xlsx", data)[0], {(0, 1): "7,50"})
    assert read_rows("t.xlsx", filled) == [["Ada", "7.5", "note"]]


def test_a_percentage_in_a_workbook_is_read_as_it_is_shown():
    workbook = Workbook()
    workbook.active.append([0.3, 1, 1 / 3, "text", 0.3])
    for cell in workbook.active[1][:4]:
        cell.number_format = "0%"
    assert read_rows("t.xlsx", saved(workbook)) == [["30%", "100%", "33.33%", "text", "0.3"]]


def test_a_number_is_read_unless_it_could_be_read_two_ways():
    texts = ["40", "40,5", "1,000.00", "1.000,00", "1\u202f000,00", "100.00000", "1.000E+02", "0.125", ".5", "４０"]
    assert list(map(parse_number, texts)) == [40, 40.5, 1000, 1000, 1000, 100, 100, 0.125, 0.5, 40]
    assert set(map(parse_number, ["1,000", "1.200", "(read only)", "", ".", "NaN", "1.2.3"])) == {None}
