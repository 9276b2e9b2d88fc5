"""The document readers, under the names that the manual gives to other programs."""

from appliance.readers.documents.reading import parse_markdown, parse_typed, read_document

__all__ = ["parse_markdown", "parse_typed", "read_document"]
