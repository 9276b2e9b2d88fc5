"""Adding the sample class, on a new box or later."""

from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from tui.dialogs import Confirm
from tui.page import Page
from tui.teacher.slips import Slips

_OFFER = "Add a sample class? It has lessons and six made-up students, to try things on. It is also under Settings."


async def offer_sample_class(page: Page, desk: TeacherDesk) -> None:
    from appliance.kinds.sample import CLASS_NAME, add_sample_class

    if any(CLASS_NAME in student.classes and student.username == "sample1" for student in desk.roster.students()):
        raise PrecisError("The sample class is here already. Its students and their PINs are under Students.")
    if await page.ask(Confirm("Sample class", _OFFER, "Add it", "Not now")):
        await page.ask(Slips(await page.wait_for("Adding the sample class", desk.use, add_sample_class)))
