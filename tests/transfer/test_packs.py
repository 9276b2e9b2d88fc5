import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner
from msgspec import structs

from appliance.classroom.records import Outcome, Reason
from appliance.classroom.work.flags import waiting_flags
from appliance.classroom.work.results import State
from appliance.cli.main import precis
from appliance.doctor.scoring import check_pack
from appliance.errors import PrecisError
from appliance.inference.judge import default_judge
from appliance.inference.manifest import ENCODER, checksum, joint_id, read_manifest, write_manifest
from appliance.inference.pack import DEFAULT_PACK
from appliance.kinds.scorers import shared_scorer
from appliance.store.database import Store
from appliance.store.home import installed_pack
from appliance.transfer import pack_install
from appliance.worker import packs
from appliance.worker.loop import Worker
from appliance.worker.packs import is_rescoring
from tests.classroom.school import SUMMARIES, TRIES, VOLCANOES
from tests.transfer.packs import another_pack, give_a_judge

SHIPPED = read_manifest(DEFAULT_PACK)


def run(*arguments):
    return CliRunner().invoke(precis, [*map(str, arguments)], catch_exceptions=False)


def analyses(school):
    rows = school.store.rows("SELECT attempt_id, pack FROM analyses ORDER BY 1, number")
    return [(attempt, models.partition("+")[0]) for attempt, models in rows]


def test_a_running_worker_changes_pack_and_leaves_earlier_results(school, tmp_path):
    ada, lesson, worker = school.enrol("Ada One"), school.assign(VOLCANOES), Worker(school.store)
    new = another_pack(tmp_path / "pack")

    def hand_in(text):
        ada.submit(lesson, text)
        worker.catch_up()

    hand_in(TRIES[0])
    assert new in run("pack", "install", tmp_path / "pack").output
    shutil.rmtree(tmp_path / "pack")
    hand_in(TRIES[1])
    assert new in run("doctor", "--json").stdout
    run("pack", "reset")
    hand_in(TRIES[2])
    assert analyses(school) == [(1, SHIPPED.id), (2, new), (3, SHIPPED.id)]


def test_a_restore_tells_the_teacher_if_the_box_lacks_the_backups_pack(school, stick, tmp_path, monkeypatch):
    new = another_pack(tmp_path / "pack")
    run("pack", "install", tmp_path / "pack")
    assert f"does not hold the model pack {new}" in run("backup", stick, "--no-encrypt").output
    [backup] = stick.glob("*.precis")
    assert new not in run("restore", backup, "--yes").output
    assert waiting_flags(Store()) == []
    monkeypatch.setenv("PRECIS_HOME", str(tmp_path / "new box"))
    assert f"Install the model pack {new}" in run("restore", backup).output
    assert [(flag.reason, new in flag.note) for flag in waiting_flags(Store())] == [(Reason.PACK, True)]


def test_rescoring_keeps_old_analyses_marks_and_dismissed_flags(school, tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "_BATCH", 1)
    ada, lesson, review = school.enrol("Ada One"), school.assign(VOLCANOES), school.teacher.review
    school.hand_in(ada, lesson, f"{TRIES[0]} This is shit.")
    review.dismiss(review.flags()[0].id)
    review.override(school.hand_in(ada, lesson, SUMMARIES["strong"]).id, Outcome.REVISE)
    new = another_pack(tmp_path / "pack")
    run("pack", "install", tmp_path / "pack")
    for _ in range(2):
        run("pack", "rescore")
        assert run("worker", "--once").exit_code == 0
    assert analyses(school) == [(1, SHIPPED.id), (1, new), (2, SHIPPED.id), (2, new)]
    assert ada.attempts(lesson)[-1].outcome is Outcome.REVISE
    assert ada.assignment(lesson).progress.state is State.REVISING
    assert (school.reasons(), is_rescoring(school.store.home)) == ([], False)


