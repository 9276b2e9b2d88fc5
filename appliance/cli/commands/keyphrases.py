from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli.output import PATH, json_option, pack_option, print_json, print_table, with_progress


@click.command()
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many phrases.")
@pack_option
@json_option
def keyphrases(files: tuple[Path, ...], top: int, pack: Path | None, as_json: bool) -> None:
    """List each document's key phrases, best first, with their paragraphs."""
    from appliance.readers.documents.reading import read_document
    from appliance.summary.scorer import Scorer

    documents = [(path, read_document(path)) for path in files]
    scorer = Scorer(pack, scores_only=True)
    found = [(path, scorer.prepare(text, top).key_phrases) for path, text in with_progress(documents, "Reading")]
    for path, phrases in found:
        if as_json:
            print_json({"file": str(path), "phrases": [asdict(phrase) for phrase in phrases]})
        else:
            rows = ((key.phrase, ", ".join(map(str, sorted(key.paragraphs)))) for key in phrases)
            print_table((f"Key phrases of {path.name}", "Paragraphs"), rows)
