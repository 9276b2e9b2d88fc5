from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.output import PATH, json_option, pack_option, print_json, print_table, say, with_progress
from appliance.summary.assessment import Assessment, Rules, Status
from appliance.summary.feedback.phrasebook import describe_sentence, describe_untouched, opening

if TYPE_CHECKING:
    from appliance.summary.submissions import Submission


@click.command()
@click.argument("source", type=PATH)
@click.argument("summaries", type=PATH, nargs=-1, required=True)
@click.option("--ideas", type=PATH, metavar="FILE", help="Your own main ideas, one on each line.")
@click.option("--scores-only", is_flag=True, help="Give just Content and Wording, and check nothing with the judge.")
@click.option("--no-filters", is_flag=True, help="Score even the summaries that fail a filter.")
@click.option("--least-words", type=click.IntRange(1), default=Rules.least_words, show_default=True)
@click.option("--most-words", type=click.IntRange(1), default=Rules.most_words, show_default=True)
@click.option("--pass-mark", type=float, default=Rules.pass_mark, show_default=True, help="The Content for a pass.")
@click.option("--explain", is_flag=True, help="Add to the table what each sentence does, and what is untouched.")
@pack_option
@json_option
def score(
    source: Path,
    summaries: tuple[Path, ...],
    ideas: Path | None,
    scores_only: bool,
    no_filters: bool,
    least_words: int,
    most_words: int,
    pass_mark: float,
    explain: bool,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Score summaries of the lesson in SOURCE, with feedback.

    SUMMARIES are documents, or tables with the columns `text` and, if you like, `id`.
    """
    from appliance.readers.documents.reading import read_document
    from appliance.summary.scorer import Scorer
    from appliance.summary.submissions import read_ideas, read_submissions

    if least_words > most_words:
        raise click.BadParameter(f"{least_words} is more than --most-words.", param_hint="--least-words")
    if ideas and scores_only:
        raise click.UsageError("Main ideas are checked by the judge. Give --ideas or --scores-only, not both.")
    rules = Rules(least_words, most_words, pass_mark)
    document = read_document(source)
    submissions = [submission for path in summaries for submission in read_submissions(path)]
    chosen = read_ideas(ideas) if ideas else ()
    scorer = Scorer(pack, scores_only=scores_only)
    lesson = scorer.prepare(document, ideas=chosen)
    results = (
        (submission, scorer.score(lesson, submission.text, rules, filters=not no_filters))
        for submission in with_progress(submissions, "Scoring", least=30)
    )
    if as_json:
        for submission, assessment in results:
            print_json({"id": submission.id, **asdict(assessment)})
    else:
        _print_results(list(results), explain)


def _print_results(results: list[tuple["Submission", Assessment]], explain: bool) -> None:
    rows = (
        (submission.id, _outcome(result), "\n".join([*result.feedback, *(_explain(submission.text, result) * explain)]))
        for submission, result in results
    )
    print_table(("Summary", "Result", "Feedback"), rows, ruled=True)
    passed, revise, rejected = (sum(result.status is status for _, result in results) for status in Status)
    say(f"\n{passed} passed, {revise} to revise, {rejected} rejected. A score of 0 is a typical student's.")


def _explain(text: str, assessment: Assessment) -> list[str]:
    lines = [f"- {opening(text[note.start : note.end])} [{describe_sentence(note)}]" for note in assessment.sentences]
    return [*lines, describe_untouched(assessment.untouched)] if assessment.untouched else lines


def _outcome(assessment: Assessment) -> str:
    lines = [assessment.status.value, *(f"({failed.value})" for failed in assessment.rejected)]
    if assessment.percent is not None:
        lines[0] += f", {assessment.percent}%"
    if assessment.content is not None:
        lines += [
            f"content\N{NO-BREAK SPACE}{assessment.content:+.2f}",
            f"wording\N{NO-BREAK SPACE}{assessment.wording:+.2f}",
        ]
    return "\n".join(lines)
