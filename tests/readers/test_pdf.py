import textwrap

import pytest

from appliance.errors import PrecisError
from appliance.readers.documents.reading import read_document
from appliance.text.document import Block

FIRST = (
    "A river is never finished. Every day it lifts grains of sand from one bank and sets them down on another, "
    "and over the years this carves a valley."
)
SECOND = (
    "When the slope flattens, the water slows and drops what it carries. The heaviest pieces settle first, "
    "and fine mud travels on to the sea."
)
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def line(text, y, x=72, size=10, font="Plain"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"


def lines(texts, y, x=72):
    return "".join(line(text, y - 12 * index, x) for index, text in enumerate(texts))


@pytest.fixture
def read(tmp_path):
    def write_and_read(*pages, trailer=""):
        fonts = (
            "/Plain<</Type/Font/Subtype/Type1/BaseFont/Courier>>/Bold<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>"
        )
        kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
        for page in pages:
            layout = f"/MediaBox[0 0 800 800]/Resources<</Font<<{fonts}>>>>"
            objects.append(f"<</Type/Page/Parent 2 0 R{layout}/Contents {len(objects) + 2} 0 R>>")
            objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
        body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
        (tmp_path / "a.pdf").write_bytes(f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode())
        return read_document(tmp_path / "a.pdf")

    return write_and_read


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 0 cm\n"], ids=["upright", "landscape"])
def test_headings_by_their_type_and_paragraphs_by_their_gaps(read, turn):
    page = line("Rivers", 740, size=20) + lines(textwrap.wrap(FIRST, 60), 710)
    page += line("Deposition", 660, font="Bold") + lines(textwrap.wrap(SECOND, 60), 648) + line("Page 1 of 1", 40)
    assert read(turn + page).blocks == (Block("Rivers", 1), Block(FIRST), Block("Deposition", 2), Block(SECOND))


def test_a_paragraph_runs_past_headers_and_page_numbers(read):
    wrapped = textwrap.wrap(f"{FIRST} {SECOND}", 40)
    pages = [
        line(f"Geography, sheet {number}", 770) + lines(part, 700) + line(f"- {number} -", 40)
        for number, part in enumerate([wrapped[:4], wrapped[4:]], 1)
    ]
    assert read(*pages).blocks == (Block(f"{FIRST} {SECOND}"),)


def test_a_browsers_header_on_a_single_page(read):
    assert read(line("Printed on Monday", 780, size=8) + lines(textwrap.wrap(FIRST, 60), 700)).text == FIRST


def test_columns_and_indents(read):
    first, second = textwrap.wrap(FIRST, 36), textwrap.wrap(SECOND, 36, initial_indent="   ")
    page = lines(first + second[:2], 700) + lines(second[2:], 700, x=330)
    assert read(page).paragraphs == (FIRST, SECOND)


def test_only_the_typesetters_hyphens_go(read):
    page = lines(["The sun lifts water by evapo-", "ration, which is a very well-", "known process."], 700)
    assert read(page).text == "The sun lifts water by evaporation, which is a very well-known process."


def test_lists_and_tables(read):
    page = (
        lines(["Try this at home:", "1. Tilt the tray.", "2. Pour."], 700)
        + line("Stage", 640)
        + line("Speed", 640, 200)
    )
    assert read(page).paragraphs == ("Try this at home:", "Tilt the tray.", "Pour.", "Stage | Speed")


def test_a_scan_says_so(read):
    with pytest.raises(PrecisError, match=r"a\.pdf is a scan"):
        read(PICTURE + "\n" + line("Scanned by a phone", 20), PICTURE)
    assert read(PICTURE, lines(textwrap.wrap(FIRST, 60), 700)).paragraphs == (FIRST,)


def test_a_password_and_too_many_pages(read):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(PrecisError, match="password"):
        read(line("Secret.", 700), trailer=lock)
    with pytest.raises(PrecisError, match="1,000 pages"):
        read(*[""] * 1001)


def test_powers_stay_and_notes_go(read):
    def shifted(text, rise):
        return f") Tj /Plain 6 Tf {rise} Ts ({text}) Tj /Plain 10 Tf 0 Ts ("

    body = [
        f"A river holds 10{shifted(6, 4)} litres of H{shifted(2, -2)}O.{shifted(1, 4)} It lifts the",
        *["sand and the mud " * 2 + "and then"] * 2,
    ]
    first = lines(body, 700) + line("On silt", 690, x=500, size=7) + line("1 Measured in May.", 100, size=8)
    text = read(first, line("A bend", 720, size=8) + line("it drops them.", 700)).paragraphs[-1]
    assert text == f"A river holds 10⁶ litres of H₂O. It lifts the {body[1]} {body[2]} it drops them."
