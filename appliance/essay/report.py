"""A printable report on one essay: HTML that loads nothing. Given its `places`, it needs no networkx."""

from pathlib import Path

from markupsafe import Markup

from appliance.essay import drawing
from appliance.essay.drafts import compare_drafts
from appliance.essay.marking import marked_blocks
from appliance.essay.notes import Notes, theme_numbers
from appliance.essay.reflection import reflective_questions
from appliance.essay.result import Essay, Role
from appliance.text.templates import templates_in
from appliance.text.terminal import printable

TEMPLATES = templates_in(Path(__file__).parent)
_COLOURS, _MOST_LINES = 6, 90


def to_html(essay: Essay, earlier: Essay | None = None) -> str:
    from appliance.essay.layout import lay_out

    titles = (essay.quote(at) for at, sentence in enumerate(essay.sentences) if sentence.role is Role.TITLE)
    return to_page(next(titles, essay.name), essay.name, to_fragment(essay, earlier, lay_out(essay), Notes()))


def to_page(title: str, byline: str, fragment: Markup) -> str:
    return printable(TEMPLATES.get_template("page.html").render(title=title, byline=byline, fragment=fragment))


def to_fragment(essay: Essay, earlier: Essay | None, places: drawing.Places, notes: Notes) -> Markup:
    """The report's body, whose styles reach nothing else on the page that holds it."""
    themes = notes.themes_of(essay)
    fragment = TEMPLATES.get_template("report.html").render(
        essay=essay,
        terms=essay.terms,
        notes=notes,
        themes=themes,
        theme_of={lemma: number % _COLOURS for lemma, number in theme_numbers(themes).items()},
        questions=[question.text for question in reflective_questions(essay, notes.answers)],
        change=compare_drafts(earlier, essay) if earlier else None,
        cloud=drawing.cloud(essay),
        graph={label.term.lemma: label for label in drawing.graph(essay, places)},
        links=essay.links_among(places)[:_MOST_LINES],
        view_box=drawing.view_box,
        blocks=marked_blocks(essay),
    )
    return Markup(printable(fragment))
