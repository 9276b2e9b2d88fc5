"""Ways to read what an export holds."""

import csv
import json

from python_calamine import CalamineWorkbook


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def attempts(folder):
    return list(map(json.loads, (folder / "attempts.jsonl").read_text(encoding="utf-8").splitlines()))


def sheets(folder):
    book = CalamineWorkbook.from_path(folder / "gradebook.xlsx")
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
