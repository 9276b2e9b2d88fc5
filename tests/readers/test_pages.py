"""Web pages and the pages of an EPUB."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.readers.documents.embedded_pictures import read_without_pictures
from appliance.readers.documents.reading import read_document
from appliance.text.document import Part

TEXT = "Bees carry pollen from flower to flower, and so most fruit trees depend on them for a good crop each year."


@pytest.fixture
def book(zipped):
    def read(*pages, title="", sheet="", nav=""):
        items = "".join(f'<item id="{n}" href="{n}.xhtml"/><itemref idref="{n}"/>' for n in range(len(pages)))
        parts = {f"{n}.xhtml": f'<link rel="stylesheet" href="a.css"/><body>{x}</body>' for n, x in enumerate(pages)}
        parts["META-INF/container.xml"] = '<container><rootfile full-path="a.opf"/></container>'
        parts["a.opf"] = f'<package><title>{title}</title><item href="toc.ncx"/>{items}</package>'
        return read_document(zipped("a.epub", parts | {"a.css": sheet, "toc.ncx": nav}))

    return read


@pytest.mark.parametrize(
    ("mathml", "text"),
    [
        ("<mi>E</mi><mo>=</mo><mi>m</mi><msup><mi>c</mi><mn>2</mn></msup>", "E = mc²"),
        (
            "<mfrac><mrow><mo>−</mo><mi>b</mi><mo>+</mo><msqrt><mn>5</mn></msqrt></mrow><mn>2</mn></mfrac>",
            "(−b + √5)/2",
        ),
        ("<mroot><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow><mn>3</mn></mroot>", "∛(x + 1)"),
        ("<msub><mi>v</mi><mtext>max</mtext></msub><mi>t</mi>", "v_max t"),
        ("<msup><mn>2</mn><mrow><mi>k</mi><mo>+</mo><mn>1</mn></mrow></msup>", "2^(k + 1)"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "¹⁴C"),
        ("<semantics><mi>x</mi><annotation>\\mathit{x}</annotation></semantics>", "x"),
        (
            "<mfenced open='[' close=']'><mtable><mtr><mtd>1</mtd><mtd>0</mtd></mtr><mtr><mtd>2</mtd><mtd>3</mtd></mtr>"
            "</mtable></mfenced>",
            "[1, 0; 2, 3]",
        ),
    ],
)
def test_mathml(read_text, mathml, text):
    assert read_text("a.html", f"<p>Take <math>{mathml}</math>.</p>").text == f"Take {text}."


@pytest.mark.parametrize(
    "inset",
    [
        '<span epub:type="pagebreak">4</span>',
        '<span class="pagenum"><a id="p4">[Pg 4]</a></span>',
        '<a epub:type="noteref" href="n.xhtml">4</a>',
        '<sup><a href="#n4">4</a></sup>',
        '<a href="#n4">[4]</a>',
        '<span class="sidenote">On hives.</span>',
        '<aside epub:type="footnote">See Huber.</aside>',
        '<span class="key">Seven.</span>',
        '<span style="visibility: hidden">Seven.</span>',
    ],
)
def test_nothing_enters_a_sentence(book, inset):
    assert book(f"<p>She kept {inset}7 hives.</p>", sheet="p .key {display: none}").text == "She kept 7 hives."


def test_the_later_and_the_narrower_rule_wins(read_text):
    sheet = (
        ".tab {display: none} .tab.open {display: block} .up {vertical-align: super} @media print {p {display: none}}"
    )
    page = f'<style>{sheet}</style><p class="tab">No.</p><p class="tab open">It is 10<span class="up">3</span> m.</p>'
    assert read_text("a.html", page).text == "It is 10³ m."


def test_a_picture_leaves_its_caption_or_else_its_description(read_text):
    document = read_text(
        "a.html",
        '<p><img alt="B">ees <img alt="A hive">fly.</p><img alt="site logo"><svg><title>A comb</title></svg><p>Yes.</p>'
        '<figure><img alt="A bee"><figcaption><div>Workers</div>They are female.</figcaption></figure>',
    )
    assert document.prose == {1: "Bees fly.", 4: "Yes."}
    assert document.paragraphs[1:3] == ("Figure: A hive", "Figure: A comb")
    assert document.paragraphs[4:] == ("Figure: Workers. They are female.",)


def test_a_pages_furniture_is_left_out(read_text):
    document = read_text(
        "a.html",
        '<title>Bees | Farm News</title><div class="cookie-banner">We use cookies.</div><header><h1>Bees</h1></header>'
        f'<div class="post tag-social"><p>{TEXT}</p><div class="ad-slot">Buy honey.</div>'
        f'<h2 id="social-life">Hives<span class="mw-editsection">[edit]</span></h2><p>{TEXT}</p></div>'
        '<ul><li><a href="a">Cows</a><li><a href="b">Pigs</a><li><a href="c">Hens</a></ul><footer>Contact us.</footer>',
    )
    assert (document.title, document.headings, document.paragraphs) == ("Bees", ("Bees", "Hives"), (TEXT, TEXT))
    furniture = [block.text for block in document.all_blocks if block.part is Part.FURNITURE]
    assert furniture == ["We use cookies.", "Buy honey.", "Contact us."]


def test_a_folded_answer_stays_out_and_a_worked_example_stays_in(read_text):
    exercise = '<div class="exercise"><p>How many wings?</p><div class="solution">Four.</div></div>'
    page = f'<div class="example">{exercise}</div>{exercise}<details><summary>Show answer</summary>Six.</details>'
    assert read_text("a.html", page).text == "How many wings?\n\nFour."


def test_a_book_without_headings_takes_them_from_its_contents(book):
    points = (
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="{n}.xhtml"/></navPoint>'
        for n, title in enumerate(["Spring", "Summer"])
    )
    document = book(f"<p>SPRING</p><p>{TEXT}</p>", f"<p>{TEXT}</p>", title="A Bee's Year", nav="".join(points))
    assert (document.title, document.headings, document.paragraphs) == (
        "A Bee's Year",
        ("Spring", "Summer"),
        (TEXT,) * 2,
    )


def test_limits_count_neither_indentation_nor_pictures(book, read_text):
    assert len(book(f"<p>{TEXT}\n{' ' * 700_000}Yes.</p>" * 4).paragraphs) == 4
    picture = f"![A hive](data:image/png;base64,{'QUJD' * 700_000})"
    assert read_text("a.md", f"{TEXT}\n\n{picture}").paragraphs == (TEXT, "Figure: A hive")


@settings(max_examples=20, deadline=None)
@given(st.integers(-700, 100), st.sampled_from([1, 500, 1_100_000]))
def test_a_picture_is_dropped_wherever_it_falls(shift, size):
    before = b"a " * ((1_000_000 + shift) // 2)
    page = before + b'<img src="data:x;base64,%s"/> b <path d="%s"/> c' % (b"Q" * size, b"1" * size)
    kept = read_without_pictures(io.BytesIO(page))
    assert kept.replace(b'<path d=""/>', b"") == before + b'<img src="data:x;base64,"/> b  c'
