"""Changing the pack that scores summaries."""

from pathlib import Path

from appliance.errors import PrecisError
from appliance.processes import PRECIS, UNFINISHED, run_in_subprocess
from appliance.store.home import installed_pack
from appliance.transfer.pack_install import use_shipped_pack
from appliance.worker.packs import ask_for_rescoring, is_rescoring
from tui.dialogs import Confirm, Pick
from tui.files.picker import FilePicker
from tui.page import Page

_INSTALL, _RESCORE, _RESET = (
    "Install a pack from a stick",
    "Score earlier summaries again",
    "Go back to the pack that came with Précis",
)
_QUESTION = (
    "Summaries that another pack or an earlier release scored get new results, so a pass can become a revise, "
    "or the reverse. Teachers' marks and the old results are kept. The class can work meanwhile."
)


def describe_pack(home: Path) -> str:
    folder = installed_pack(home)
    in_use = f"Pack {folder.name}" if folder else "The one that came with Précis"
    return f"{in_use}; scoring again" if is_rescoring(home) else f"{in_use} scores summaries"


async def change_pack(page: Page, home: Path) -> None:
    options = [_INSTALL, _RESCORE, *[_RESET] * bool(installed_pack(home))]
    if (index := await page.ask(Pick("Model pack", options))) is None:
        return
    title = "Score earlier summaries again?"
    if options[index] == _INSTALL:
        if not (path := await page.ask(FilePicker("Choose the pack's manifest.json", [".json"], most_bytes=0))):
            return
        await page.wait_for("Checking and copying the pack. Leave the stick in", _install, home, path)
        title = f"Installed. {title}"
    elif options[index] == _RESET:
        use_shipped_pack(home)
        title = f"Changed back. {title}"
    if await page.ask(Confirm(title, _QUESTION, "Score again", "Leave them")):
        ask_for_rescoring(home)


def _install(home: Path, path: Path) -> None:
    done = run_in_subprocess(PRECIS, "pack", "install", path.absolute(), home=home)
    if done.returncode:
        raise PrecisError(done.stderr.strip().removeprefix("Error: ") if done.returncode == 2 else UNFINISHED)
