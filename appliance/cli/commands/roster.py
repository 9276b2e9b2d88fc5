import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.output import PATH, json_option, print_json, print_table, say
from appliance.errors import PrecisError
from appliance.text.terminal import printable

if TYPE_CHECKING:
    from appliance.classroom.people.roster import Student
    from appliance.classroom.people.roster_import import Plan
    from appliance.store.database import Store

class_option = click.option("--class", "class_name", default="", metavar="NAME", help="Only this class.")


@click.group()
def roster() -> None:
    """Import and list students, and make their PIN slips."""


@roster.command("import")
@click.argument("file", type=PATH)
@click.option("--class", "class_name", default="", metavar="NAME", help="Put everyone in this class too.")
@click.option("--skip", multiple=True, type=int, metavar="LINE", help="Leave this row out. Can be repeated.")
@click.option("--keep", multiple=True, type=int, metavar="LINE", help="Import this row, which would be left out.")
@click.option(
    "--match", multiple=True, type=(int, str), metavar="LINE USERNAME", help="Say who a row is; `new` for a new child."
)
@click.option("--yes", is_flag=True, help="Import as the preview shows, without asking.")
@json_option
def import_(
    file: Path,
    class_name: str,
    skip: tuple[int, ...],
    keep: tuple[int, ...],
    match: tuple[tuple[int, str], ...],
    yes: bool,
    as_json: bool,
) -> None:
    """Add the students of a table, a list of names, or another system's export. Nobody is removed."""
    from appliance.classroom.people.roster_file import read_class_list
    from appliance.classroom.people.roster_import import Choices, apply_import, plan_import
    from appliance.store.database import Store

    source, store = read_class_list(file), Store()
    if unknown := {*skip, *keep, *dict(match)} - {entry.line for entry in source.entries}:
        raise PrecisError(f"{file} has nobody in line {min(unknown)}. Use a line that the preview shows.")
    ticks = dict.fromkeys(keep, True) | dict.fromkeys(skip, False)
    answers = _answers(plan_import(store, source, Choices(class_name, ticks)), dict(match), ask=not yes)
    plan = plan_import(store, source, Choices(class_name, ticks, answers))
    _print_preview(plan, as_json, in_full=not yes)
    plan.check()
    if not (yes or _ask("Import them? [y/N] ").lower() in ("y", "yes")):
        raise PrecisError(f"{file} was not imported: that was only a preview. Add --yes to import it.")
    added = apply_import(store, plan)
    for row in plan.changes if as_json else ():
        print_json({"username": row.username, "name": row.name, "classes": row.classes})
    say("Imported." + (" To give the new students their PINs, run: precis roster slips FOLDER" if added else ""))


@roster.command("list")
@class_option
@json_option
def list_(class_name: str, as_json: bool) -> None:
    """List the students, archived ones aside."""
    from appliance.store.database import Store

    students = _students(Store(), class_name)
    if as_json:
        for student in students:
            print_json({"username": student.username, "name": student.name, "classes": student.classes})
    elif students:
        rows = ((student.username, student.name, ", ".join(student.class_labels)) for student in students)
        print_table(["Username", "Name", "Classes"], rows)
    else:
        say("There are no students yet. Add some with: precis roster import FILE")


@roster.command()
@click.argument("folder", type=PATH)
@class_option
@click.option("--reset", is_flag=True, help="Also replace the PINs that students already have.")
def slips(folder: Path, class_name: str, reset: bool) -> None:
    """Give a PIN to each student who has none, and save the slips in FOLDER as a page to print."""
    from appliance.classroom.people.roster import Roster
    from appliance.classroom.people.slips import save_slips
    from appliance.store.database import Store

    store = Store()
    drawn = Roster(store).draw_pins([s for s in _students(store, class_name) if reset or not s.has_pin])
    if not drawn:
        say("No student is without a PIN. Add --reset to replace theirs.")
        return
    path = save_slips(drawn, folder)  # first, so that no PIN is replaced by one that nobody has seen
    Roster(store).set_pins(drawn)
    say(f"Saved {path}, with {len(drawn)} of the students' PINs. Delete it once it is printed.")


def _students(store: "Store", class_name: str) -> Sequence["Student"]:
    from appliance.classroom.names import name_key
    from appliance.classroom.people.classes import Classes
    from appliance.classroom.people.roster import Roster

    students = [student for student in Roster(store).students() if not student.archived]
    if not class_name:
        return students
    Classes(store).require(class_name)
    return [student for student in students if name_key(class_name) in map(name_key, student.classes)]


def _answers(plan: "Plan", given: dict[int, str], *, ask: bool) -> dict[int, int | None]:
    """From the options and, at a terminal, from the teacher, who is not asked where nothing would change."""
    answers = {}
    for change in plan.changes:
        line = change.entry.line
        ids = {"new": None} | {one.username.casefold(): one.id for one in change.match.candidates}
        answer = given.get(line, "")
        if not answer and ask and sys.stdin.isatty() and change.question and (change.effects or change.match.is_open):
            usual = "" if change.match.is_open else change.username if change.known else "new"
            say(f"Line {line}, {change.entry.name}: {change.question}")
            answer = _ask(f"Type that username, or new. [{usual}] ")
        if answer and answer.casefold() not in ids:
            raise PrecisError(f"{plan.source.path}, line {line} cannot be {answer}. Choose {' or '.join(ids)}.")
        if answer:
            answers[line] = ids[answer.casefold()]
    return answers


def _print_preview(plan: "Plan", as_json: bool, *, in_full: bool) -> None:
    rows = [(row.entry.line, row.username, row.name, ", ".join(row.classes), row.description) for row in plan.changes]
    rows += [(row.line, "", row.name, "", f"left out: {row.left_out or 'you asked'}") for row in plan.left_out]
    if not as_json:
        print_table(["Line", "Username", "Name", "Classes", "Change"], ((str(n), *row) for n, *row in sorted(rows)))
    for line, username, name, _, description in sorted(rows) if as_json else ():
        if in_full or "?" in description:
            say(f"Line {line}: {name} {username} ({description})")
    say(plan.summary)
    if any(change.question for change in plan.changes):
        say("To answer a question otherwise, add --match LINE USERNAME, or --match LINE new.")
    if plan.source.staff_note:
        say(f"{plan.source.staff_note} To leave a row out, add --skip LINE.")
    if plan.source.encoding_note:
        say(plan.source.encoding_note)


def _ask(question: str) -> str:
    click.echo(printable(question), nl=False, err=True)
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        click.echo(err=True)
    return answer.strip()
