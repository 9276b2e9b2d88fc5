"""The sample lessons and summaries that ship, for tests to share."""

import csv
from pathlib import Path

import appliance

SAMPLES = Path(appliance.__file__).with_name("samples")


def summaries(lesson):
    with (SAMPLES / f"{lesson}-summaries.csv").open(encoding="utf-8") as file:
        return {row["id"]: row["text"] for row in csv.DictReader(file)}


VOLCANOES, BEES = summaries("volcanoes"), summaries("bees")
