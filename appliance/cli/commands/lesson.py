from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from appliance.cli.output import PATH, json_option, print_json, print_table, say

if TYPE_CHECKING:
    from appliance.classroom.lessons.book import Book
    from appliance.classroom.lessons.library import Library
    from appliance.text.document import Document


@click.group()
def lesson() -> None:
    """Add, list and set lessons, and carry them between boxes."""


@lesson.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--class", "class_names", multiple=True, metavar="NAME", help="Assign to this class. Can be repeated.")
@click.option(
    "--split", type=click.IntRange(0, 6), metavar="LEVEL", help="Cut at headings down to this level; 0: never."
)
@click.option("--keep", multiple=True, metavar="TITLE", help="Add this section, which would be left out.")
@click.option("--skip", multiple=True, metavar="TITLE", help="Leave this section out. Both can be repeated.")
@click.option("--preview", is_flag=True, help="Show the sections, and add nothing.")
@json_option
def add(
    files: tuple[Path, ...],
    class_names: tuple[str, ...],
    split: int | None,
    keep: tuple[str, ...],
    skip: tuple[str, ...],
    preview: bool,
    as_json: bool,
) -> None:
    """Add documents as lessons: all of them, or none. A book is cut into its chapters."""
    from appliance.classroom.lessons.book import choose_sections, cut_book
    from appliance.classroom.lessons.library import Library
    from appliance.classroom.people.classes import Classes
    from appliance.kinds.summary.settings import add_book
    from appliance.readers.documents.reading import read_document
    from appliance.store.database import Store

    books = choose_sections([cut_book(read_document(path), split) for path in files], keep, skip)
    if preview:
        _print_preview(books, as_json)
        return
    store = Store()
    library = Library(store)
    with store.transaction():
        class_ids = [Classes(store).require(name) for name in class_names]
        before = len(library.lessons())
        lesson_ids = {lesson_id for book in books for lesson_id in add_book(library, book)}
        library.assign(lesson_ids, class_ids)
        new = len(library.lessons()) - before
    _print_lessons(library, lesson_ids, as_json)
    say(f"{new} added, {len(lesson_ids) - new} already here.")
    _say_left_out(books)
    if not class_ids:
        say("Students see a lesson once it is assigned: use --class NAME, or Lessons in the classroom.")


@lesson.command("set")
@click.argument("titles", nargs=-1, required=True)
@click.option("--least-words", type=int, help="The shortest summary.")
@click.option("--most-words", type=int, help="The longest summary.")
@click.option("--pass-mark", type=float, help="The least Content to pass.")
@click.option("--tries", type=int, help="The counted attempts after which a student may go on.")
def set_(titles: tuple[str, ...], **options: float | None) -> None:
    """Change the settings of lessons to summarise, or of whole books, by title."""
    from appliance.kinds.summary.settings import set_rules
    from appliance.reports.scope import find_lessons
    from appliance.store.database import Store

    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if not given:
        raise click.UsageError("Say what to change: --least-words, --most-words, --pass-mark or --tries.")
    store = Store()
    set_rules(store, lesson_ids := find_lessons(store, titles), **given)
    say(f"Lessons changed: {len(lesson_ids)}.")


@lesson.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the lessons, archived ones aside."""
    from appliance.classroom.lessons.library import Library
    from appliance.store.database import Store

    library = Library(Store())
    if lesson_ids := {found.id for found in library.lessons() if not found.archived}:
        _print_lessons(library, lesson_ids, as_json)
    else:
        say("There are no lessons yet. Add one with: precis lesson add FILE")


@lesson.command("export")
@click.argument("folder", type=PATH)
@click.option("--lesson", "names", multiple=True, metavar="TITLE", help="Only this lesson or book. Can be repeated.")
@json_option
def export_(folder: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Save lessons with their settings in FOLDER, as one file for another box."""
    from appliance.reports.scope import find_lessons
    from appliance.store.database import Store
    from appliance.store.saving import SAFE_TO_PULL
    from appliance.transfer.lesson_sets import export_lessons

    store = Store()
    path = export_lessons(store, folder, find_lessons(store, names))
    if as_json:
        print_json({"file": str(path)})
    say(f"Saved {path}\n{SAFE_TO_PULL}")


@lesson.command("import")
@click.argument("file", type=PATH)
@click.option("--class", "class_names", multiple=True, metavar="NAME", help="Assign to this class. Can be repeated.")
@json_option
def import_(file: Path, class_names: tuple[str, ...], as_json: bool) -> None:
    """Add the lessons of a file from `precis lesson export`: all of them, or none."""
    from appliance.classroom.lessons.library import Library
    from appliance.classroom.people.classes import Classes
    from appliance.store.database import Store
    from appliance.transfer.lesson_sets import import_lessons

    store = Store()
    class_ids = [Classes(store).require(name) for name in class_names]
    imported = import_lessons(store, file)
    Library(store).assign(imported.lesson_ids, class_ids)
    _print_lessons(Library(store), imported.lesson_ids, as_json)
    say(imported.summary)


def _print_preview(books: Sequence["Book"], as_json: bool) -> None:
    rows = [(book.title, section) for book in books for section in book.sections]
    if not as_json:
        cells = (
            ("[x]" if s.is_ticked else "[ ]", title, s.document.name, f"{s.words:,}", s.reason) for title, s in rows
        )
        print_table(["Add", "From", "Section", "Words", "Left out as"], cells)
        _say_aids([lesson for book in books for lesson in book.lessons])
        return
    for title, section in rows:
        if section.is_ticked:
            print_json({"book": title, "title": section.document.name, "words": section.words})
    _say_left_out(books)


def _say_aids(lessons: Sequence["Document"]) -> None:
    aids = [
        name for name in ("objectives", "summary", "glossary", "questions") if any(getattr(x, name) for x in lessons)
    ]
    if aids:
        say(f"Kept beside the lessons, not in them: {', '.join(aids)}.")


def _say_left_out(books: Sequence["Book"]) -> None:
    if left_out := [f"{s.document.name} ({s.reason})" for book in books for s in book.sections if s.reason]:
        say(f"Left out: {'; '.join(left_out)}. To add one, use --keep TITLE.")


def _print_lessons(library: "Library", lesson_ids: Collection[int], as_json: bool) -> None:
    assigned = library.assigned()
    rows = [(found, list(assigned[found.id].values())) for found in library.lessons() if found.id in lesson_ids]
    if as_json:
        for found, classes in rows:
            fields = {"id": found.id, "title": found.title, "book": found.book, "words": found.word_count}
            print_json(fields | {"classes": classes})
    else:
        cells = ((found.title, found.book, f"{found.word_count:,}", ", ".join(classes)) for found, classes in rows)
        print_table(["Lesson", "Book", "Words", "Classes"], cells)
