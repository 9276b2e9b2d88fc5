from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli.commands.export import classes_option, lessons_option
from appliance.cli.output import PATH, json_option, pack_option, print_json, print_table, say, with_progress
from appliance.errors import PrecisError


@click.command()
@click.argument("table", type=PATH, required=False)
@click.option("--baselines", is_flag=True, help="Add the lead and the key sentences, at 30% of each source's length.")
@click.option(
    "--by", type=click.Choice(["class", "draft"]), help="Compare the classroom's summaries, beside any TABLE's."
)
@classes_option
@lessons_option
@click.option("--no-scores", is_flag=True, help="Leave out Content and Wording, which take most of the time.")
@pack_option
@json_option
def compare(
    table: Path | None,
    baselines: bool,
    by: str | None,
    classes: tuple[str, ...],
    lessons: tuple[str, ...],
    no_scores: bool,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Compare writers by how closely their summaries' words follow the source's.

    TABLE has the columns `source`, `summary`, `writer` and `subject`, all text. With --by, a source can be a lesson's
    title.
    """
    from appliance.compare.measuring import measure
    from appliance.compare.samples import read_samples, with_baselines
    from appliance.compare.table import HEADINGS, LEGEND, tabulate

    if not (table or by):
        raise click.UsageError("Name a TABLE, or use --by.")
    if (classes or lessons) and not by:
        raise click.UsageError("--class and --lesson choose among the classroom's summaries. Add --by.")
    samples, known = [], None
    if by:
        from appliance.reports.comparison import class_samples, lesson_sources
        from appliance.reports.scope import Selection, find_classes, find_lessons
        from appliance.store.database import Store

        store = Store()
        samples = class_samples(store, by, Selection(find_classes(store, classes), find_lessons(store, lessons)))
        known = lesson_sources(store)
    samples += read_samples(table, known) if table else []
    if not samples:
        raise PrecisError("No summary has been scored there yet. Compare them once students have handed some in.")
    measured = measure(
        with_baselines(samples) if baselines else samples,
        scores=not no_scores,
        pack=pack,
        watch=lambda waiting: with_progress(waiting, "Measuring", least=30),
    )
    rows = tabulate(measured)
    for row in rows if as_json else ():
        print_json(asdict(row))
    if not as_json:
        print_table(HEADINGS, (row.cells for row in rows))
        say(f"\n{LEGEND}" + ("" if baselines else "\nAdd --baselines to see how the lead and the key sentences do."))
