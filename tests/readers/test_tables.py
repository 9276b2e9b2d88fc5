import csv
import datetime
import io
import re
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.readers.tables.reading import TABLE_SUFFIXES, Row, read_table


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def read(folder, text, required=("text",), optional=("id",), encoding="utf-8"):
    (folder / "a.CSV").write_bytes(text.encode(encoding))
    return read_table(folder / "a.CSV", required, optional)


def excel(folder, **sheets):
    with xlsxwriter.Workbook(folder / "a.xlsx", {"default_date_format": "yyyy-mm-dd"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for corner, cells in rows.items():
                sheet.write_row(corner, cells)
    return read_table(folder / "a.xlsx", ["text"], ["id"])


def opendocument(folder, *rows, kind='office:value-type="string"'):
    """`kind` is for the cells that start with #."""

    def cell(text):
        attributes = kind if text.startswith("#") else 'office:value-type="string"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(map(cell, cells))}{padding}</table:table-row>'
        for times, cells in rows
    )
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    with zipfile.ZipFile(folder / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        sheet = f'<table:table table:name="Sheet">{body}</table:table>'
        archive.writestr(
            "content.xml", f"<office:document-content {' '.join(spaces)}>{sheet}</office:document-content>"
        )
    return read_table(folder / "a.ods", ["text"], ["id"])


def test_lines_numbers_and_empty_text(folder):
    text = 'The "best class\n\n ID ,Text:,"Other\nnotes"\na,"One,\ntwo",x\n,,\nb,,\nc\n ID ,Text:,"Other\nnotes"\n'
    assert read(folder, text) == [
        Row(5, 1, {"id": "a", "text": "One,\ntwo"}),
        Row(8, 2, {"id": "b", "text": ""}),
        Row(9, 3, {"id": "c", "text": ""}),
    ]


@given(
    st.lists(st.text('ab ,;|\t"\nø', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.booleans(),
    st.booleans(),
)
def test_whatever_a_program_writes_comes_back(folder, texts, separator, encoding, declared, alone):
    rows = [["text", "id"], *([text, "7"] for text in texts)]
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(row[:1] if alone else row for row in rows)
    found = read(folder, f"sep={separator}\r\n" * declared + written.getvalue(), encoding=encoding)
    assert [row.cells["text"] for row in found] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Søren Müller", "£"])
def test_a_two_line_file_keeps_its_letters(folder, encoding, text):
    assert read(folder, f"text\n{text}", encoding=encoding) == [Row(2, 1, {"text": text})]


def test_one_column_of_typed_text(folder):
    texts = ["Bees, ants; wasps", '"Stop," she said', "word " * 100_000 + "end"]
    assert [row.cells["text"] for row in read(folder, "\n".join(["text", *texts]))] == texts


def test_alternative_names_and_codes(folder):
    text = "E-mail,Nom complet (FULL_NAME),User Name\na@example.org,Søren,sm"
    rows = read(folder, text, [("username", "email"), ("name", "full name")], ["class"])
    assert rows[0].cells == {"username": "sm", "name": "Søren"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nid,text,Text\n1,a,b", "'text' twice in line 2"),
        ("id,text\n1,a\n2,b, c", "3 cells in line 3"),
        ('id,text\n1,"a\n2,b\n', "line 2 that is not closed"),
        ('id,text\n1,a\n2,"b\n3,"c"\n', "line 3 that is not closed"),
        ("id,summary\n1,a", "no column named 'text'.*line 1 has: id, summary"),
        ("id,text\n,\n", "no rows"),
        ("\n \n", "is empty"),
    ],
)
def test_what_is_ambiguous_is_named(folder, text, cause):
    with pytest.raises(PrecisError, match=f"a.CSV .*{cause}"):
        read(folder, text)


def test_too_many_rows(folder, monkeypatch):
    monkeypatch.setattr("appliance.readers.tables.reading.MAX_ROWS", 2)
    assert len(read(folder, "text\na\nb")) == 2
    with pytest.raises(PrecisError, match="the limit is 2 rows"):
        read(folder, "text\na\nb\nc")


def test_excel_cells_read_as_shown(folder):
    marks = {"B2": ["Class 7"], "B4": ["id", "text"], "B5": [7.0, 0.1 + 0.2], "B7": [True, datetime.date(2026, 5, 1)]}
    assert excel(folder, Empty={}, Notes={"A1": ["Read me"]}, Marks=marks) == [
        Row(5, 1, {"id": "7", "text": "0.3"}),
        Row(7, 2, {"id": "TRUE", "text": "2026-05-01"}),
    ]


def test_two_sheets_with_the_columns(folder):
    sheet = {"A1": ["text"], "A2": ["a"]}
    with pytest.raises(PrecisError, match="'One', 'Two'"):
        excel(folder, One=sheet, Two=sheet)


def test_opendocument(folder):
    rows = opendocument(folder, (2, []), (1, ["id", "text"]), (1, ["a", "Søren"]), (1_000_000, []))
    assert rows == [Row(4, 1, {"id": "a", "text": "Søren"})]


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#NAME?"])
def test_an_error_is_refused_only_in_a_column_that_is_read(folder, error):
    with xlsxwriter.Workbook(folder / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row("B2", ["Text", "Level"])
        sheet.write("B3", f'<c t="e"> {error}')
        sheet.write_formula("C3", "=1/0", value=error)
    assert read_table(folder / "a.xlsx", ["text"])[0].cells == {"text": f'<c t="e"> {error}'}
    with pytest.raises(PrecisError, match=f"{re.escape(error)} in row 3, under 'Level'"):
        read_table(folder / "a.xlsx", ["text"], ["level"])
    with pytest.raises(PrecisError, match=f"{re.escape(error)} in line 2, under 'id'"):
        read(folder, f"id,text\n{error},One\n")


@pytest.mark.parametrize("stored", ['"string" office:string-value=""', '"float" office:value="0"'])
def test_an_error_in_opendocument_is_neither_empty_nor_zero(folder, stored):
    kind = f'office:value-type={stored} calcext:value-type="error"'
    with pytest.raises(PrecisError, match="#N/A in row 2, under 'id'"):
        opendocument(folder, (1, ["id", "text"]), (1, ["#N/A", "One"]), kind=kind)


def test_small_files_that_would_fill_the_memory(folder):
    with pytest.raises(PrecisError, match="stray cells"):
        excel(folder, Marks={"A1": ["text"], "K1000000": ["stray"]})
    with pytest.raises(PrecisError, match="stray cells"):
        opendocument(folder, (1, ["text"]), (1_000_000, ["a"] * 11))
    with pytest.raises(PrecisError, match="too many times"):
        opendocument(folder, (1, ["text"]), (1_000_000, ["a" * 101]))


@pytest.mark.parametrize("suffix", [*TABLE_SUFFIXES, ".docx"])
def test_a_damaged_or_wrong_file(folder, suffix):
    (folder / f"bad{suffix}").write_bytes(b"PK\3\4\0\0junk")
    with pytest.raises(PrecisError, match=f"bad{suffix} (is damaged|does not hold plain text|is not a table)"):
        read_table(folder / f"bad{suffix}", ["text"])


def test_accents_are_composed_and_a_chats_fence_is_no_row(tmp_path):
    (path := tmp_path / "names.csv").write_text("```csv\nname,class\nZoe\u0308,7A\n```\n", encoding="utf-8")
    assert [row.cells for row in read_table(path, ["name"])] == [{"name": "Zo\u00eb"}]


@pytest.mark.parametrize("footer", ["Total,18", ",Total: 2", "18,Grand total", "Total,3\nAverage,1.5", "2 answers,"])
def test_totals_are_not_rows(tmp_path, footer):
    (tmp_path / "a.csv").write_text(f"text,level\nAverage,1\nSubtotal,1\nThe total is 4,2\n{footer}\n")
    assert [row.cells["text"] for row in read_table(tmp_path / "a.csv", ["text"])] == ["Average", "The total is 4"]


def test_cells_that_are_only_formatted_count_against_no_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("appliance.readers.tables.sheet_cells.MAX_MARKUP_BYTES", 50_000)
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet, border = workbook.add_worksheet(), workbook.add_format({"border": 1})
        for row in range(12_000):
            sheet.write_row(row, 0, [{0: "name", 11_000: "Ada"}.get(row), None, None, None], border)
    assert [(row.line, row.cells) for row in read_table(tmp_path / "a.xlsx", ["name"])] == [(11_001, {"name": "Ada"})]
