"""A lost stick exposes no backup, and a teacher can still open it anywhere."""

import pytest
import zstandard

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


def test_an_account_from_the_first_release_locks_backups_at_once_and_better_once_it_is_used(school, stick, tmp_path):
    school.store.run("UPDATE teachers SET password_key = NULL, code_key = NULL")
    salt = school.store.value("SELECT secret_hash FROM teachers").split("$")[-2].encode()
    before = back_up(school.store, stick)
    SignIn(school.store).sign_in("Teacher", PASSWORD)
    after = back_up(school.store, stick)
    assert [salt in path.read_bytes() for path in (before, after)] == [True, False]
    for path in (before, after):
        for secret in (PASSWORD, school.recovery_code):
            assert merge(Store(tmp_path / "district"), path, secret).box == "Classroom"
