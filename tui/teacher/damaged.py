"""Asking whether a damaged store that the box has kept may go."""

from appliance.transfer.local_backups import LocalBackups
from tui.dialogs import Confirm
from tui.teacher.tabs import Tab

_QUESTION = (
    "The box keeps a store that was damaged. It cannot be edited, so it still holds anyone who has been erased since. "
    "All that can be read in it is saved first, without them, among the box's backups. "
    "Keep it only if recent work is missing, and an expert may look for that."
)


async def offer_to_delete_damaged_stores(tab: Tab) -> None:
    backups = LocalBackups(tab.seat.home)
    question = Confirm("Delete the damaged store?", _QUESTION, "Delete it", "Keep it", careful=True)
    if not backups.damaged_stores():
        return
    if await tab.ask(question):
        await tab.wait_for("Deleting it", tab.desk.use, backups.delete_damaged_stores)
