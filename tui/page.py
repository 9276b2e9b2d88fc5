"""What every screen has: a title bar, its keys in the footer, and a way to report what went wrong."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from appliance.errors import PrecisError
from tui.dialogs import HELP, Busy, Notice
from tui.look import plain
from tui.seating import Seating
from tui.textual_private import SettlingScreen
from tui.widgets.button_bar import ButtonBar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
AnyPage = TypeVar("AnyPage", bound="Page")
Keys = list[BindingType]
BACK = Binding("escape", "back", "Back")
DISPLAY = Binding("ctrl+b", "app.choose_display", "Display")


def flow(steps: Callable[Concatenate[AnyPage, Arguments], Awaitable[None]]) -> Callable[..., None]:
    """Makes a page's method one that can await dialogs. A PrecisError ends it with a message, not with a crash."""

    @wraps(steps)
    def start(page: AnyPage, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        async def run() -> None:
            await page.attempt(steps(page, *args, **kwargs))
            page.show_changes()

        if not any(worker.node is page and not worker.is_finished for worker in page.workers):  # a key pressed twice
            page.run_worker(run())

    return start


class Page(SettlingScreen):
    """Subclasses lay out `body` and fill it in `reload`, which is called again whenever the store changes."""

    BINDINGS: ClassVar[Keys] = [HELP]
    place = ""

    @property
    def seat(self) -> Seating:
        return cast(Seating, self.app)

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            self._heading = self.heading()
            yield Static(self._heading, id="place")
            yield Static(plain(self.seat.desk.name if self.seat.desk else ""), id="who")
        yield from self.banners()
        yield from self.body()
        yield ButtonBar()

    def heading(self) -> Content:
        return plain(f"Précis › {self.place}" if self.place else "Précis", "bold")

    def banners(self) -> ComposeResult:
        """What a family of pages has above the body."""
        yield from ()

    def body(self) -> ComposeResult:
        yield from ()

    def reload(self) -> None:
        """Read the store, and show it."""

    def unsaved(self) -> Callable[[], object] | None:
        """What saves any unsaved typing, as the seat signs out or closes. If it raises, it is called again later."""
        return None

    def on_screen_resume(self) -> None:
        self.show_changes()

    def show_changes(self) -> None:
        if not (self.seat.is_running and self.is_current and self.is_mounted) or self.seat.is_changing_hands:
            return
        try:
            self.reload()
            if not self.heading().is_same(self._heading):
                self._heading = self.heading()
                self.query_one("#place", Static).update(self._heading, layout=False)
        except PrecisError as error:
            self.seat.tell(str(error))

    def write(self, selector: str, text: Content | str) -> None:
        """Fill a Static, which takes no room while it is empty."""
        label = self.query_one(selector, Static)
        label.update(plain(text) if isinstance(text, str) else text)
        label.display = bool(text)

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    async def ask(self, screen: Screen[Result | None]) -> Result | None:
        return await self.app.push_screen_wait(screen)

    async def attempt(self, steps: Awaitable[None]) -> None:
        """If they raise a PrecisError, show it and carry on."""
        try:
            await steps
        except PrecisError as error:
            await self.ask(Notice("That did not work", str(error)))

    async def wait_for(self, doing: str, work: Callable[..., Result], *args: Any) -> Result:
        """Run slow work off the UI's thread, behind a message."""
        return await self.busy_with(doing, partial(asyncio.to_thread, work, *args))

    async def busy_with(self, doing: str, steps: Callable[[], Awaitable[Result]]) -> Result:
        busy = Busy(doing)
        await self.app.push_screen(busy)
        try:
            return await steps()
        finally:
            if busy.is_active and not self.seat.is_changing_hands:
                await self.app.pop_screen()
