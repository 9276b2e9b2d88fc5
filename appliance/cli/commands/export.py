import gc
from pathlib import Path

import click

from appliance.cli.output import PATH, json_option, print_json, say

classes_option = click.option(
    "--class", "classes", multiple=True, metavar="NAME", help="Only this class. Can be repeated."
)
lessons_option = click.option(
    "--lesson",
    "--assignment",
    "lessons",
    multiple=True,
    metavar="TITLE",
    help="Only this lesson or book. Can be repeated.",
)


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@classes_option
@lessons_option
@click.option("--from", "first_day", default="", metavar="YYYY-MM-DD", help="Only work from this day on.")
@click.option("--to", "last_day", default="", metavar="YYYY-MM-DD", help="Only work up to and including this day.")
@click.option("--pseudonyms", is_flag=True, help="Replace names by pseudonyms, and leave out all writing.")
@click.option("--with-writing", is_flag=True, help="With --pseudonyms: keep writing and comments, hiding known names.")
@json_option
def export(
    folder: Path,
    classes: tuple[str, ...],
    lessons: tuple[str, ...],
    first_day: str,
    last_day: str,
    pseudonyms: bool,
    with_writing: bool,
    as_json: bool,
) -> None:
    """Save gradebooks, reports and all attempts in a new folder in DIR."""
    from appliance.reports.scope import Selection, find_classes, find_lessons, parse_day
    from appliance.store.database import Store
    from appliance.store.saving import SAFE_TO_PULL
    from appliance.transfer.export import export as export_results

    gc.set_threshold(20_000)  # reading attempts makes many small objects, and no cycles
    store = Store()
    days = parse_day(first_day), parse_day(last_day)
    selection = Selection(find_classes(store, classes), find_lessons(store, lessons), *days)
    done = export_results(store, folder, selection, pseudonyms=pseudonyms, with_writing=with_writing)
    if as_json:
        print_json({"folder": str(done.folder), "students": done.students, "attempts": done.attempts})
    say(f"Saved {done.folder}\n{done.summary}\n{SAFE_TO_PULL}")
