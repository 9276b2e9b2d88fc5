"""EPUB: the book's pages, in the order of its spine."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from appliance.readers.documents import web
from appliance.readers.documents.pieces import MAX_MARKUP_BYTES, Piece
from appliance.readers.documents.tree import parse_markup
from appliance.readers.files import UnreadableError, open_archive


def read(data: bytes) -> Iterator[Piece]:
    archive = open_archive(data, max_markup_bytes=MAX_MARKUP_BYTES)
    package_path = parse_markup(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_markup(archive.read(package_path))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = (items[entry.get("idref")] for entry in package.iter("{*}itemref"))
    pages = dict.fromkeys(
        posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(item.get("href"))))
        for item in spine
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    )
    if "META-INF/encryption.xml" in archive.namelist():  # often only the fonts are listed there
        locked = parse_markup(archive.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        if any(unquote(reference.get("URI")) in pages for reference in locked):
            raise UnreadableError("is copy-protected (DRM). Use an edition without protection.")
    for page in pages:
        yield from web.read(archive.read(page))
