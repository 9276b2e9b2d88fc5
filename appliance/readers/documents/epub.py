"""EPUB: the book's pages, in the order of its spine."""

import posixpath
from collections.abc import Iterator
from functools import cache
from typing import BinaryIO
from urllib.parse import unquote
from zipfile import ZipFile

from appliance.readers.documents import web
from appliance.readers.documents.embedded_pictures import read_without_pictures
from appliance.readers.documents.labels import heading_key
from appliance.readers.documents.pieces import Content, Piece
from appliance.readers.documents.tree import Element, parse_markup
from appliance.readers.files import MEGABYTE, UnreadableError, decode, open_zip, read_part, too_large

MAX_PAGES_BYTES = 500 * MEGABYTE


def read(file: BinaryIO) -> Content:
    archive = open_zip(file)
    package_path = parse_markup(read_part(archive, "META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_markup(read_part(archive, package_path))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = (items[entry.get("idref")] for entry in package.iter("{*}itemref"))
    pages = [
        *dict.fromkeys(
            _resolve(package_path, item.get("href"))
            for item in spine
            if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
        )
    ]
    encryption = parse_markup(read_part(archive, "META-INF/encryption.xml", optional=True) or b"<none/>")
    if any(unquote(locked.get("URI")) in pages for locked in encryption.iter("{*}CipherReference")):  # not just fonts
        raise UnreadableError("is copy-protected (DRM). Use an edition without protection.")
    if sum(archive.getinfo(page).file_size for page in pages) > MAX_PAGES_BYTES:
        raise UnreadableError(too_large(f"{MAX_PAGES_BYTES // MEGABYTE} MB of pages once unpacked"))
    titles = _page_titles(archive, package_path, [*items.values()])
    return Content(_read_pages(archive, pages, titles), package.findtext(".//{*}title", ""))


def _resolve(source: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(address.partition("#")[0])))


def _page_titles(archive: ZipFile, package_path: str, items: list[Element]) -> dict[str, str]:
    """What the book's own contents, in the form of EPUB 3 or of EPUB 2, call each page."""
    titles: dict[str, str] = {}
    for item in items:
        if "nav" in item.get("properties", "").split() or item.get("href", "").endswith(".ncx"):
            path = _resolve(package_path, item.get("href"))
            root = web.parse(decode(read_part(archive, path, optional=True)))
            links = [(link.get("href"), link) for link in root.xpath("(//nav)[1]//a[@href]")]
            links += [(link.get("src"), link.getparent()[0]) for link in root.xpath("//navpoint/content[@src]")]
            for address, label in links:
                titles.setdefault(_resolve(path, address), " ".join("".join(label.itertext()).split()))
    return titles


def _read_pages(archive: ZipFile, pages: list[str], titles: dict[str, str]) -> Iterator[Piece]:
    sheet = cache(lambda path: decode(read_part(archive, path, optional=True)))
    level = 1  # of the latest page's first heading
    for page in pages:
        with archive.open(page) as file:
            root = web.parse(decode(read_without_pictures(file)))
        sheets = tuple(sheet(_resolve(page, address)) for address in root.xpath("//link[@rel='stylesheet']/@href"))
        pieces = list(web.read_page(root, sheets, {}))
        first = next((piece for piece in pieces if piece.heading_level), None)
        level = first.heading_level if first else level
        if first is None and titles.get(page) and any(piece.is_text for piece in pieces):
            key = heading_key(titles[page])
            while len(pieces) > 1 and heading_key(pieces[0].text) in key:  # the same words, set as paragraphs
                del pieces[0]
            yield Piece(titles[page], level)
        yield from pieces
