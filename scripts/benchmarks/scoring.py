"""Speed and memory of scoring a summary, side by side with the published pipeline and with its strongest version."""

import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

from appliance.inference.encoder import load_tokenizer
from appliance.inference.judge import JUDGE_FOLDER, Judges
from appliance.inference.judge_inputs import JudgeTokenizer, Pair
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import DEFAULT_PACK, MODELS
from appliance.summary.lesson import Lesson
from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from exporter.data.corpus import Section, read_textbook
from scripts.benchmarks.measuring import peak_megabytes, seconds, show

LESSON_TOKENS = (500, 1000, 3900)  # with the summary, the last fills the Longformer's 4,096
PAIRS, PEERS_PAIRS = 12, 2


def main(data: Path) -> None:
    for folder in (DEFAULT_PACK, *(MODELS / JUDGE_FOLDER / job for job in Judges._fields)):
        show(
            str(folder.relative_to(MODELS)), sum(path.stat().st_size for path in folder.iterdir()) / 1e6, "MB", most=50
        )
    book = read_textbook(data, "macroeconomics")
    pairs = {tokens: list(_pairs(book, tokens))[:PAIRS] for tokens in LESSON_TOKENS}
    scores = _times("Scores only", Scorer(scores_only=True), pairs, most_ms=None, most_mb=300)
    checked = _times("Scored and checked", Scorer(), pairs, most_ms=150, most_mb=450)
    cold = statistics.mean(_time(Scorer(), *pair, is_lessons_first=True) for pair in pairs[1000])
    show("  the first summary of its lesson", 1000 * cold, "ms")
    share = statistics.mean(_revision_share(Scorer(), *pair) for pair in pairs[1000])
    show("A revision of one sentence, against the first try", share, "times", most=0.5)
    _ten_times(Scorer(), book)

    from scripts.benchmarks import peers

    for name, score, targets in (
        ("Two Longformer-base models in PyTorch", peers.published_pipeline(), (1000, 100)),
        ("One Longformer-base as ONNX INT8", peers.int8_longformer(), (30, None)),
    ):
        theirs = statistics.mean(seconds(partial(score, *pair)) for pair in pairs[1000][:PEERS_PAIRS])
        show(f"{name}, 1000-token lesson", 1000 * theirs, "ms")
        show("  scores only are faster by", theirs / scores, "times", least=targets[0])
        show("  scored and checked is faster by", theirs / checked, "times", least=targets[1])
    scorer = Scorer()
    asked = [_pairs_weighed(scorer, scorer.prepare(_document(text)), summary) for summary, text in pairs[1000]]
    weigh = peers.pytorch_judge()
    theirs = scores + statistics.mean(seconds(partial(weigh, some)) for some in asked)
    show("The judge's DeBERTa in PyTorch, pair by pair, with our scores", 1000 * theirs, "ms")
    show("  scored and checked is faster by", theirs / checked, "times", least=5)


def _times(
    name: str, scorer: Scorer, pairs: dict[int, list[tuple[str, str]]], most_ms: int | None, most_mb: int
) -> float:
    """Returns the seconds on the middle length of lesson."""
    times = {tokens: statistics.mean(_time(scorer, *pair) for pair in some) for tokens, some in pairs.items()}
    for tokens, taken in times.items():
        show(f"{name}: 100 words on a {tokens}-token lesson", 1000 * taken, "ms", most=most_ms)
    show("  peak memory", peak_megabytes(), "MB", most=most_mb)
    return times[1000]


def _ten_times(scorer: Scorer, book: Sequence[Section]) -> None:
    words = "\n\n".join(section.document.text for section in book).split(" ")
    lessons = [_document(" ".join(words[:count])) for count in (1000, 10_000)]
    summaries = [" ".join(" ".join(section.summary for section in book).split()[:count]) for count in (100, 1000)]
    works = {
        "Reading a 1,000-word lesson, with its key phrases and ideas": [
            partial(scorer.prepare, lesson) for lesson in lessons
        ],
        "Scoring 100 words on 10,000": [
            partial(_first_try, scorer, scorer.prepare(lessons[1]), text) for text in summaries
        ],
    }
    for name, sizes in works.items():
        usual, large = (seconds(work, repeats=3) for work in sizes)
        show(name, 1000 * usual, "ms")
        show(f"  ten times the words: {1000 * large:.0f} ms", large / usual, "times", most=15)


def _document(text: str) -> Document:
    return Document("lesson", tuple(map(Block, text.split("\n\n"))))


def _pairs(book: Sequence[Section], tokens: int) -> Iterator[tuple[str, str]]:
    """The first 100 words of an author's summary, and the first tokens of its section."""
    tokenizer = load_tokenizer(DEFAULT_PACK / TOKENIZER)
    for section in book:
        words, offsets = section.summary.split(), tokenizer.encode(section.document.text).offsets
        if len(words) >= 100 and len(offsets) > tokens + 1:
            yield " ".join(words[:100]), section.document.text[: offsets[tokens][1]]


def _time(scorer: Scorer, summary: str, text: str, *, is_lessons_first: bool = False) -> float:
    return _first_seconds(scorer, scorer.prepare(_document(text)), summary, is_lessons_first=is_lessons_first)


def _first_seconds(scorer: Scorer, lesson: Lesson, summary: str, *, is_lessons_first: bool = False) -> float:
    """The judge knows nothing of the summary. As in a class, it has read the lesson and its ideas for others."""
    if not scorer.judge:
        return seconds(partial(scorer.score, lesson, summary), repeats=3)
    asked = _pairs_weighed(scorer, lesson, summary)
    sentences = {one.text for one in lesson.evidence.sentences} & {one for pair in asked for one in pair.sentences}
    scorer.judge.forget()
    if not is_lessons_first:
        scorer.judge.sentences.screen(Pair("", [sentence]) for sentence in sentences)
        scorer.judge.ideas.weigh(Pair(one.idea, []) for one in lesson.ideas)
    return seconds(partial(scorer.score, lesson, summary))


def _first_try(scorer: Scorer, lesson: Lesson, summary: str) -> None:
    scorer.judge.forget()
    scorer.score(lesson, summary)


def _pairs_weighed(scorer: Scorer, lesson: Lesson, summary: str) -> list[Pair]:
    """Each once, though the screen and the comparer may both have had it."""
    with patch.object(JudgeTokenizer, "lay_out", autospec=True, side_effect=JudgeTokenizer.lay_out) as lay_out:
        scorer.score(lesson, summary)
    return list({repr(pair): pair for (_, pair), _ in lay_out.call_args_list}.values())


def _revision_share(scorer: Scorer, summary: str, text: str) -> float:
    lesson = scorer.prepare(_document(text))
    first = _first_seconds(scorer, lesson, summary)
    return seconds(partial(scorer.score, lesson, f"In short, {summary}")) / first
