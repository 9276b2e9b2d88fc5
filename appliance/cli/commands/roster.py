import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.output import PATH, json_option, print_json, print_table, say
from appliance.errors import PrecisError

if TYPE_CHECKING:
    from appliance.classroom.people.roster import Student
    from appliance.store.database import Store

class_option = click.option("--class", "class_name", default="", metavar="NAME", help="Only this class.")


@click.group()
def roster() -> None:
    """Import and list students, and make their PIN slips."""


@roster.command("import")
@click.argument("file", type=PATH)
@click.option("--class", "class_name", default="", metavar="NAME", help="Put everyone in this class too.")
@click.option("--yes", is_flag=True, help="Import without asking.")
@json_option
def import_(file: Path, class_name: str, yes: bool, as_json: bool) -> None:
    """Add the students of a table, or of a Moodle, Kolibri or OneRoster export. Nobody is removed."""
    from appliance.classroom.people.roster_file import read_class_list
    from appliance.classroom.people.roster_import import apply_import, plan_import
    from appliance.store.database import Store

    source = read_class_list(file)
    store = Store()
    plan = plan_import(store, source, class_name)
    if not as_json:
        rows = ((row.username, row.name, ", ".join(row.classes), row.description) for row in plan.changes)
        print_table(["Username", "Name", "Classes", "Change"], rows)
    elif not yes:
        for row in plan.changes:
            say(f"{row.username}: {row.name} ({row.description})")
    say(plan.summary)
    if not (yes or _agrees()):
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
        print_table(["Username", "Name", "Classes"], ((s.username, s.name, ", ".join(s.classes)) for s in students))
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


def _agrees() -> bool:
    click.echo("Import them? [y/N] ", nl=False, err=True)
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        click.echo(err=True)
    return answer.strip().lower() in ("y", "yes")