def test_a_packs_own_judge_is_proved_then_reads_lessons_again_and_can_rescore(school, tmp_path):
    ada, lesson, worker = school.enrol("Ada One"), school.assign(VOLCANOES), Worker(school.store)
    before = school.hand_in(ada, lesson, SUMMARIES["strong"]).analysis.pack
    pack = shutil.copytree(DEFAULT_PACK, tmp_path / "pack")
    judge = give_a_judge(pack)
    wrong = [structs.replace(one, finding=[9] * 5) for one in judge.references]
    write_manifest(structs.replace(judge, references=wrong), pack / "judge/ideas")
    refusal = run("pack", "install", pack)
    assert (refusal.exit_code, installed_pack(school.store.home)) == (2, None)
    assert f"{pack / 'judge/ideas'} gives wrong results" in refusal.output

    write_manifest(judge, pack / "judge/ideas")
    run("pack", "install", pack)
    shutil.rmtree(pack)
    worker.catch_up()
    both = joint_id([default_judge("sentences").id, judge.id])
    after = f"{SHIPPED.id}+{both}"
    assert [row[0] for row in school.store.rows("SELECT pack FROM preparations")] == [after]
    assert ada.attempts(lesson)[0].analysis.pack == before != after
    run("pack", "rescore")
    worker.catch_up()
    assert ada.attempts(lesson)[0].analysis.pack == after
    assert both in check_pack(shared_scorer(installed_pack(school.store.home))).found


def test_attempts_wait_while_the_judge_gives_wrong_results(school, tmp_path):
    pack = shutil.copytree(DEFAULT_PACK, tmp_path / "pack")
    judge = give_a_judge(pack)
    run("pack", "install", pack)
    wrong = [structs.replace(one, finding=[9] * 5) for one in judge.references]
    write_manifest(structs.replace(judge, references=wrong), installed_pack(school.store.home) / "judge/ideas")
    school.enrol("Ada One").submit(school.assign(VOLCANOES), SUMMARIES["strong"])
    with pytest.raises(PrecisError, match="wrong results"):
        Worker(school.store).catch_up()
    assert (analyses(school), school.store.value("SELECT count(*) FROM queue")) == ([], 1)


def cut_short(folder):
    (folder / ENCODER).write_bytes(b"half")


def not_a_network(folder):
    manifest = read_manifest(folder)
    cut_short(folder)
    write_manifest(replace(manifest, checksums=manifest.checksums | {ENCODER: checksum(folder / ENCODER)}), folder)


def wrong_results(folder):
    manifest = read_manifest(folder)
    write_manifest(replace(manifest, references=[replace(one, outputs=[9] * 5) for one in manifest.references]), folder)


def from_a_later_release(folder):
    file = folder / "manifest.json"
    file.write_text(file.read_text().replace('"focus"', '"rhythm"'))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "not a whole model pack"),
        (cut_short, "checksum is wrong"),
        (not_a_network, "cannot run"),
        (wrong_results, "wrong results"),
        (from_a_later_release, "needs rhythm"),
    ],
)
def test_a_bad_pack_is_refused_and_the_one_in_use_stays(school, tmp_path, spoil, cause):
    good = another_pack(tmp_path / "good")
    run("pack", "install", tmp_path / "good")
    spoil(shutil.copytree(DEFAULT_PACK, tmp_path / "bad"))
    refusal = run("pack", "install", tmp_path / "bad")
    assert (refusal.exit_code, cause in refusal.output, "scratch" in refusal.output) == (2, True, False)
    assert read_manifest(installed_pack(school.store.home)).id == good


def test_installing_again_mends_a_pack_and_only_one_is_kept(school, tmp_path, monkeypatch):
    home, new = school.store.home, another_pack(tmp_path / "pack")
    run("pack", "install", DEFAULT_PACK)
    run("pack", "install", tmp_path / "pack")
    cut_short(installed_pack(home))
    run("pack", "install", tmp_path / "pack" / "manifest.json")
    assert read_manifest(installed_pack(home)).id == new
    assert {path.name for path in (home / "packs").iterdir()} == {new, "in-use"}
    monkeypatch.setattr(pack_install, "MAX_PACK_BYTES", 1000)
    assert "too large" in run("pack", "install", DEFAULT_PACK).output
