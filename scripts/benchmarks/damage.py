"""Flips a bit of a store or cuts it short, at random, and then does what a teacher would."""

import random
import shutil
import tempfile
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome
from appliance.classroom.review import Review
from appliance.classroom.sign_in import SignIn
from appliance.classroom.work.progress import add_attempt
from appliance.cli.main import precis
from appliance.kinds.sample import add_sample_class
from appliance.store.database import Store
from appliance.store.home import STORE
from appliance.transfer.copies import is_damaged
from appliance.transfer.local_backups import LocalBackups
from appliance.worker.loop import Worker
from scripts.benchmarks.measuring import show

TRIALS = 500
LATE_WORK = "Pumice floats because it is full of holes."
_ONE_CUT_IN = 10
_TEXTS = "SELECT uid, text FROM attempts"


class Trial:
    """The sample class, with an automatic backup, and a student whose work came after it."""

    def __init__(self, folder: Path) -> None:
        self._start, self._now = folder / "start", folder / "now"
        with closing(Store(self._start)) as store:
            SignIn(store).set_up("Teacher", "damage password")
            add_sample_class(store)
            Worker(store).catch_up()
            LocalBackups(store.home).back_up(store)
            self._backed_up = set(map(tuple, store.rows(_TEXTS)))
            student = Roster(store).add("Late Comer")
            late = add_attempt(store, student, 1, Library(store).lesson(1).version_id, LATE_WORK)
            Review(store, "Teacher").override(late, Outcome.PASSED)
            texts = [row[0] for row in store.rows("SELECT text FROM attempts UNION SELECT name FROM students")]
        self._quotes = {text[at : at + 20] for text in texts for at in range(0, max(1, len(text) - 20), 10)}
        self.whole = (self._start / STORE).read_bytes()

    def spoil(self, chance: random.Random) -> bytes:
        """Most of a small store is zeros that nothing reads, so the flips go to the other bytes."""
        if not chance.randrange(_ONE_CUT_IN):
            return self.whole[: chance.randrange(len(self.whole))]
        while not self.whole[at := chance.randrange(len(self.whole))]:
            pass
        return self.flipped(at, chance.randrange(8))

    def flipped(self, at: int, bit: int) -> bytes:
        return self.whole[:at] + bytes([self.whole[at] ^ 1 << bit]) + self.whole[at + 1 :]

    def run(self, spoilt: bytes) -> tuple[str, list[str]]:
        """What came of it, and the faults."""
        shutil.rmtree(self._now, ignore_errors=True)
        home, stick = shutil.copytree(self._start, self._now / "home"), str(self._now / "stick")
        (home / STORE).write_bytes(spoilt)
        faults = [*self._command("roster", "list"), *self._command("export", stick)]
        if not is_damaged(home):
            return "unnoticed", faults
        faults += [*self._command("backup", stick), *self._command("restore", "--last", "--yes", statuses=(0,))]
        if is_damaged(home):
            return "not mended", [*faults, "The restored store is damaged."]
        with closing(Store(home)) as store:
            texts = set(map(tuple, store.rows(_TEXTS)))
        faults += ["Work from before the backup is lost or changed."] * (not self._backed_up <= texts)
        return "later work rescued" if texts - self._backed_up else "back to the backup", faults

    def _command(self, *arguments: str, statuses: tuple[int, ...] = (0, 2)) -> list[str]:
        done = CliRunner().invoke(precis, arguments, env={"PRECIS_HOME": str(self._now / "home")})
        if done.exit_code not in statuses:
            return [f"{arguments[0]}: {done.stderr}{''.join(traceback.format_exception(done.exception)[-4:])}"]
        return [f"{arguments[0]} quotes a student."] * any(quote in done.stderr for quote in self._quotes)


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none."""
    outcomes, failed = Counter[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder))
        for seed in range(TRIALS):
            outcome, faults = trial.run(trial.spoil(random.Random(seed)))
            outcomes[outcome] += 1
            failed += bool(faults)
            for fault in faults:
                print(f"Seed {seed}: {fault}")
    show(f"Tracebacks, quotes or lost work in {TRIALS} flips and cuts", failed, most=0)
    for outcome, count in outcomes.most_common():
        show(f"  {outcome}", count)
