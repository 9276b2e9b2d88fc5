"""Adding books and class lists: illustrated, formatted to the last row, and ten times the usual size."""

import base64
import os
import textwrap
import zipfile
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.text.document import Block
from exporter.data.corpus import read_textbook
from scripts.benchmarks.measuring import run_precis, show, show_growth

PICTURES = 200  # of a megabyte each
LAST_ROW = 1_048_576
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
Writer = Callable[[Path, Sequence[Block], int], None]


def main(data: Path) -> None:
    book = [block for section in read_textbook(data, "macroeconomics") for block in section.document.blocks]
    with TemporaryDirectory() as name:
        os.environ["PRECIS_HOME"], folder = name, Path(name)
        for suffix, write in _WRITERS.items():
            path, figures = folder / f"book{suffix}", []
            for blocks, pictures in ((book[: len(book) // 10], PICTURES // 10), (book, PICTURES)):
                write(path, blocks, pictures)
                figures.append(run_precis("lesson", "add", path, "--preview"))
            show(f"Preview a {path.stat().st_size / 1e6:.0f} MB textbook, {suffix}", figures[1][0], "s")
            show("  peak memory", figures[1][1], "MB", most=500)
            show_growth(*figures)
            path.unlink()
        _formatted_list(folder / "class.xlsx")
        seconds, memory = run_precis("roster", "import", folder / "class.xlsx", "--yes")
        show("Import 30 names, formatted to the last row", seconds, "s")
        show("  peak memory", memory, "MB", most=500)


def _picture() -> bytes:
    return os.urandom(1_000_000)


def _html(blocks: Sequence[Block]) -> str:
    tags = (f"h{block.heading_level}" if block.heading_level else "p" for block in blocks)
    return "".join(f"<{tag}>{escape(block.text)}</{tag}>\n" for tag, block in zip(tags, blocks, strict=True))


def _text(path: Path, blocks: Sequence[Block], _: int) -> None:
    path.write_text("\n\n".join(textwrap.fill(block.text) for block in blocks), encoding="utf-8")


def _page(path: Path, blocks: Sequence[Block], pictures: int) -> None:
    with path.open("wb") as file:
        file.write(_html(blocks).encode())
        for _ in range(pictures):
            file.write(b'<img src="data:image/jpeg;base64,%s">' % base64.b64encode(_picture()[:750_000]))


def _archive(path: Path, parts: dict[str, str], pictures: int) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        for number in range(pictures):
            archive.writestr(f"media/{number}.{'svg' if number % 2 else 'jpg'}", _picture())


def _epub(path: Path, blocks: Sequence[Block], pictures: int) -> None:
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>',
        "a.xhtml": _html(blocks),
    }
    _archive(path, parts, pictures)


def _word(path: Path, blocks: Sequence[Block], pictures: int) -> None:
    body = "".join(
        f'<w:p><w:pPr><w:outlineLvl w:val="{(block.heading_level or 10) - 1}"/></w:pPr>'
        f"<w:r><w:t>{escape(block.text)}</w:t></w:r></w:p>"
        for block in blocks
    )
    parts = {
        "_rels/.rels": '<Relationships><Relationship Type="/officeDocument" Target="a.xml"/></Relationships>',
        "a.xml": f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>',
    }
    _archive(path, parts, pictures)


def _pdf(path: Path, blocks: Sequence[Block], pictures: int) -> None:
    """A picture on each page."""
    lines = [line for block in blocks for line in (*textwrap.wrap(block.text, 110), "")]
    step, places = -(-len(lines) // pictures), []
    with path.open("wb") as file:

        def add(content: bytes) -> None:
            places.append(file.tell())
            file.write(b"%d 0 obj\n%s\nendobj\n" % (len(places), content))

        def add_stream(keys: bytes, content: bytes) -> None:
            add(b"<<%s/Length %d>>stream\n%s\nendstream" % (keys, len(content), content))

        file.write(b"%PDF-1.4\n")
        add(b"<</Type/Catalog/Pages 2 0 R>>")
        kids = b" ".join(b"%d 0 R" % (3 + 3 * page) for page in range(pictures))
        add(b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 800 1400]>>" % (kids, pictures))
        for page in range(pictures):
            fonts = b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>"
            resources = b"/Resources<<%s/XObject<</P %d 0 R>>>>" % (fonts, len(places) + 3)
            add(b"<</Type/Page/Parent 2 0 R%s/Contents %d 0 R>>" % (resources, len(places) + 2))
            shown = b"".join(
                b"<%s>'" % line.encode("ascii", "ignore").hex().encode() for line in lines[page * step :][:step]
            )
            add_stream(b"", b"/P Do BT /F 10 Tf 12 TL 70 1330 Td %s ET" % shown)
            add_stream(b"/Subtype/Image/Width 1000/Height 1000/BitsPerComponent 8/ColorSpace/DeviceGray", _picture())
        start, count = file.tell(), len(places) + 1
        file.write(
            b"xref\n0 %d\n0000000000 65535 f \n%s" % (count, b"".join(b"%010d 00000 n \n" % at for at in places))
        )
        file.write(b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (count, start))


def _formatted_list(path: Path) -> None:
    """A class of 30, above twelve columns of borders that run to the end of the sheet."""
    import xlsxwriter

    with xlsxwriter.Workbook(path.with_name("plain.xlsx")) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["name", *(f"Ada Lee{'e' * number}" for number in range(30))])
    row = b'<row r="#" spans="1:12">%s</row>' % b"".join(b'<c r="%c#" s="0"/>' % letter for letter in b"ABCDEFGHIJKL")
    with (
        zipfile.ZipFile(path.with_name("plain.xlsx")) as plain,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in plain.namelist():
            before, end, after = plain.read(name).partition(b"</sheetData>")
            with copy.open(name, "w") as part:
                part.write(before)
                for first in range(32, LAST_ROW + 1, 1_000) if end else ():
                    numbers = range(first, min(first + 1_000, LAST_ROW + 1))
                    part.write(b"".join(row.replace(b"#", b"%d" % number) for number in numbers))
                part.write(end + after)


_WRITERS: dict[str, Writer] = {".txt": _text, ".html": _page, ".epub": _epub, ".docx": _word, ".pdf": _pdf}
