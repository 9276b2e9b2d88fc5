"""What the installer does to the store. Each release keeps its own copy of this, and runs it as Précis's user."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import translate_store_errors
from appliance.store.home import BACKUPS, STORE, default_home, private_file, scratch
from appliance.store.migrations import SCRIPTS
from appliance.transfer import rollback
from appliance.transfer.local_backups import LocalBackups

HOME = default_home()


def try_out() -> None:
    from appliance.summary.scorer import Scorer

    Scorer()


def try_data() -> None:
    """A migration is tried on a copy, as the release that is running could not read the result."""
    if _schema() > len(SCRIPTS):
        raise PrecisError("The data was written by a newer release than this kit's. To go back, use --roll-back.")
    if 0 < _schema() < len(SCRIPTS):
        with scratch(HOME, 3 * (HOME / STORE).stat().st_size) as folder:
            _copy(HOME / STORE, private_file(folder / STORE))
            Store(folder).close()


def back_up() -> None:
    """With the box's other backups, where erasing a student reaches it. A migration makes a backup of its own."""
    if _schema() == len(SCRIPTS):
        LocalBackups(HOME).back_up(Store())
        if kept := LocalBackups(HOME).last_good():
            print(f"The data is backed up in {kept.path}")


def bring_back() -> None:
    for merged in rollback.bring_back_later_work(Store()) if _schema() else ():
        print(f"The work that was set aside by rolling back is here again. {merged.summary}")


def can_read() -> None:
    sys.exit(_schema() > len(SCRIPTS))


def set_aside() -> None:
    print(f"The later work is kept in {rollback.set_aside(Store())}. It comes back when you upgrade again.")


def go_back() -> None:
    """To the copy that the newer release made before it changed the store's layout."""
    earlier = HOME / BACKUPS / f"before-schema-{len(SCRIPTS) + 1}.db"
    if not earlier.exists():
        raise PrecisError(f"{earlier} is gone, so this box must stay with the newer release.")
    _copy(earlier, HOME / STORE)


def hand_over() -> None:
    rollback.fit_to_earlier_release(HOME)


def _schema() -> int:
    return rollback.schema_in(HOME / STORE) if (HOME / STORE).exists() else 0


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


if __name__ == "__main__":
    steps = (try_out, try_data, back_up, bring_back, can_read, set_aside, go_back, hand_over)
    try:
        with translate_store_errors(HOME):
            {step.__name__: step for step in steps}[sys.argv[1]]()
    except PrecisError as error:
        sys.exit(str(error))
