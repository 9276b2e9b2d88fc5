from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from appliance.cli.output import PATH, json_option, print_json, print_table, say, with_progress
from appliance.errors import PrecisError
from appliance.essay.drafts import compare_drafts
from appliance.essay.reflection import reflective_questions
from appliance.essay.result import Essay, Ranking, Term


@click.command()
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("--question", type=PATH, metavar="FILE", help="The assignment's question.")
@click.option("--lesson", type=PATH, metavar="FILE", help="The lesson, to see which of its ideas are taken up.")
@click.option("--earlier", type=PATH, metavar="FILE", help="An earlier draft, to see how the key words changed.")
@click.option(
    "--ranking",
    type=click.Choice([ranking.value for ranking in Ranking]),
    default=Ranking.FOCUS.value,
    show_default=True,
    help="How key words are chosen.",
)
@click.option("--null-model", is_flag=True, help="Test each key word against 200 shuffles of the essay.")
@click.option("--graphml", type=PATH, metavar="FILE", help="Write the keyword graph as GraphML.")
@click.option("--html", type=PATH, metavar="FILE", help="Write a printable report.")
@json_option
def essay(
    files: tuple[Path, ...],
    question: Path | None,
    lesson: Path | None,
    earlier: Path | None,
    ranking: str,
    null_model: bool,
    graphml: Path | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """Show an essay's structure, key words and key sentences. Never a grade."""
    from appliance.essay.analysis import analyse_essay
    from appliance.readers.documents.reading import read_document

    if len(files) > 1 and (earlier or graphml or html):
        raise PrecisError("--earlier, --graphml and --html are about one essay. Give one FILE.")
    _protect([*files, question, lesson, earlier], [graphml, html])
    documents = [read_document(path) for path in files]
    asked = read_document(question).as_written.text if question else ""
    source = read_document(lesson) if lesson else None
    draft = analyse_essay(read_document(earlier), question=asked, ranking=Ranking(ranking)) if earlier else None
    essays = [
        analyse_essay(document, question=asked, lesson=source, ranking=Ranking(ranking), null_model=null_model)
        for document in with_progress(documents, "Analysing")
    ]
    if graphml:
        from appliance.essay.graphml import to_graphml

        _write(graphml, to_graphml(essays[0]))
    if html:
        from appliance.essay.report import to_html

        _write(html, to_html(essays[0], draft))
    for path, analysed in zip(files, essays, strict=True):
        if as_json:
            print_json({"file": str(path), **_fields(analysed, draft)})
        else:
            print_table((path.name, f"{analysed.word_count:,} words"), _rows(analysed, draft), ruled=True)


def _protect(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise PrecisError(f"{path} is already used by this command, and would be overwritten. Choose another name.")
        taken.add(path.resolve())


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as fault:
        raise PrecisError(f"{path} cannot be written ({fault.strerror}). Choose another place.") from fault
    say(f"Wrote {path}")


def _fields(essay: Essay, earlier: Essay | None) -> dict[str, Any]:
    fields = {
        "sentences": [{"text": essay.quote(at), "role": each.role.value} for at, each in enumerate(essay.sentences)],
        "key_lemmas": [
            {"lemma": term.lemma, "centrality": term.centrality, "count": term.count, "significant": term.significant}
            for term in essay.key_lemmas
        ],
        "key_phrases": [phrase.text for phrase in essay.key_phrases],
        "key_sentences": [essay.quote(position) for position in essay.key_sentences],
        "word_count": essay.word_count,
        "themes": essay.themes,
        "question_ideas": [asdict(idea) for idea in essay.question_ideas],
        "lesson_ideas": [asdict(idea) for idea in essay.lesson_ideas],
        "loose_paragraphs": essay.loose_paragraphs,
        "echo": asdict(essay.echo) if essay.echo else None,
        "questions": [question.text for question in reflective_questions(essay)],
    }
    if earlier:
        change = compare_drafts(earlier, essay)
        fields |= {"entered": [term.lemma for term in change.entered], "left": [term.lemma for term in change.left]}
    return fields


def _rows(essay: Essay, earlier: Essay | None) -> list[tuple[str, str]]:
    change = compare_drafts(earlier, essay) if earlier else None
    ideas = essay.question_ideas + essay.lesson_ideas
    rows = {
        "Structure": ", ".join(dict.fromkeys(section.role.value for section in essay.sections)),
        "Key words": _listed(essay.key_lemmas),
        "Above chance": _listed(term for term in essay.key_lemmas if term.significant),
        "Key phrases": ", ".join(phrase.text for phrase in essay.key_phrases),
        "Themes": _numbered(_listed(essay.terms[lemma] for lemma in theme) for theme in essay.themes),
        "Ideas taken up": "\n".join(dict.fromkeys(idea.label for idea in ideas if idea.covered)),
        "Not taken up": "\n".join(essay.missed),
        "Newly key": _listed(change.entered if change else ()),
        "No longer key": _listed(change.left if change else ()),
        "Key sentences": _numbered(map(essay.quote, sorted(essay.key_sentences))),
        "To think about": _numbered(question.text for question in reflective_questions(essay)),
    }
    return [(name, text) for name, text in rows.items() if text]


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(term.word for term in terms)


def _numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
