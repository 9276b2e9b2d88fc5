import errno
import os
import re
import shutil

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.store import saving
from appliance.store.saving import UNFINISHED, deliver, legal_name
from appliance.transfer import drives
from appliance.transfer.drives import Drive


def save(folder, chunks, inner=""):
    with deliver(folder) as delivery:
        delivery.write(chunks, inner)
        return delivery.finish("results")


@given(st.text(max_size=300))
@example("CON")
@example("7A: what? <now>/\\|*. ")
def test_names_are_legal_on_fat32(wanted):
    name = legal_name(wanted)
    assert name
    assert not re.search(r'[\x00-\x1f"*/:<>?\\|. ]', name)
    assert name.upper() not in {"CON", "PRN", "AUX", "NUL", "COM1", "LPT1"}
    assert len(name.encode()) <= 200


def test_names_keep_their_letters():
    assert [legal_name(name) for name in ("Søren Müller", "अनिल", "../..")] == ["Søren-Müller", "अनिल", "unnamed"]


def test_nothing_is_overwritten_and_what_a_kill_left_is_cleared(stick):
    (stick / UNFINISHED / "half").mkdir(parents=True)
    assert [save(stick, [text]).name for text in (b"one", b"two")] == ["results", "results-2"]
    assert {path.name: path.read_bytes() for path in stick.iterdir()} == {"results": b"one", "results-2": b"two"}


@pytest.mark.parametrize("inner", ["", "7A/report.html"])
@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EACCES, "another user"), (errno.EIO, "pulled out")],
)
def test_a_failing_stick_is_explained_and_keeps_earlier_files(stick, monkeypatch, number, cause, inner):
    earlier = save(stick, [b"earlier"])

    def fail(descriptor):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(PrecisError, match=f"{stick}: .*{cause}"):
        save(stick, [b"later"], inner)
    assert list(stick.iterdir()) == [earlier]
    assert earlier.read_bytes() == b"earlier"


def test_a_stick_that_loses_data_is_caught_by_reading_back(stick, monkeypatch):
    monkeypatch.setattr(saving, "sync", lambda path: path.is_file() and os.truncate(path, 3))
    with pytest.raises(PrecisError, match="read back"):
        save(stick, [b"the whole backup"])
    assert not list(stick.iterdir())


def test_a_stick_that_vanishes_midway_is_not_made_again_on_the_box(stick):
    def chunks():
        yield b"begun"
        shutil.rmtree(stick)

    with pytest.raises(PrecisError, match="pulled out"), deliver(stick) as delivery:  # noqa: PT012
        delivery.write(chunks(), "first")
        delivery.write([b"more"], "7A/second")
    assert not stick.exists()


def test_an_empty_mount_point_is_no_stick(stick, monkeypatch):
    monkeypatch.setattr(saving, "_MOUNT_ROOTS", [str(stick.parent)])
    with pytest.raises(PrecisError, match="Plug the stick in"):
        save(stick, [b"results"])
    monkeypatch.setattr(os.path, "ismount", lambda path: path == stick)
    assert save(stick / "new folder", [b"results"]).exists()


def test_a_stick_is_listed_with_what_stops_saving(stick, monkeypatch):
    drive = Drive("STICK", "none", stick)
    assert drive.saving_problem == ""
    monkeypatch.setattr(drives, "_FULL_BYTES", 10**18)
    assert (drive.saving_problem[:4], drive.problem) == ("Full", "")
    monkeypatch.setattr(os, "statvfs", lambda path: os.statvfs_result([0] * 8 + [os.ST_RDONLY, 255]))
    assert drive.saving_problem.startswith("Read-only")
