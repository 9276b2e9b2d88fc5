"""Markdown, read as the page that it renders to."""

import re
from typing import BinaryIO

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from appliance.readers.documents import web, web_parts
from appliance.readers.documents.embedded_pictures import read_without_pictures
from appliance.readers.documents.pieces import TOO_DEEP, Content, check_source_length
from appliance.readers.files import UnreadableError, decode

_MAX_NESTING = 40
_TITLE = re.compile(r"^title: *[\"']?(.+?)[\"']? *$", re.M)


def read(file: BinaryIO) -> Content:
    return parse(decode(read_without_pictures(file)))


def parse(text: str) -> Content:
    check_source_length(text)
    text = re.sub(r"(?<=\S)\xa0", " ", text)  # pasted from the web, a no-break space after # would hide a heading
    markdown = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]  # only the text of a link is kept
    notes: dict[str, object] = {}
    tokens = markdown.use(front_matter_plugin).use(footnote_plugin, inline=False).parse(text.lstrip("\ufeff"), notes)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):  # the library drops what lies deeper
        raise UnreadableError(TOO_DEEP)
    title = _TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    root = web.parse(markdown.renderer.render(tokens, markdown.options, notes))
    markup = web.WebMarkup(web_parts.find_link_lists(root) | web_parts.find_exercises(root))
    return Content(markup.walk(root), title[1] if title else "")
