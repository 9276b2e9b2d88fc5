from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli.output import PATH, json_option, pack_option, print_json, print_table, with_progress


@click.command()
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@pack_option
@json_option
def ideas(files: tuple[Path, ...], pack: Path | None, as_json: bool) -> None:
    """List each document's main ideas, the most important first, with their paragraphs."""
    from appliance.readers.documents.reading import read_document
    from appliance.summary.scorer import Scorer

    documents = [(path, read_document(path)) for path in files]
    scorer = Scorer(pack, lazy=True)
    found = [(path, scorer.prepare(document).ideas) for path, document in with_progress(documents, "Reading")]
    for path, main_ideas in found:
        if as_json:
            print_json({"file": str(path), "ideas": [asdict(idea) for idea in main_ideas]})
        else:
            print_table(
                (f"Main ideas of {path.name}", "Paragraph"), ((one.idea, str(one.paragraph)) for one in main_ideas)
            )
