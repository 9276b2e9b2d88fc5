"""The first screen, and the first run of a new box."""

import asyncio
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from tui.dialogs import Form
from tui.look import plain
from tui.page import Keys, Page, flow
from tui.passwords import RecoveryCode, password_form
from tui.widgets.fields import Push, line

Result = TypeVar("Result")
_UNSAVED = "Some writing here is not saved yet. Précis keeps trying. Do not close this, and tell your teacher."


class Welcome(Form[Result]):
    """Answers False if this box is to take the place of another."""

    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+o,f2", "answer(False)", "Restore a backup"),
        Binding("ctrl+q", "app.leave", "Close Précis", priority=True),
        Binding("escape", "answer(None)", show=False),
    ]


class SignInPage(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("ctrl+p,f2", "recover", "Lost password"),
        Binding("escape", "clear", "Clear"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, greeting: str = "") -> None:
        super().__init__()
        self._greeting = greeting
        self._who, self._secret = line("Name"), line("PIN or password", secret=True)

    def body(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = "Sign in"
            yield Static(id="greeting", classes="intro")
            yield self._who
            yield self._secret.add_class("spaced")
            yield Static(id="problem")
            yield Horizontal(Push("Sign in", "sign_in"), id="buttons")

    def on_mount(self) -> None:
        self.place = self.seat.accounts.box_name
        if self.seat.accounts.is_first_run:
            self._set_up()

    def reload(self) -> None:
        greeting = plain(self._greeting or "Type the name and the PIN on your slip.")
        self.write("#greeting", plain(_UNSAVED, "bold $bad") if self.seat.unsaved else greeting)

    def action_submit(self) -> None:
        """Each field acts once it has taken in the keys typed ahead."""
        if self.focused is not self._who.control:
            self._secret.control.call_later(self.action_sign_in)
        else:
            self._who.control.call_later(self._go_to_secret)

    def _go_to_secret(self) -> None:
        if self._who.value.strip():  # or after a stray Enter, the next person's PIN would show in the name's field
            self.set_focus(self._secret.control)

    def action_clear(self) -> None:
        for control in self.query(Input):
            control.clear()
        self.write("#problem", "")
        self.set_focus(self._who.control)

    @flow
    async def action_sign_in(self) -> None:
        secret = self._secret.value
        if not (self._who.value.strip() and secret):
            self.set_focus((self._secret if self._who.value.strip() else self._who).control)
            return
        self._secret.query_one(Input).clear()
        self.write("#problem", plain("Checking...", "$quiet"))
        try:
            desk = await asyncio.to_thread(self.seat.accounts.sign_in, self._who.value, secret)
        except PrecisError as error:
            self.write("#problem", str(error))
        else:
            self.app.call_later(self.seat.sit_down, desk)

    @flow
    async def action_recover(self) -> None:
        accounts, name, code = self.seat.accounts, line("Teacher's name"), line("Recovery code")
        intro = "Students: ask your teacher for a new PIN."
        form = password_form(
            "Lost password", [name, code], lambda new: accounts.recover(name.value, code.value, new), intro
        )
        if next_code := await self.ask(form):
            await self.ask(RecoveryCode(next_code))

    @flow
    async def _set_up(self) -> None:
        from tui.teacher.sample import offer_sample_class

        while not (made := await self.ask(self._first_teacher_form())):
            if made is not None:
                from tui.transfer.restoring import restore_from_stick

                await self.attempt(restore_from_stick(self, self.seat.home))
            if not self.seat.accounts.is_first_run:
                return
        desk, code = made
        self.seat.desk = desk
        await self.ask(RecoveryCode(code))
        await self.attempt(offer_sample_class(self, desk))
        self.app.call_later(self.seat.sit_down, desk)

    def _first_teacher_form(self) -> Form[tuple[TeacherDesk, str]]:
        accounts, name = self.seat.accounts, line("Your name", "", "As you will type it to sign in.")
        intro = "This box is new. Make the first teacher's account; others can be added later."
        return password_form("Welcome to Précis", [name], lambda new: accounts.set_up(name.value, new), intro, Welcome)
