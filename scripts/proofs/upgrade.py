"""Upgrades a box that holds a school's work from release 0.1.0, rolls it back, and upgrades it again.

python -m scripts.proofs.upgrade WORK FIRST_KIT KIT    # kits for x86_64 and Python 3.11; needs root and debootstrap

Build FIRST_KIT with scripts/kit in a checkout of a7d1a18. All the work is done by the installed release itself.
"""

import json
import shlex
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from scripts.proofs.driving import PASSWORD, summary
from scripts.proofs.roots import DATA, INSTALL, ROLL_BACK, Root
from scripts.proofs.verdict import claim

NEW_PASSWORD, LEAVER, DRAFT = "a newer password", "Sample Student 5", "A draft that was begun after the upgrade."
ANSWER = "The algae blocked the light, so plants died. Bacteria broke them down and used up the fish's oxygen."
_PYTHON = "setpriv --reuid precis --regid precis --clear-groups /opt/precis/current/venv/bin/python -I"
_FIRST = "from appliance.classroom.gate import Gate as SignIn; from appliance.classroom.store import Store"
_TODAY = "from appliance.classroom.sign_in import SignIn; from appliance.store.database import Store"
_SETTLE = "precis worker --once; precis doctor"
# What an export says of an attempt, and must go on saying.
_FIELDS = ("text", "result", "mark", "marked_by", "teacher_result", "teacher_mark", "comment")
_TABLES = {"drafts": "text", "reflections": "detail", "examples": "text", "attachments": "digest", "flags": "uid"}
Attempts = dict[tuple[str, str, int], dict[str, Any]]


def python(program: str, *arguments: str) -> str:
    return f"PRECIS_HOME={DATA} {_PYTHON} -c {shlex.join([program, *arguments])}"


def as_person(release: str, name: str, secret: str, acts: str) -> str:
    return python(f"{release}\ndesk = SignIn(Store()).sign_in({name!r}, {secret!r})\n{acts}")


def exported(box: Root) -> Attempts:
    box.check("it exports", "rm -rf /tmp/out; install -d -o precis /tmp/out; precis export /tmp/out")
    [file] = box.path("/tmp/out").glob("*/attempts.jsonl")
    lines = map(json.loads, file.read_bytes().splitlines())
    return {(line["username"], line["lesson"], line["attempt"]): line for line in lines}


def changed(before: Attempts, after: Attempts) -> list[object]:
    """Among those that had a result. Feedback is left out where a teacher marked, as it now follows their mark."""
    return [
        (key, field, line[field], after.get(key, {}).get(field))
        for key, line in before.items()
        for field in (_FIELDS if line["marked_by"] == "teacher" else (*_FIELDS, "feedback"))
        if line["result"] not in ("waiting", "no level yet") and line[field] != after.get(key, {}).get(field)
    ]


def stored(box: Root, table: str, column: str) -> set[object]:
    with closing(sqlite3.connect(box.path(f"{DATA}/classroom.db"))) as store:
        return {row[0] for row in store.execute(f"SELECT {column} FROM {table}")}


def start_on_first_release(box: Root, first_kit: Path) -> dict[str, str]:
    """Returns the students' PINs."""
    box.check("release 0.1.0 installs", INSTALL, using=first_kit)
    marks = "/opt/precis/current/venv/lib/python3.11/site-packages/appliance/samples/pond-answers.csv"
    tasks = f"precis pack install /mnt/pack; cp {marks} /tmp; precis levels train {marks} --out /tmp/pond.levels"
    box.check("it takes a pack, and trains a level model", tasks, using=first_kit)
    term = python(Path(__file__).with_name("first_school.py").read_text(encoding="utf-8"), PASSWORD)
    said = box.check("a class writes summaries, essays and answers, and a teacher marks some", term)
    box.check("it saves a backup and its lessons", "precis backup /tmp; precis lesson export /tmp")
    pins: dict[str, str] = json.loads(said.splitlines()[-1])
    return pins


