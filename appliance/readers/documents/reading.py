"""Documents of every format, as headings and paragraphs."""

import importlib
import re
from pathlib import Path

from appliance.readers.documents import tidying, typed
from appliance.readers.documents.contents import mark_contents
from appliance.readers.documents.gutenberg import mark_wrapper
from appliance.readers.documents.headings import find_headings, guess_headings
from appliance.readers.documents.labels import heading_key, label_of
from appliance.readers.documents.parts import mark_parts
from appliance.readers.documents.pieces import Content, Piece
from appliance.readers.files import MEGABYTE, UnreadableError, open_file, parsing, reading
from appliance.text.document import Block, Document, Part
from appliance.text.words import WORD

# Each module has `read(file) -> Content`, and is imported with its library only when needed.
_FORMATS = {
    ".txt": "plain",
    ".md": "markdown",
    ".docx": "word",
    ".odt": "opendocument",
    ".pdf": "pdf",
    ".html": "web",
    ".htm": "web",
    ".epub": "epub",
}
DOCUMENT_SUFFIXES = tuple(_FORMATS)
MAX_DOCUMENT_BYTES = 1_000 * MEGABYTE
_TITLE_SEARCH = 10  # pieces
_NO_TITLE = re.compile(r"untitled.*|(?:word |new )?document ?\d*|unknown|title|microsoft \w+ - .*|.*\.\w{2,5}|.?", re.I)


def read_document(path: Path) -> Document:
    """As a lesson. For any other use, take the result's `as_written`."""
    suffix = path.suffix.lower()
    with reading(path), open_file(path, DOCUMENT_SUFFIXES, "document", MAX_DOCUMENT_BYTES) as file, parsing(suffix):
        reader = importlib.import_module(f"appliance.readers.documents.{_FORMATS[suffix]}")
        document = _to_document(path.name, reader.read(file))
        if not WORD.search(document.text):
            raise UnreadableError("has no words in it. Check that it is the right file, and that it was saved.")
        return document


def parse_typed(text: str, name: str) -> Document:
    """Plain text, as a person types or pastes it, with nothing set aside. Empty text gives no blocks."""
    with reading(name):
        pieces = [piece for piece in tidying.clean(typed.parse(text)) if piece.is_text]
    tidying.unmark_lists(pieces)
    guess_headings(pieces)
    return Document(name, tuple(Block(piece.text, piece.heading_level) for piece in pieces))


def parse_markdown(text: str, name: str) -> Document:
    from appliance.readers.documents import markdown

    with reading(name):
        return _to_document(name, markdown.parse(text))


def _to_document(name: str, content: Content) -> Document:
    pieces = tidying.clean(content.pieces)
    title = mark_wrapper(pieces)
    tidying.unmark_lists(pieces)
    mark_contents(pieces)
    pieces = find_headings(tidying.mend_sentences(tidying.label_figures(pieces)))
    stated, fallback = (
        "" if _NO_TITLE.fullmatch(text) else text
        for text in (" ".join(raw.split())[:300] for raw in (content.title or title, content.property_title))
    )
    _mark_title(pieces, stated or fallback)
    pieces = mark_parts(pieces)
    blocks = tuple(Block(piece.text, piece.heading_level, piece.part) for piece in pieces)
    return Document(name, blocks, stated or _opening_title(pieces) or fallback)


def _mark_title(pieces: list[Piece], title: str) -> None:
    """The title may have been set as a paragraph, and may have a stray word or two above it."""
    key = heading_key(title) or None
    for index, piece in enumerate(pieces[:_TITLE_SEARCH][:-1]):
        if piece.is_text and heading_key(piece.text[:300]) == key:
            pieces[index] = piece._replace(heading_level=piece.heading_level or 1)
            pieces[:index] = (above._replace(part=Part.IMPRINT) if above.is_text else above for above in pieces[:index])
            return
        if piece.is_text and (piece.heading_level or piece.length > 3):
            return


def _opening_title(pieces: list[Piece]) -> str:
    """The first heading, if it is the only one of its rank or heads no text of its own."""
    text = [piece for piece in pieces if piece.part is Part.TEXT]
    if len(text) < 2 or not (level := text[0].heading_level):
        return ""
    label = label_of(text[0].text)
    is_alone = not any(0 < piece.heading_level <= level for piece in text[1:])
    is_bare = 0 < text[1].heading_level <= level
    return text[0].text if (is_alone and not (label and not label.name)) or (is_bare and not label) else ""
