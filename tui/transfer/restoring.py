"""Restoring a backup: from the Files tab, on a new box, or when the store is damaged."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from appliance.errors import PrecisError
from appliance.transfer.archive import BACKUP, SUFFIXES, PassphraseError
from appliance.transfer.restore import Restoration, mending, restoring
from tui.dialogs import Confirm, Form
from tui.files.picker import FilePicker
from tui.look import lines, plain
from tui.page import Page
from tui.widgets.fields import line

Result = TypeVar("Result")
BACKUP_FILES = [SUFFIXES[BACKUP]]
LARGEST_BACKUP = 2_000_000_000  # bytes, of one that is uploaded


class Keyring:
    """Opens archives with the passphrase that last worked, and asks when that does not."""

    def __init__(self, page: Page) -> None:
        self._page, self._passphrase = page, ""

    async def open(self, doing: str, path: Path, opener: Callable[[str], Result]) -> Result | None:
        """None if the teacher gives up."""
        while True:
            try:
                return await self._page.wait_for(doing, opener, self._passphrase)
            except PassphraseError as error:
                typed, intro = line("Type it here", secret=True), str(error).replace(str(path), path.name)
                if not await self._page.ask(Form("Encrypted backup", [typed], lambda: True, intro=intro, verb="Open")):
                    return None
                self._passphrase = typed.value


async def restore_from_stick(page: Page, home: Path) -> None:
    if path := await page.ask(FilePicker("Restore a backup", BACKUP_FILES, most_bytes=LARGEST_BACKUP)):
        await restore(page, home, path)


async def restore(page: Page, home: Path, path: Path) -> None:
    """If it is restored, the seat starts afresh."""
    with ExitStack() as stack:
        plan = await Keyring(page).open(
            "Checking the backup", path, lambda passphrase: stack.enter_context(restoring(path, home, passphrase))
        )
        if plan:
            await _confirm_and_apply(page, plan)


async def mend(page: Page, home: Path) -> None:
    with ExitStack() as stack:
        await _confirm_and_apply(page, await page.wait_for("Reading the store", stack.enter_context, mending(home)))


async def _confirm_and_apply(page: Page, plan: Restoration) -> None:
    replaced = f"It will replace {plan.replaces}, of which the box keeps a copy. " if plan.replaces else ""
    question = lines(
        f"This is {plan.description}.",
        "",
        f"{replaced}Every seat signs out. PINs and passwords will be as they were then.",
        *[plain(f"\n{plan.warning}", "$care")] * bool(plan.warning),
    )
    if not await page.ask(Confirm("Restore it?", question, "Restore")):
        return
    page.seat.is_changing_hands = True  # the store is locked meanwhile, so the seat must not look at it
    try:
        await page.wait_for("Restoring", plan.apply)
    except PrecisError:
        await page.app.pop_screen()
        page.seat.is_changing_hands = False
        raise
    page.seat.start_afresh()
