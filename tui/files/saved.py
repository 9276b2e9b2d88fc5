"""What happens once files are written: the stick can be pulled out, or the browser takes them."""

from collections.abc import Sequence
from pathlib import Path

from appliance.store.disk import own_disk
from appliance.store.saving import SAFE_TO_PULL
from tui.browser import Download
from tui.dialogs import Notice
from tui.look import lines, plain
from tui.page import Page

_MOST_PAGES = 500  # offered for printing; the download has them all


async def tell_saved(page: Page, note: str, *paths: Path) -> bool:
    """The paths are in the folder that a FilePicker gave. False if a browser was offered them and took none."""
    browser = page.seat.browser
    if browser and browser.holds(paths[0]):
        download = await page.wait_for("Packing", _pack, note, paths)
        return bool(await page.busy_with("Your files are ready", lambda: browser.transfer(download)))
    names = (plain(f"  {path.name}", "bold") for path in paths)
    await page.ask(Notice("Saved", lines(f"In {paths[0].parent}:", *names, "", note, "", plain(SAFE_TO_PULL, "$good"))))
    return True


def _pack(note: str, paths: Sequence[Path]) -> Download:
    """A browser takes one file, so several go into a zip."""
    from zipfile import ZIP_DEFLATED, ZipFile

    folder = paths[0].parent
    files = [file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    whole = files[0] if len(files) == 1 else folder / f"{paths[0].name}.zip"
    if len(files) > 1:
        with own_disk(), ZipFile(whole, "x", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for file in files:
                archive.write(file, file.relative_to(folder))
    pages = sorted((file.relative_to(folder) for file in files if file.suffix == ".html"), key=lambda p: len(p.parts))
    return Download(note, str(folder), str(whole.relative_to(folder)), list(map(str, pages[:_MOST_PAGES])))