def upgrade(box: Root, pins: dict[str, str]) -> None:
    predict = "precis levels predict /tmp/pond.levels /tmp/pond-answers.csv --json 2>/dev/null"

    def levels() -> list[int]:
        return [json.loads(line)["level"] for line in box.check("the level model predicts", predict).splitlines()]

    before, rows, predicted = exported(box), {table: stored(box, table, by) for table, by in _TABLES.items()}, levels()
    box.check("the kit upgrades it, after a backup", INSTALL, saying="backed up in")
    box.check("the worker catches up, and the doctor is content", _SETTLE, saying="Attempts waiting: 0")
    after = exported(box)
    claim(
        f"all {len(before)} attempts keep their results and marks", not changed(before, after), changed(before, after)
    )
    claim("the one that was waiting is scored", all(line["result"] != "waiting" for line in after.values()))
    claim(f"it has the same {', '.join(rows)}", all(rows[one] <= stored(box, one, _TABLES[one]) for one in rows))
    claim(f"the model gives its {len(predicted)} answers the same levels", levels() == predicted)

    work = f"desk.submit(1, {summary(0)!r}); desk.submit(4, {ANSWER!r}); desk.save_draft(2, {DRAFT!r})"
    box.check("a student's PIN works, and they hand in", as_person(_TODAY, "sample6", pins["sample6"], work))
    work = f"desk.roster.add('New Pupil', ['Sample class']); desk.change_password({PASSWORD!r}, {NEW_PASSWORD!r})"
    box.check("the teacher signs in, and changes their password", as_person(_TODAY, "Teacher", PASSWORD, work))
    box.check("its old lessons are known again", "precis lesson import /tmp/*.lessons", saying="0 added")
    box.check("its old backup adds nothing", f"precis merge /tmp/*.precis; {_SETTLE}", saying="New attempts: 0")
    box.check("earlier summaries are scored again", f"precis pack rescore; {_SETTLE}")
    again = exported(box)
    scored = [key for key, line in before.items() if line["kind"] == "summary" and line["model_result"] == "passed"]
    claim("and then have their main ideas", scored and all(again[key].get("ideas") for key in scored), again)
    marked = {key: line for key, line in before.items() if line["marked_by"] == "teacher"}
    claim("the teacher's marks stand", all(again[key]["result"] == line["result"] for key, line in marked.items()))


def roll_back_and_return(box: Root, pins: dict[str, str]) -> None:
    later = exported(box)
    box.check("rolling back asks first", ROLL_BACK, status=2, saying="add --yes")
    box.check("with --yes it goes back, and says where the later work is", f"{ROLL_BACK} --yes", saying="is kept in")
    work = f"assert desk.draft(2) == {DRAFT!r}; desk.submit(1, {summary(3)!r})"
    box.check("on 0.1.0 a student finds their draft, and hands in", as_person(_FIRST, "sample6", pins["sample6"], work))
    work = f"desk.roster.erase(next(one.id for one in desk.roster.students() if one.name == {LEAVER!r}))"
    box.check("the teacher's new password works", as_person(_FIRST, "Teacher", NEW_PASSWORD, work))
    box.check("0.1.0 scores, backs up, and is content", _SETTLE)
    copies = [path.name for path in box.path(f"{DATA}/backups").glob("*.db") if LEAVER.encode() in path.read_bytes()]
    claim("a student whom it erases is gone from the later work too", not copies, copies)

    meanwhile = exported(box)
    box.check("upgrading again brings the later work back", f"{INSTALL}; {_SETTLE}", saying="is here again")
    wanted = {line["text"]: line for line in [*meanwhile.values(), *later.values()] if line["student"] != LEAVER}
    found = {line["text"]: line for line in exported(box).values()}
    claim(f"all {len(wanted)} texts from both releases are there", found.keys() == wanted.keys(), found.keys() ^ wanted)
    names = stored(box, "students", "name")
    claim("so is the new pupil, and not the erased one", "New Pupil" in names and LEAVER not in names)


def prove(work: Path, first_kit: Path, kit: Path) -> None:
    box = Root.clean(work / "school", kit)
    pins = start_on_first_release(box, first_kit)
    upgrade(box, pins)
    roll_back_and_return(box, pins)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:]))
