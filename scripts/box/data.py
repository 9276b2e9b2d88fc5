"""What the installer does to the store. Each release keeps its own copy of this, and runs it as Précis's user."""

import sqlite3
import sys
from contextlib import closing

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.home import BACKUPS, STORE, default_home
from appliance.store.migrations import SCRIPTS
from appliance.transfer.copies import snapshot
from appliance.transfer.local_backups import REPLACED, LocalBackups

HOME = default_home()


def try_out() -> None:
    from appliance.summary.scorer import Scorer

    Scorer()


def back_up() -> None:
    """With the box's other backups, where erasing a student reaches it."""
    if (HOME / STORE).exists():
        LocalBackups(HOME).back_up(Store())
        if kept := LocalBackups(HOME).last_good():
            print(f"The data is backed up in {kept.path}")


def set_aside() -> None:
    with LocalBackups(HOME).lock(), snapshot(Store()) as copy:
        print(f"The data as it is now is kept in {LocalBackups(HOME).keep(copy, REPLACED)}")


def can_read() -> None:
    with closing(sqlite3.connect(HOME / STORE)) as store:
        sys.exit(store.execute("PRAGMA user_version").fetchone()[0] > len(SCRIPTS))


def go_back() -> None:
    """To the copy that the newer release made before it changed the store's layout."""
    earlier = HOME / BACKUPS / f"before-schema-{len(SCRIPTS) + 1}.db"
    if not earlier.exists():
        raise PrecisError(f"{earlier} is gone, so this box must stay with the newer release.")
    with closing(sqlite3.connect(earlier)) as source, closing(sqlite3.connect(HOME / STORE)) as target:
        source.backup(target)


if __name__ == "__main__":
    try:
        {step.__name__: step for step in (try_out, back_up, set_aside, can_read, go_back)}[sys.argv[1]]()
    except PrecisError as error:
        sys.exit(str(error))
