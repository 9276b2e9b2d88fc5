"""What Word and OpenDocument show, as against what they store."""

import pytest

from appliance.readers.documents.reading import read_document
from appliance.text.document import Block, Part

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
STYLES = """<w:style w:styleId="Key"><w:name w:val="Key"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Hint"><w:name w:val="Hint"/><w:basedOn w:val="Key"/></w:style>
<w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>
<w:style w:styleId="U1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="V1"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="B"><w:name w:val="caption"/></w:style>
<w:style w:styleId="N"><w:name w:val="footnote reference"/></w:style>"""
UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="", settings=""):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{settings}</w:pPr>{''.join(r if r[0] == '<' else run(r) for r in runs)}</w:p>"


def math(tag, **parts):
    inside = (
        f"<m:{name}>{x if x[:1] == '<' else f'<m:r><m:t>{x}</m:t></m:r>'}</m:{name}>" for name, x in parts.items()
    )
    return f"<m:{tag}>{''.join(inside)}</m:{tag}>"


@pytest.fixture(params=[TRANSITIONAL, STRICT], ids=["transitional", "strict"])
def word(zipped, request):
    def read(*paragraphs):
        spaces = f'xmlns:w="{request.param}" xmlns:m="math" xmlns:wp="drawing"'
        parts = {
            "_rels/.rels": '<R><R Type="x/officeDocument" Target="/word/main.xml"/></R>',
            "word/_rels/main.xml.rels": '<R><R Type="x/styles" Target="s.xml"/><R Type="x/image" Target="NULL"/></R>',
            "word/s.xml": f"<w:styles {spaces}>{STYLES}</w:styles>",
            "word/main.xml": f"<w:document {spaces}><w:body>{''.join(paragraphs)}</w:body></w:document>",
        }
        return read_document(zipped("a.docx", parts))

    return read


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["It is 6 × 10", run("−", UP), run("12", UP), " g."], "It is 6 × 10⁻¹² g."),
        (["Add H", run("2", DOWN), "SO", run("4", DOWN), " and Ca", run("2+", UP), "."], "Add H₂SO₄ and Ca²⁺."),
        (
            ["On the 4", run("th", UP), ", 5 metres", run("2", UP), " burnt.", run("3", UP)],
            "On the 4th, 5 metres² burnt.",
        ),
        (["A glacier", run("12", UP), " moves", run("4", '<w:rStyle w:val="N"/>'), "."], "A glacier moves."),
        (["It is 4 k", '<w:r><w:sym w:font="Symbol" w:char="F057"/></w:r>', "."], "It is 4 kΩ."),
        (["Take ", run("p", '<w:rFonts w:ascii="Symbol"/>'), " as 3."], "Take π as 3."),
        (["Cut 2", f"<m:oMath>{math('f', num='3', den='7')}</m:oMath>", " off."], "Cut 2 3/7 off."),
        (["So ", f"<m:oMath>{math('f', num='a+b', den='2c')}</m:oMath>", "."], "So (a + b)/(2c)."),
        (["So ", f"<m:oMath>{math('rad', deg='', e=math('sSup', e='x', sup='3'))}</m:oMath>", "."], "So √x³."),
        (["Ice floats.", run(" Yes.", '<w:rStyle w:val="Hint"/>')], "Ice floats."),
        (["Ice ", run("floats.", '<w:rStyle w:val="Key"/><w:vanish w:val="0"/>')], "Ice floats."),
    ],
)
def test_a_sentence_reads_as_it_is_shown(word, runs, text):
    assert word(paragraph(*runs)).text == text


def test_nothing_cuts_a_sentence(word):
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('Snow is white.')}</w:txbxContent></w:pict></w:r>"
    document = word(
        paragraph("I", settings='<w:framePr w:dropCap="drop"/>'),
        paragraph("ce forms ", box, "on ponds ", settings="<w:rPr><w:del/></w:rPr>"),
        paragraph("<w:del/>", settings="<w:rPr><w:del/></w:rPr>"),
        paragraph("In January."),
        paragraph("The answer is 4.", style="Key"),
    )
    assert document.blocks == (Block("Ice forms on ponds In January."), Block("Snow is white."))


def test_title_contents_and_pictures(word):
    def picture(text):
        return paragraph(f'<w:r><w:drawing><wp:docPr descr="{text}"/></w:drawing></w:r>')

    document = word(
        paragraph("Winter", style="Titel"),
        paragraph("Frost 2", style="V1"),
        paragraph("Frost", style="U1"),
        paragraph("It is cold."),
        *(picture("A pond"), paragraph("Figure 1 Ice", style="B")),
        *(picture("A white field&#10;Description automatically generated"), picture("IMG_2.jpg")),
    )
    assert (document.title, document.headings) == ("Winter", ("Winter", "Frost"))
    assert document.paragraphs == ("It is cold.", "Figure 1 Ice", "Figure: A white field")
    assert document.prose == {1: "It is cold."}
    assert Block("Frost 2", part=Part.CONTENTS) in document.all_blocks


def test_opendocument(zipped):
    content = f"""<o:d xmlns:o="{ODF}:office:1.0" xmlns:t="{ODF}:text:1.0" xmlns:s="{ODF}:style:1.0" xmlns:d="draw"
    xmlns:x="http://www.w3.org/1999/xlink">
    <s:style s:name="up"><s:text-properties s:text-position="super 58%"/></s:style>
    <s:style s:name="key"><s:text-properties t:display="none"/></s:style>
    <s:style s:name="P1" s:parent-style-name="key"/>
    <o:body><o:text><t:table-of-content><t:p>Frost 2</t:p></t:table-of-content>
    <t:p>Of 10<t:span t:style-name="up">6</t:span> flakes, <d:frame><d:text-box><t:p>Snow is white.</t:p></d:text-box>
    </d:frame><d:frame><d:object x:href="./Object 1"/></d:frame> melt.
    <d:frame><d:image/><d:desc>A flake</d:desc></d:frame>
    </t:p><t:p t:style-name="P1">Secret.</t:p><t:section t:display="none"><t:p>Answers.</t:p></t:section>
    </o:text></o:body></o:d>"""
    parts = {"content.xml": content, "Object 1/content.xml": "<math><mfrac><mn>1</mn><mn>4</mn></mfrac></math>"}
    paragraphs = read_document(zipped("a.odt", parts)).paragraphs
    assert paragraphs == ("Of 10⁶ flakes, ¼ melt.", "Snow is white.", "Figure: A flake")
