"""An essay has the same roles whichever kind of file it comes in, with heading styles or without."""

import textwrap
import zipfile
from xml.sax.saxutils import escape

import docx
import pytest

from appliance.readers.documents.reading import parse_markdown, read_document
from appliance.text.document import Block
from scripts.benchmarks.essay import LABELLED, labelled_and_found, read_labelled
from tests.readers.test_markup import ODF
from tests.readers.test_pdf import line, read

__all__ = ["read"]

PDF_ESCAPES = str.maketrans({"(": r"\(", ")": r"\)", "'": r"\251"})
ESSAYS = ["03-report.md", "04-quoted-question.txt", "07-bare-references.txt", "09-preface-afterword.txt"]


def as_text(blocks, folder, _):
    wrapped = ("#" * block.heading_level + " " + textwrap.fill(block.text, 70) for block in blocks)
    (folder / "a.txt").write_text("\n\n".join(map(str.strip, wrapped)), encoding="utf-8")
    return read_document(folder / "a.txt")


def as_word(blocks, folder, _):
    document = docx.Document()
    for block in blocks:
        document.add_paragraph(block.text, f"Heading {block.heading_level}" if block.heading_level else None)
    document.save(folder / "a.docx")
    return read_document(folder / "a.docx")


def as_opendocument(blocks, folder, _):
    heading, paragraph = '<t:h t:outline-level="{1}">{0}</t:h>', "<t:p>{0}</t:p>"
    body = "".join((heading if b.heading_level else paragraph).format(escape(b.text), b.heading_level) for b in blocks)
    root = f'o:document-content xmlns:o="{ODF}:office:1.0" xmlns:t="{ODF}:text:1.0"'
    with zipfile.ZipFile(folder / "a.odt", "w") as archive:
        archive.writestr("content.xml", f"<{root}><o:body><o:text>{body}</o:text></o:body></o:document-content>")
    return read_document(folder / "a.odt")


def as_pdf(blocks, _, read):
    page, y = "", 770
    for block in blocks:
        for text in textwrap.wrap(block.text, 90, break_on_hyphens=False):
            page += line(
                text.translate(PDF_ESCAPES), y, size=18 - 2 * block.heading_level if block.heading_level else 10
            )
            y -= 12
        y -= 10
    return read(page)


@pytest.mark.parametrize("save", [as_text, as_word, as_opendocument, as_pdf])
@pytest.mark.parametrize("styled", [True, False], ids=["styled", "unstyled"])
@pytest.mark.parametrize("name", ESSAYS)
def test_roles_are_alike_in_every_format(name, styled, save, tmp_path, read):
    path = LABELLED / "development" / name
    blocks = parse_markdown(read_labelled(path)[0], name).as_written.blocks
    blocks = blocks if styled else [Block(block.text) for block in blocks]
    labelled, found = zip(*labelled_and_found(path, save(blocks, tmp_path, read)), strict=True)
    assert found == labelled
