"""Export, backup, restore and merge, for a school and for one a tenth of its size. Each is its own command."""

import os
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from appliance.store.database import Store
from scripts.benchmarks.measuring import run_precis, show, show_growth
from scripts.benchmarks.school import SIZES, copy_school, other_boxes


def count_attempts() -> int:
    with closing(Store()) as store:
        return store.value("SELECT count(*) FROM attempts")


def measure(folder: Path, students: int) -> dict[str, tuple[float, float]]:
    """The seconds and the megabytes of each command."""
    figures, stick, boxes = {}, folder / "stick", other_boxes()[: students // SIZES[0]]

    def report(name: str, most_seconds: float | None, *arguments: str | Path) -> None:
        seconds, megabytes = figures[name] = run_precis(*arguments)
        show(name, seconds, "s", most=most_seconds)
        show("  peak memory", megabytes, "MB", most=300)

    os.environ["PRECIS_HOME"] = str(home := copy_school(students, folder / "school"))
    attempts = count_attempts()
    show(f"A store of {attempts:,} attempts", (home / "classroom.db").stat().st_size / 1e6, "MB")
    report("Export it", 15, "export", stick)
    report("Export it with pseudonyms", 15, "export", stick, "--pseudonyms")
    os.environ["PRECIS_PASSPHRASE"] = "benchmark passphrase"
    report("Back it up, encrypted", 5, "backup", stick, "--encrypt")
    [backup] = stick.glob("*.precis")
    report("Restore it over itself", None, "restore", backup, "--yes")
    os.environ["PRECIS_HOME"] = str(folder / "district")
    report("Merge as many, from backups of 10,000 each", 12, "merge", *boxes)  # two minutes for a million
    show("  attempts merged", count_attempts(), least=attempts)
    return figures


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none. It needs 3 GB of disk."""
    sizes = []
    for students in SIZES:
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
            sizes.append(measure(Path(folder), students))
    for name, usual in sizes[0].items():
        print(name)
        show_growth(usual, sizes[1][name])
