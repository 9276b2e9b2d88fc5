"""A seat: one terminal, at which one person at a time is signed in."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from appliance.classroom.people.displays import Display
from appliance.classroom.sign_in import SignIn
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.home import DAMAGE_NOTE
from appliance.transfer.drives import NewDrives
from appliance.worker.presence import Presence, is_served_seat
from tui.awaiting import await_feedback
from tui.dialogs import Notice
from tui.page import Page
from tui.passwords import RecoveryCode
from tui.seating import Seating
from tui.sign_in import SignInPage
from tui.terminal import succeeds

TICK_SECONDS = 1.0
IDLE_WARNING_SECONDS = 30
SIGN_IN_SECONDS = 45  # a name left on the sign-in screen is cleared for the next person


class Seat(Seating):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "leave", show=False, priority=True)]

    def __init__(self, store: Store, presence: Presence | None = None, *, greeting: str = "") -> None:
        """Without a `presence`, the seat starts no worker."""
        super().__init__(store.home)
        self.accounts = SignIn(store)
        self._store, self._presence, self._greeting = store, presence, greeting
        self._began_damaged = (store.home / DAMAGE_NOTE).exists()  # and someone chose to carry on
        self._stamp = self.accounts.stamp()
        self.last_touched = time.monotonic()
        self._untouched = True
        self.unsaved = {}
        self.after_sign_in: Callable[[], None] = lambda: None

    def on_mount(self) -> None:
        self.push_screen(SignInPage(self._greeting))
        self.set_interval(TICK_SECONDS, partial(self.call_later, self.tick))
        self.call_after_refresh(self.tick)
        if not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._close)
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, self._hang_up)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.MouseScrollDown | events.MouseScrollUp):
            self.last_touched, self._untouched = time.monotonic(), False
        await super().on_event(event)

    async def tick(self) -> None:
        """Keep a worker running, show what has changed, and sign out whoever has walked away."""
        if self.is_changing_hands or not self.is_running:
            return
        try:
            if (not self.desk and self._is_newly_damaged()) or self._store.is_replaced:
                self.start_afresh()
                return
            self._retry_saving()
            if self._presence:
                self._presence.ensure_worker()
            allowed = self.accounts.idle_seconds if self.desk or len(self.screen_stack) > 2 else SIGN_IN_SECONDS
            left = allowed - (time.monotonic() - self.last_touched)
            if self.desk and not self.desk.is_open:
                await self.sign_out("You have been signed out. Ask your teacher if you cannot sign in again.")
            elif left <= 0 and (self.desk or not self._untouched):
                await self.sign_out("Nobody was typing, so Précis saved and signed out." if self.desk else "")
            elif left <= IDLE_WARNING_SECONDS and self.desk:
                self.tell("Still there? Press a key or click, or you will be signed out.")
            self.look_for_changes()
        except (PrecisError, OSError) as error:
            self.tell(str(error))

    def _retry_saving(self) -> None:
        for desk, savings in list(self.unsaved.items()):
            savings[:] = [saving for saving in savings if not succeeds(saving)]
            if not savings:
                desk.close()
                del self.unsaved[desk]
                self.tell("That writing is saved now.")

    def _is_newly_damaged(self) -> bool:
        return not self._began_damaged and (self.home / DAMAGE_NOTE).exists()

    def look_for_changes(self) -> None:
        with suppress(PrecisError):  # the next tick reports it
            if self.is_running and (stamp := self.accounts.stamp()) != self._stamp and isinstance(self.screen, Page):
                self._stamp = stamp
                self.screen.show_changes()

    def await_feedback(self, attempt_id: int) -> None:
        if isinstance(self.desk, StudentDesk):
            self.run_worker(await_feedback(self, partial(self.desk.place_in_queue, attempt_id)))

    async def sit_down(self, desk: StudentDesk | TeacherDesk) -> None:
        self.after_sign_in()
        if isinstance(desk, TeacherDesk):
            from tui.teacher.tabs import open_tab

            await self._change_hands(desk, open_tab(desk, 0))
        else:
            from tui.student.home import Home

            await self._change_hands(desk, Home(desk))
        with suppress(PrecisError):
            if titles := desk.unfinished.announce():
                kept = "Your typing is kept. Open it again to carry on."
                await self.push_screen(Notice("From last time", f"You had not finished {'; or '.join(titles)}. {kept}"))
            if isinstance(desk, TeacherDesk) and (code := desk.staff.renew_old_code(desk.teacher.id)):
                await self.push_screen(RecoveryCode(code, "Précis has been upgraded, and this replaces your old code."))

    async def sign_out(self, greeting: str = "") -> None:
        if self.desk and (failed := self._save()):
            self.unsaved[self.desk], greeting = failed, ""
        elif self.desk:
            self.desk.close()
        await self._change_hands(None, SignInPage(greeting))

    async def _change_hands(self, desk: StudentDesk | TeacherDesk | None, first: Page) -> None:
        """Every screen goes, and with it all typing and its undo history."""
        self.is_changing_hands = True
        self.workers.cancel_all()
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.copy_to_clipboard("")
        self.clear_notifications()
        if self.browser:
            self.browser.begin_visit(is_signed_in=desk is not None)
        self.students_sticks = NewDrives() if isinstance(desk, StudentDesk) and not is_served_seat() else None
        display = desk.display if desk else Display()
        self.set_display(display.theme, display.text_size)
        self.desk, self.is_changing_hands, self.last_touched = desk, False, time.monotonic()
        self._untouched = True
        await self.push_screen(first)

    def action_sign_out(self) -> None:
        self.call_later(self.sign_out)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {"choose_display": not self.is_console, "leave": bool(self.desk or not self.browser)}
        return offered.get(action, True)

    def action_choose_display(self) -> None:
        from tui.display import DisplayDialog

        self.push_screen(DisplayDialog())

    def keep_display(self, display: Display) -> None:
        self.set_display(display.theme, display.text_size)
        if self.desk:
            with suppress(PrecisError):  # it still holds until they sign out
                self.desk.display = display

    def action_help(self) -> None:
        from tui.guide import Guide

        self.push_screen(Guide("teacher" if self._is_teachers() else "student"))

    def action_leave(self) -> None:
        """Behind the program there may be a shell, so only a teacher can close it."""
        if self._is_teachers() and not (self.browser or self.unsaved):  # a page is closed by closing its tab
            self._close()
        elif self.desk:
            self.action_sign_out()
        else:
            self.tell("To close Précis, sign in as a teacher and press Ctrl+Q.")

    def _is_teachers(self) -> bool:
        with suppress(PrecisError):
            return isinstance(self.desk, TeacherDesk) or self.accounts.is_first_run
        return False

    def _close(self) -> None:
        self._save()
        self._retry_saving()
        self.exit()

    def _hang_up(self) -> None:
        self._save()
        self._retry_saving()
        if self.browser:
            self.browser.remove_files()
        os._exit(0)  # the terminal is gone, and restoring it could block for ever
