"""All the checks. One that cannot run is a finding too, and the rest go on."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

from appliance.doctor.data import check_backup, check_clock, check_disk, check_store
from appliance.doctor.finding import Finding, State
from appliance.doctor.scoring import check_lab, check_pack, check_speed, check_worker, load_scorer
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, note_damage
from appliance.store.home import installed_pack
from appliance.transfer.copies import is_damaged


def examine(home: Path, pack: Path | None = None) -> Iterator[Finding]:
    scorer = cache(lambda: load_scorer(pack or installed_pack(home)))

    def with_store(check: Callable[[Store], Finding]) -> Finding:
        with closing(Store(home)) as store:
            return check(store)

    checks: dict[str, Callable[[], Finding]] = {
        "pack": lambda: check_pack(scorer()),
        "store": lambda: with_store(check_store),
        "disk": lambda: check_disk(home),
        "clock": lambda: with_store(check_clock),
        "worker": lambda: with_store(check_worker),
        "backup": lambda: check_backup(home),
        "speed": lambda: check_speed(scorer()),
        "lab": lambda: check_lab(home),
    }
    causes: dict[str, str] = {}
    for name, check in checks.items():
        try:
            yield check()
        except Exception as error:
            cause = _cause(error, home)
            if (first := causes.setdefault(cause, name)) == name:
                found = "It is damaged." if isinstance(error, DamagedStoreError) else "The check failed."
                yield Finding(name, State.FAULT, found, cause)
            else:
                yield Finding(name, State.WARNING, "Not checked.", f"Mend the {first} first.")


def _cause(error: Exception, home: Path) -> str:
    if isinstance(error, PrecisError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error}. Run this as the user who owns {home}."
    if is_damaged(home):
        return str(note_damage(home))
    raise error
