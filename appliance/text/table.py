"""The table reader, under the name that the manual gives to other programs."""

from appliance.readers.tables.reading import read_table

__all__ = ["read_table"]
