"""Finding a table's header, and the wanted columns in it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from appliance.readers.files import UnreadableError

HEADER_SEARCH_ROWS = 50
_NAMES_SHOWN = 4
_LONGEST_NAME = 200
_MOST_COLUMNS = 16_384  # as in a spreadsheet


class MissingColumnError(UnreadableError):
    """No row names the columns."""


class Record(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Columns:
    """Each column as its alternative names, the first of which is its key."""

    required: Sequence[tuple[str, ...]]
    optional: Sequence[tuple[str, ...]]

    def locate(self, header: Record) -> dict[str, list[int]]:
        """The positions of the best matches for each column that has one."""
        spellings = [_spellings(cell) for cell in header.cells[:_MOST_COLUMNS]]
        found = {}
        for names in (*self.required, *self.optional):
            matches = (
                [position for position, spelled in enumerate(spellings) if spelled[kind] == name]
                for name in map(_plain, names)
                for kind in range(3)
            )
            if positions := next(filter(None, matches), None):
                found[names[0]] = positions
        return found

    def fit(self, header: Record) -> tuple[int, int]:
        found = self.locate(header)
        return sum(names[0] in found for names in self.required), len(found)

    def likeliest_header(self, records: Iterable[Record]) -> Record:
        """The row near the top that names the most columns, so that titles above it are passed over."""
        filled = (record for record in records if any(record.cells))
        return max(islice(filled, HEADER_SEARCH_ROWS), key=self.fit, default=Record(1, []))

    def positions(self, header: Record, unit: str) -> dict[str, int]:
        found = self.locate(header)
        if not header.cells:
            raise UnreadableError("is empty. Check that it is the right file, and that it was saved.")
        if missing := [
            " or ".join(f"'{name}'" for name in names[:_NAMES_SHOWN])
            for names in self.required
            if names[0] not in found
        ]:
            seen = ", ".join(filter(None, header.cells))[:100]
            raise MissingColumnError(
                f"has no column named {', and none named '.join(missing)}. "
                f"Put the columns' names in a row at the top; {unit} {header.line} has: {seen}"
            )
        for positions in found.values():
            if len(positions) > 1:
                raise UnreadableError(
                    f"has the column '{header.cells[positions[0]]}' twice in {unit} {header.line} "
                    f"(columns {positions[0] + 1} and {positions[1] + 1}). Rename or remove one."
                )
        return {key: positions[0] for key, positions in found.items()}


def _spellings(cell: str) -> tuple[str, str, str]:
    """`Full name (FULL_NAME)` whole, by its code, and by its label."""
    if not 0 < len(cell) <= _LONGEST_NAME:
        return "", "", ""
    label, bracket, code = cell.rpartition("(")
    return (_plain(cell), _plain(code), _plain(label)) if bracket and code.endswith(")") else (_plain(cell), "", "")


@lru_cache(maxsize=1_000)  # each name that a column may have is compared with each cell that may be a header
def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())
