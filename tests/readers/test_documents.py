"""Text that is typed, and the faults that any document can have."""

import subprocess
import sys
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.readers.documents.reading import (
    DOCUMENT_SUFFIXES,
    MAX_DOCUMENT_BYTES,
    parse_markdown,
    parse_typed,
    read_document,
)
from appliance.text.document import Block

PARAGRAPHS = (
    "A river is never finished. Every day it lifts grains of sand from one bank and sets them down on another, "
    "and over the years this carves a valley.",
    "Near its source the River Wye is steep and fast. Stones bounce along the bed and grind it deeper. "
    "Waterfalls form where hard rock lies on top of soft rock and the soft rock wears away.",
    "When the slope flattens, the water slows and drops what it carries. The heaviest pieces settle first of all.",
)


@given(st.integers(40, 100), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapped_lines_are_not_paragraphs(width, ending):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert parse_typed(text.replace("\n", ending), "x").paragraphs == PARAGRAPHS


@pytest.mark.parametrize("paragraphs", [PARAGRAPHS, ("It rained all day in the hills.", "The river rose.", "We left.")])
def test_one_paragraph_a_line_needs_no_blank_lines(paragraphs):
    assert parse_typed("\n".join(paragraphs), "x").paragraphs == paragraphs


@given(st.integers(40, 100))
def test_after_a_full_line_the_wording_starts_a_paragraph(width):
    paragraphs = (*PARAGRAPHS[:2], f"In conclusion, {PARAGRAPHS[2].lower()}")
    text = "\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert parse_typed(text, "x").paragraphs[-1] == paragraphs[-1]


def test_blank_lines_between_sections_do_not_merge_their_paragraphs():
    nearly_full = f"{PARAGRAPHS[0][:-1]} in the hills and moors."
    section = "\n".join(textwrap.fill(paragraph, 60) for paragraph in (nearly_full, *PARAGRAPHS))
    assert parse_typed("\n\n".join([section] * 3), "x").paragraphs == (nearly_full, *PARAGRAPHS) * 3


def test_a_line_that_is_short_for_its_wide_letters_still_wraps():
    lines = [
        "A river is never finished, for it lifts its silt from its hills",
        "and moves mud among the warm meadows somewhere down",
        "below, where many women and men come to mow summer hay.",
        "It is still at it in winter, till its little rills fill it to its",
        "brim.",
    ]
    assert parse_typed("\n".join(lines), "x").paragraphs == (" ".join(lines),)


def test_an_indent_starts_a_paragraph():
    text = "\n".join(textwrap.fill(paragraph, 60, initial_indent="    ") for paragraph in PARAGRAPHS)
    assert parse_typed(text, "x").paragraphs == PARAGRAPHS


def test_short_lines_are_headings_only_above_text():
    document = parse_typed("Rivers\n\nThey move.\n\nErosion\nIt needs:\nWater\nTime\nThat is all.\n\nThe end", "x")
    assert document.headings == ("Rivers", "Erosion")
    assert parse_typed("Bees make honey", "x").paragraphs == ("Bees make honey",)


def test_typed_lists_and_tables():
    text = "Steps\n=====\n1. Tilt it\n2. Pour\n- Watch\n\nStage\tSpeed\nUpper\tFast"
    assert parse_typed(text, "x").text.split("\n\n") == [
        "Steps",
        "Tilt it",
        "Pour",
        "Watch",
        "Stage | Speed",
        "Upper | Fast",
    ]


def test_markdown_is_read_as_it_renders():
    text = "---\ntitle: x\n---\n# Rivers\n\nA *fast* [river](a.html) &amp; 1 < 2.\n\n### Deep\n\n```\ncode\n```\n"
    assert parse_markdown(text, "x").blocks == (
        Block("Rivers", 1),
        Block("A fast river & 1 < 2."),
        Block("Deep", 3),
        Block("code"),
    )


@given(st.lists(st.sampled_from(["river", "Bank", "sand.", "Søren", " ", "\n", "\n\n", "\t", "?", "x" * 40])))
def test_typed_text_loses_no_letter(parts):
    def letters(text):
        return [letter for letter in text if letter.isalpha()]

    assert letters(parse_typed("".join(parts), "x").text) == letters("".join(parts))


@given(st.text())
def test_any_text_gives_tidy_blocks(text):
    for block in parse_typed(text, "x").blocks + parse_markdown(text, "x").blocks:
        assert block.text == " ".join(block.text.split()) != ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", [".txt", ".MD", ".Html"])
def test_encodings(tmp_path, encoding, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_text("Søren Müller’s £5.", encoding=encoding)
    document = read_document(path)
    assert (document.name, document.paragraphs) == (path.name, ("Søren Müller’s £5.",))


@pytest.mark.parametrize("suffix", DOCUMENT_SUFFIXES)
@pytest.mark.parametrize(
    ("data", "cause"), [(None, "does not exist"), (b"", "is empty"), (b"PK\3\4\0\0\0junk", "damaged|plain text")]
)
def test_a_bad_file_of_any_format_is_named(tmp_path, suffix, data, cause):
    path = tmp_path / f"lesson{suffix}"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(PrecisError, match=f"lesson{suffix} .*({cause})"):
        read_document(path)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pages", b"text", "Save it as one of .txt"),
        ("a.txt", b" \n...\n", "no words"),
        ("a.txt", b"{\\rtf1 text}", "plain text"),
        ("a.txt", b"word " * 400_001, "2,000,000 characters"),
        ("a.docx", b"\xd0\xcf\x11\xe0 rest", "password"),
        ("a.html", b"<p>Top.</p>" + b"<div>" * 5000 + b"Lost.", "nested too deeply"),
        ("a.md", b"Top.\n\n" + b">" * 500 + b" Lost.", "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(PrecisError, match=cause):
        read_document(tmp_path / name)


def test_a_folder_and_an_oversized_file(tmp_path):
    with pytest.raises(PrecisError, match="folder"):
        read_document(tmp_path)
    with (tmp_path / "big.pdf").open("wb") as file:
        file.truncate(MAX_DOCUMENT_BYTES + 1)
    with pytest.raises(PrecisError, match="1,000 MB"):
        read_document(tmp_path / "big.pdf")


def test_importing_the_readers_loads_no_format_library():
    code = "import sys, appliance.readers.documents.reading, appliance.readers.tables.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"chardetng_py", "lxml", "pypdfium2", "markdown_it", "python_calamine", "bs4"} & set(loaded)


@pytest.mark.parametrize("parse", [parse_typed, parse_markdown])
def test_no_break_spaces_hide_no_heading_and_no_list(parse):
    text = f"# A river\n\n{PARAGRAPHS[0]}\n\n## Its parts\n\n- The source is high.\n- The mouth is low."
    assert parse(text.replace(" ", "\xa0"), "x") == parse(text, "x")
