"""Markdown, read as the page that it renders to."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from appliance.readers.documents import web
from appliance.readers.documents.pieces import TOO_DEEP, Piece, check_length
from appliance.readers.files import UnreadableError, decode

_MAX_NESTING = 40


def read(data: bytes) -> Iterator[Piece]:
    return parse(decode(data))


def parse(text: str) -> Iterator[Piece]:
    check_length(len(text))
    text = re.sub(r"(?<=\S)\xa0", " ", text)  # pasted from the web, a no-break space after # would hide a heading
    markdown = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    tokens = markdown.use(front_matter_plugin).parse(text.lstrip("\ufeff"))
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):  # the library drops what lies deeper
        raise UnreadableError(TOO_DEEP)
    return web.parse(markdown.renderer.render(tokens, markdown.options, {}))
