"""A lost stick exposes no backup, and a teacher can still open it anywhere."""

import pytest
import zstandard

from appliance.classroom.people.backup_keys import key_from_hash
from appliance.classroom.sign_in import SignIn
from appliance.store.database import Store
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP, PassphraseError
from appliance.transfer.backup import back_up
from appliance.transfer.merge import merge
from tests.classroom.school import PASSWORD
from tests.transfer.boxes import names, restore


@pytest.fixture
def quick_keys():
    """The real cost."""


def test_any_teachers_password_or_code_opens_a_backup_elsewhere(school, stick, tmp_path):
    school.enrol("Ada One")
    code = school.teacher.staff.add("Second", "grüne Tafel")
    path = back_up(school.store, stick)
    assert not path.read_bytes().split(b"\n", 2)[2].startswith(zstandard.FRAME_HEADER)
    for wrong in ("", "chalk and slat", school.pins["Ada One"]):
        with pytest.raises(PassphraseError, match="password or recovery code"):
            restore(path, tmp_path / "finder", wrong)
    for number, secret in enumerate((PASSWORD, "grüne Tafel", code.lower().replace("-", " "))):
        merge(elsewhere := Store(tmp_path / str(number)), path, secret)
        assert names(elsewhere) == ["Ada One"]


def test_the_box_opens_its_own_backups_and_a_changed_password_opens_no_later_one(school, stick, tmp_path):
    school.teacher.change_password(PASSWORD, "a new password")
    path = back_up(school.store, stick)
    for old in (PASSWORD, school.recovery_code):
        with pytest.raises(PassphraseError):
            restore(path, tmp_path / "new", old)
    assert restore(path, school.store.home)


def test_a_backup_is_readable_only_on_request(school, stick):
    assert not archive.read_label(back_up(school.store, stick, readable=True), BACKUP).is_encrypted


def test_the_first_releases_hashes_open_no_backup_once_any_teacher_has_signed_in(school, stick, tmp_path):
    school.teacher.staff.add("Absent", "grüne Tafel")
    school.store.run("UPDATE teachers SET password_key = NULL, code_key = NULL")
    hashes = [hashed for row in school.store.rows("SELECT secret_hash, recovery_hash FROM teachers") for hashed in row]
    before = back_up(school.store, stick)
    desk = SignIn(school.store).sign_in("Teacher", PASSWORD)
    code, again = (desk.staff.renew_old_code(desk.teacher.id) for _ in range(2))
    after = back_up(school.store, stick)
    assert again is None
    assert {lock.key for lock in archive.read_label(after, BACKUP).locks}.isdisjoint(map(key_from_hash, hashes))
    for path, its_code in ((before, school.recovery_code), (after, code)):
        for secret in (PASSWORD, its_code):
            assert merge(Store(tmp_path / "district"), path, secret).box == "Classroom"
