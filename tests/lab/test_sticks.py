"""Every seat sees the box's sticks and files, so those in the lab are shown less."""

from appliance.classroom.people.guesses import PEER
from scripts.proofs.driving import PASSWORD
from tests.kinds.essays import set_essay
from tests.tui.conftest import stick
from tests.tui.seat import seat
from tui.files.picker import FilePicker

__all__ = ["stick"]


async def test_a_teacher_in_the_lab_has_sticks_but_cannot_roam_the_box(store, stick, monkeypatch):
    monkeypatch.setenv(PEER, "192.168.1.9")
    async with seat() as teacher:
        await teacher.sign_in("Teacher", PASSWORD)
        teacher.app.push_screen(FilePicker("Save"))
        await teacher.sees("LESSONS")
        await teacher.press("slash")
        assert "Type a path" not in teacher.screen
        assert "started" not in teacher.screen


async def test_a_student_over_ssh_is_offered_no_files(school, stick, monkeypatch):
    monkeypatch.setenv(PEER, "192.168.1.9")
    ada = school.enrol("Ada One")
    school.hand_in(ada, set_essay(school), "Trees give shade to the streets of a town.")
    async with seat() as student:
        await student.sign_in("Ada One", school.pins["Ada One"])
        await student.press("enter", then="Your essay")
        assert "Open a file" not in student.screen
        await student.push("Feedback", then="Draft 1 of 1")
        assert "▐Save" not in student.screen
        student.app.push_screen(FilePicker("Open", [".txt"]))
        await student.sees("No stick is plugged in")
        assert "LESSONS" not in student.screen
