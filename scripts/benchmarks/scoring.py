"""Speed and memory of scoring, side by side with the published pipeline: two Longformer-base models in PyTorch."""

import csv
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tokenizers import Tokenizer

from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import DEFAULT_PACK
from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from exporter.corpus import Section, read_textbook
from scripts.benchmarks.measuring import run_precis, seconds, show

LESSON_TOKENS = {500: None, 1000: 150, 3900: None}  # with the summary, the last fills the Longformer's 4,096
PAIRS = 3


def main(data: Path) -> None:
    book = read_textbook(data, "macroeconomics")
    show("Pack", sum(path.stat().st_size for path in DEFAULT_PACK.iterdir()) / 1e6, "MB", most=50)
    time_commands(book)
    tokenizer = Tokenizer.from_file(str(DEFAULT_PACK / TOKENIZER))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    scorer, published = Scorer(), published_pipeline(tokenizer)
    long_enough = [
        section
        for section in book
        if len(section.summary.split()) >= 100 and len(tokenizer.encode(section.document.text)) > max(LESSON_TOKENS)
    ]
    for tokens, target in LESSON_TOKENS.items():
        ours, theirs = [], []
        for section in long_enough[:PAIRS]:
            summary = " ".join(section.summary.split()[:100])
            text = section.document.text[: tokenizer.encode(section.document.text).offsets[tokens][1]]
            lesson = scorer.prepare(Document("lesson", tuple(map(Block, text.split("\n\n")))))
            ours.append(seconds(partial(scorer.score, lesson, summary), repeats=50))
            theirs.append(seconds(partial(published, text, summary)))
        mine, peer = statistics.mean(ours), statistics.mean(theirs)
        show(f"100 words on a {tokens}-token lesson: Précis", 1000 * mine, "ms")
        show("  two Longformer-base models", 1000 * peer, "ms")
        show("  faster by", peer / mine, "times", least=target)


def time_commands(book: list[Section]) -> None:
    show("precis --help", min(run_precis("--help")[0] for _ in range(3)), "s")
    with TemporaryDirectory() as folder:
        lesson, table = Path(folder, "lesson.txt"), Path(folder, "summaries.csv")
        words = "\n\n".join(section.document.text for section in book).split(" ")
        for lesson_words, rows in ((750, 1), (750, 100), (750, 1000), (7500, 1), (75_000, 1)):
            lesson.write_text(" ".join(words[:lesson_words]), encoding="utf-8")
            with table.open("w", newline="", encoding="utf-8") as file:
                summaries = ([" ".join(book[row % len(book)].summary.split()[:100])] for row in range(rows))
                csv.writer(file).writerows([["text"], *summaries])
            elapsed, megabytes = run_precis("score", lesson, table, "--json")
            show(f"precis score, cold: a {lesson_words}-word lesson, {rows} summaries", elapsed, "s")
            show("  peak memory", megabytes, "MB", most=300)


def published_pipeline(tokenizer: Tokenizer) -> Callable[[str, str], None]:
    """With random weights, which take as long as trained ones."""
    import torch
    from transformers import AutoModelForSequenceClassification, LongformerConfig, logging

    logging.set_verbosity(logging.ERROR)
    config = LongformerConfig(vocab_size=50265, max_position_embeddings=4098, attention_window=512, num_labels=1)
    models = [AutoModelForSequenceClassification.from_config(config).eval() for _ in ("content", "wording")]

    def score(lesson: str, summary: str) -> None:
        pair = tokenizer.encode(summary, lesson)
        input_ids = torch.tensor([pair.ids[:4096]])
        on_summary = 1 - torch.tensor([pair.type_ids[:4096]])
        with torch.inference_mode():
            for model in models:
                model(input_ids, global_attention_mask=on_summary)

    score("A first run loads the weights.", "It is not timed.")
    return score
