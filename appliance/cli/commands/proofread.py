from pathlib import Path

import click

from appliance.cli.output import PATH, json_option, print_json, print_table, with_progress
from appliance.errors import PrecisError


@click.command()
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("--lesson", type=PATH, metavar="FILE", help="The lesson, whose terms and names are never faults.")
@json_option
def proofread(files: tuple[Path, ...], lesson: Path | None, as_json: bool) -> None:
    """Note slips of spelling, capitals, punctuation and grammar, the most useful first.

    Each FILE is a document, or a table with a `text` column and an optional `id`.
    """
    from appliance.proofreading import proofreader
    from appliance.readers.documents.reading import read_document
    from appliance.summary.submissions import read_submissions

    source = read_document(lesson).as_written.text if lesson else ""
    texts = [(path, submission) for path in files for submission in read_submissions(path)]
    for path, submission in texts:
        if len(submission.text) > proofreader.MAX_CHARACTERS:
            raise PrecisError(f"{path}: {proofreader.TOO_LONG}")
    found = [(each, proofreader.proofread(each.text, lesson=source)) for _, each in with_progress(texts, "Reading")]
    for submission, notes in found:
        if as_json:
            fields = [vars(note) | {"kind": note.kind, "advice": note.advice} for note in notes]
            print_json({"id": submission.id, "text": submission.text, "notes": fields})
        else:
            rows = [(note.in_context(submission.text), note.advice, ", ".join(note.suggestions)) for note in notes]
            print_table((submission.id, "Note", "Perhaps"), rows or [("", "No slips were found.", "")])
