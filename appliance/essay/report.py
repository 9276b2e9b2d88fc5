"""A printable report on one essay: a single HTML file that loads nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2

from appliance.essay import drawing
from appliance.essay.drafts import compare_drafts
from appliance.essay.reflection import reflective_questions
from appliance.essay.result import Essay, Role
from appliance.text.terminal import printable

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class _Marked(NamedTuple):
    role: Role
    paragraph: int
    is_key: bool
    parts: list[str]  # plain text and key words, in turn


def to_html(essay: Essay, earlier: Essay | None = None) -> str:
    titles = (essay.quote(at) for at, sentence in enumerate(essay.sentences) if sentence.role is Role.TITLE)
    page = _TEMPLATES.get_template("report.html").render(
        essay=essay,
        title=next(titles, essay.name),
        terms=essay.terms,
        theme_of={lemma: number % 6 for number, theme in enumerate(essay.themes) for lemma in theme},
        questions=reflective_questions(essay, earlier),
        change=compare_drafts(earlier, essay) if earlier else None,
        cloud=drawing.cloud(essay),
        graph={label.term.lemma: label for label in drawing.graph(essay)},
        view_box=drawing.view_box,
        blocks=_marked_blocks(essay),
    )
    return printable(page)


def _marked_blocks(essay: Essay) -> Iterator[list[_Marked]]:
    spans = sorted((span for term in essay.key_lemmas for span in term.spans), reverse=True)
    block: list[_Marked] = []
    for position, sentence in enumerate(essay.sentences):
        if position and "\n" in essay.text[essay.sentences[position - 1].end : sentence.start]:
            yield block
            block = []
        parts, cursor = [], sentence.start
        while spans and spans[-1][0] < sentence.end:
            start, end = spans.pop()
            parts += [essay.text[cursor:start], essay.text[start:end]]
            cursor = end
        parts.append(essay.text[cursor : sentence.end])
        block.append(_Marked(sentence.role, sentence.paragraph, position in essay.key_sentences, parts))
    if block:
        yield block
