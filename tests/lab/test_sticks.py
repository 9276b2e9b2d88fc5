"""Every seat sees the box's sticks and files, so those in the lab are shown less."""

from appliance.worker.presence import PEER
from scripts.proofs.driving import PASSWORD, PIN
from tests.tui.conftest import stick
from tests.tui.seat import seat
from tui.essay.sticks import StickPicker
from tui.teacher.files import FilePicker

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


async def test_a_student_in_the_lab_sees_nobodys_stick(store, stick, monkeypatch):
    monkeypatch.setenv(PEER, "192.168.1.9")
    async with seat() as student:
        await student.sign_in("s0", PIN)
        student.app.push_screen(StickPicker("Open", for_file=True))
        await student.sees("only at the box's own screen")
        assert "LESSONS" not in student.screen
