"""This box's own settings, and what a teacher should know about its health."""

import time

from appliance.classroom.names import clean_name
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.disk import disk_fault
from appliance.store.home import BACKUP_FAULT, read_note

MAX_IDLE_MINUTES = 120
_CLOCK_SLACK = 3600


class Box:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def name(self) -> str:
        return str(self._store.value("SELECT name FROM boxes JOIN this_box USING (uid)"))

    @property
    def idle_minutes(self) -> int:
        return int(self._store.value("SELECT idle_minutes FROM this_box"))

    @property
    def worker_fault(self) -> str:
        """Why the worker cannot score, or nothing if it can."""
        return str(self._store.value("SELECT worker_fault FROM this_box"))

    def configure(self, name: str, idle_minutes: int, seen: tuple[str, int] | None = None) -> None:
        """A form gives the two that it showed as `seen`. Only what differs from those is changed."""
        if not 1 <= idle_minutes <= MAX_IDLE_MINUTES:
            raise PrecisError(f"A seat can wait from 1 to {MAX_IDLE_MINUTES} minutes, not {idle_minutes}.")
        with self._store.transaction():
            shown_name, shown_minutes = seen or (self.name, self.idle_minutes)
            if name != shown_name:
                self._store.revise("boxes", {"uid": self._store.box}, name=clean_name(name))
            if idle_minutes != shown_minutes:
                self._store.run("UPDATE this_box SET idle_minutes = ?", idle_minutes)

    def note_time(self) -> int:
        """The clock's time, for people to read. The latest ever seen is kept, to notice a clock that goes back."""
        now = int(time.time())
        self._store.run("UPDATE this_box SET latest_time = ?1 WHERE latest_time < ?1", now)
        return now

    def accept_clock(self) -> None:
        self._store.run("UPDATE this_box SET latest_time = ?", int(time.time()))

    @property
    def time_of_future_work(self) -> int | None:
        """When the latest work was done, if the clock has since gone back to before that."""
        latest: int = self._store.value("SELECT latest_time FROM this_box")
        return latest if time.time() < latest - _CLOCK_SLACK else None

    def warnings(self) -> list[str]:
        fault = self.worker_fault
        warnings = [f"Work is being saved, but not scored. {fault}"] if fault else []
        if fault := disk_fault(self._store.home):
            return [fault]  # and not all that follows from it
        if fault := read_note(self._store.home / BACKUP_FAULT):
            warnings.append(f"Automatic backups have stopped. {fault}")
        if latest := self.time_of_future_work:
            warnings.append(
                f"Check the date: the box says {describe_time(time.time())}, but it has work from "
                f"{describe_time(latest)}. If the box is right, say so in Settings."
            )
        return warnings


def describe_time(seconds: float) -> str:
    return time.strftime("%d %b %Y %H:%M", time.localtime(seconds))
