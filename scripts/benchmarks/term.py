"""How long a teacher waits for the view of a term."""

from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.reports.term import this_term
from scripts.benchmarks.measuring import seconds, show
from scripts.benchmarks.transfer import ATTEMPTS_EACH, CLASS_SIZE, build_store, scored_samples


def main(data: Path) -> None:
    with TemporaryDirectory() as folder:
        attempts = CLASS_SIZE * ATTEMPTS_EACH
        store = build_store(Path(folder, "school"), attempts, scored_samples(Path(folder, "sample")))
        store.run("UPDATE proofreadings SET notes = ?", '[{"start": 0, "end": 4, "slip": "spelling"}]')
        taken = seconds(lambda: this_term(store, store.value("SELECT id FROM classes")), repeats=3)
        show(f"The term of {CLASS_SIZE} students and {attempts:,} attempts", 1000 * taken, "ms")
