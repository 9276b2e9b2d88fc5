"""How long a teacher waits for the view of a term."""

from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.reports.term import this_term
from appliance.store.database import Store
from scripts.benchmarks.measuring import seconds, show
from scripts.benchmarks.school import CLASS_SIZE, SIZES, copy_school


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none."""
    for students in SIZES:
        with TemporaryDirectory() as folder, closing(Store(copy_school(students, Path(folder, "school")))) as store:
            taken = seconds(partial(this_term, store, store.value("SELECT min(id) FROM classes")), repeats=3)
            show(f"The term of {CLASS_SIZE} students, in a school of {students:,}", 1000 * taken, "ms", most=300)
