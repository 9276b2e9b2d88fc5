"""Speed and memory of scoring a summary, side by side with the published pipeline and with its strongest version."""

import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from appliance.inference.encoder import load_tokenizer
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import DEFAULT_PACK
from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from appliance.text.passage import Passage
from exporter.data.corpus import Section, read_textbook
from scripts.benchmarks.measuring import peak_megabytes, seconds, show

# Targets against the published pipeline and the INT8 Longformer. With the summary, the last fills 4,096 tokens.
LESSON_TOKENS = {500: (None, None), 1000: (250, 30), 3900: (1000, None)}
PAIRS, PEERS_PAIRS = 20, 3


def main(data: Path) -> None:
    show("Pack", sum(path.stat().st_size for path in DEFAULT_PACK.iterdir()) / 1e6, "MB", most=50)
    book, scorer = read_textbook(data, "macroeconomics"), Scorer()
    pairs = {tokens: list(_pairs(book, tokens))[:PAIRS] for tokens in LESSON_TOKENS}
    ours = {tokens: statistics.mean(_time(scorer, *pair) for pair in some) for tokens, some in pairs.items()}
    memory = peak_megabytes()
    show("Scoring, peak memory", memory, "MB", most=300)

    _ten_times(scorer, book)

    from scripts.benchmarks import peers

    def against(name: str, score: peers.Score, column: int) -> None:
        for tokens, targets in LESSON_TOKENS.items():
            theirs = statistics.mean(seconds(partial(score, *pair)) for pair in pairs[tokens][:PEERS_PAIRS])
            show(f"{name}, {tokens}-token lesson", 1000 * theirs, "ms")
            show("  Précis is faster by", theirs / ours[tokens], "times", least=targets[column])

    for tokens, taken in ours.items():
        show(f"Précis, 100 words on a {tokens}-token lesson", 1000 * taken, "ms")
    read = (scorer.pack.encoder.encode(Passage.of(summary).sentence_texts) for summary, _ in pairs[1000])
    tokens = statistics.mean(sum(len(one.starts) for one in each) for each in read)
    # In turns, as a virtual machine's speed drifts from one second to the next.
    turns = [(tokens * peers.least_seconds_a_token(), _time(scorer, *pair)) for pair in pairs[1000]]
    limit, beside = (statistics.mean(each) for each in zip(*turns, strict=True))
    show("The limit: the encoder's arithmetic at this machine's INT8 rate", 1000 * limit, "ms")
    show(f"  Précis, timed beside it at {1000 * beside:.1f} ms, is slower by", beside / limit, "times", most=3)
    against("Two Longformer-base models in PyTorch", peers.published_pipeline(), 0)
    show("  their peak memory over Précis's", peak_megabytes() / memory, "times", least=10)
    against("One Longformer-base as ONNX INT8", peers.int8_longformer(), 1)


def _ten_times(scorer: Scorer, book: Sequence[Section]) -> None:
    words = "\n\n".join(section.document.text for section in book).split(" ")
    lessons = [_document(" ".join(words[:count])) for count in (1000, 10_000)]
    summaries = [" ".join(" ".join(section.summary for section in book).split()[:count]) for count in (100, 1000)]
    works = {
        "Reading a 1,000-word lesson, with its key phrases": [partial(scorer.prepare, lesson) for lesson in lessons],
        "Scoring 100 words on 10,000": [partial(scorer.score, scorer.prepare(lessons[1]), text) for text in summaries],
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


def _time(scorer: Scorer, summary: str, text: str) -> float:
    lesson = scorer.prepare(_document(text))
    return seconds(partial(scorer.score, lesson, summary), repeats=9)
