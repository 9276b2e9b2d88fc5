"""Documents of every format, as headings and paragraphs."""

import importlib
from collections.abc import Iterable
from pathlib import Path

from appliance.readers.documents import typed
from appliance.readers.documents.pieces import Piece, to_blocks
from appliance.readers.files import UnreadableError, load, parsing, reading
from appliance.text.document import Document
from appliance.text.words import WORD

# Each module has `read(data: bytes) -> Iterable[Piece]`, and is imported with its library only when needed.
_FORMATS = {
    ".txt": "typed",
    ".md": "markdown",
    ".docx": "word",
    ".odt": "opendocument",
    ".pdf": "pdf",
    ".html": "web",
    ".htm": "web",
    ".epub": "epub",
}
DOCUMENT_SUFFIXES = tuple(_FORMATS)


def read_document(path: Path) -> Document:
    suffix = path.suffix.lower()
    with reading(path), parsing(suffix):
        data = load(path, DOCUMENT_SUFFIXES, "document")
        pieces: Iterable[Piece] = importlib.import_module(f"appliance.readers.documents.{_FORMATS[suffix]}").read(data)
        document = Document(path.name, to_blocks(pieces))
        if not WORD.search(document.text):
            raise UnreadableError("has no words in it. Check that it is the right file, and that it was saved.")
        return document


def parse_typed(text: str, name: str) -> Document:
    """Plain text, as a person types or pastes it. Empty text gives a document with no blocks."""
    with reading(name):
        return Document(name, to_blocks(typed.parse(text)))


def parse_markdown(text: str, name: str) -> Document:
    from appliance.readers.documents import markdown

    with reading(name):
        return Document(name, to_blocks(markdown.parse(text)))
