"""Word, OpenDocument, HTML and EPUB."""

import textwrap

import docx
import pytest

from appliance.errors import PrecisError
from appliance.readers.documents.reading import read_document
from appliance.text.document import Block

LESSON = (
    Block("Rivers", 1),
    Block("A river is never finished."),
    Block("Erosion", 2),
    Block("Rolling"),
    Block("Stage | Speed"),
    Block("Café by the bank."),
)
PAGE = """<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/></head><body>
<nav>Home</nav><h1>Rivers</h1><p>A <i>river</i> is<br/>never&nbsp;finished.<!-- no --></p><p hidden="">No.</p>
<h2>Erosion</h2><ul><li>Rolling</li></ul><table><tr><td>Stage</td><td>Speed</td></tr></table>
Caf&eacute; by the bank.<script>no()</script></body></html>"""
ODF = "urn:oasis:names:tc:opendocument:xmlns"
ODT = f"""<o:document-content xmlns:o="{ODF}:office:1.0" xmlns:t="{ODF}:text:1.0" xmlns:b="{ODF}:table:1.0">
<o:body><o:text><t:tracked-changes><t:p>Deleted.</t:p></t:tracked-changes><t:p t:style-name="Title">Rivers</t:p>
<t:p>A <t:span>river</t:span><t:s/>is<o:annotation><t:p>A comment.</t:p></o:annotation> never finished.</t:p>
<t:h t:outline-level="2">Erosion</t:h><t:list><t:list-item><t:p>Rolling</t:p></t:list-item></t:list>
<b:table><b:table-row><b:table-cell><t:p>Stage</t:p></b:table-cell><b:table-cell><t:p>Speed</t:p></b:table-cell>
</b:table-row></b:table><t:p>Café by the bank.</t:p></o:text></o:body></o:document-content>"""
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": '<package><item id="b" href="b.xhtml"/><item id="a" href="page%201.xhtml"/>'
    '<itemref idref="a"/><itemref idref="b"/></package>',
    "book/b.xhtml": "<p>The second page.</p>",
    "book/page 1.xhtml": f'<?xml version="1.0" encoding="UTF-8"?>\n{PAGE}',
}


def reread(document, tmp_path):
    document.save(tmp_path / "a.docx")
    return read_document(tmp_path / "a.docx")


def test_html(tmp_path):
    (tmp_path / "a.html").write_text(PAGE, encoding="utf-8")
    assert read_document(tmp_path / "a.html").blocks == LESSON


def test_a_table_that_lays_out_a_page_keeps_its_paragraphs(tmp_path):
    (tmp_path / "a.html").write_text("<table><tr><td>Menu.<td><h2>Rivers</h2>One.<br><br>Two.</table>")
    assert read_document(tmp_path / "a.html").paragraphs == ("Menu.", "One.", "Two.")


def test_preformatted_text_keeps_its_paragraphs(tmp_path):
    (tmp_path / "a.html").write_text("<pre>The river<br>rose.\n\n<pre>It fell.</pre></pre>")
    assert read_document(tmp_path / "a.html").paragraphs == ("The river rose.", "It fell.")


def test_opendocument(zipped):
    assert read_document(zipped("a.odt", {"content.xml": ODT})).blocks == LESSON


def test_epub_follows_its_spine(zipped):
    assert read_document(zipped("a.epub", BOOK)).blocks == (*LESSON, Block("The second page."))


def test_word(tmp_path):
    document = docx.Document()
    document.add_heading("Rivers", 0)
    changes = docx.oxml.parse_xml(
        f"<w:ins {docx.oxml.ns.nsdecls('w')}><w:del><w:r><w:delText>always</w:delText></w:r></w:del>"
        "<w:r><w:t>never finished.</w:t></w:r></w:ins>"
    )
    document.add_paragraph("A river\tis ")._p.append(changes)
    document.styles.add_style("Topic", 1).base_style = document.styles["Heading 2"]
    document.add_paragraph("Erosion", "Topic")
    document.add_paragraph("Rolling", "List Bullet")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Stage", "Speed"], strict=True):
        cell.text = text
    document.add_paragraph("Café by the bank.").add_run("Hidden.").font.hidden = True
    document.sections[0].header.paragraphs[0].text = "A running header"
    assert reread(document, tmp_path).blocks == LESSON


def test_wrapped_text_pasted_into_word(tmp_path):
    paragraph = " ".join(["The river lifts grains of sand from one bank and sets them down on another."] * 3)
    document = docx.Document()
    for line in textwrap.wrap(paragraph, 66) * 2:
        document.add_paragraph(line)
    assert reread(document, tmp_path).paragraphs == (paragraph, paragraph)


@pytest.mark.parametrize(
    ("name", "parts", "cause"),
    [
        ("a.odt", {"content.xml": "x", "META-INF/manifest.xml": "<encryption-data/>"}, "password"),
        ("a.odt", {"content.xml": ODT.replace("o:text>", "o:spreadsheet>")}, "not really a .odt"),
        ("a.odt", {"content.xml": ODT.replace("Rolling", "<t:span>" * 999 + "</t:span>" * 999)}, "nested too deeply"),
        ("a.docx", {"content.xml": ODT}, "not really a .docx"),
        ("a.odt", {"content.xml": bytes(30_000_001)}, "30 MB of text and markup"),
        ("a.epub", BOOK | {"META-INF/encryption.xml": '<CipherReference URI="book/b.xhtml"/>'}, "copy-protected"),
    ],
)
def test_refusals(zipped, name, parts, cause):
    with pytest.raises(PrecisError, match=cause):
        read_document(zipped(name, parts))


def test_a_document_cannot_pull_in_another_file(zipped, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    declared = f'<!DOCTYPE a [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    path = zipped("a.odt", {"content.xml": declared + ODT.replace("Rolling", "Rolling&other;")})
    assert read_document(path).blocks == LESSON
