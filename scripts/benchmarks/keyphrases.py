"""Key phrases against people's, beside YAKE and KeyBERT. Phrases are compared by Porter stems."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import mean

import snowballstemmer

from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from appliance.text.words import WORD
from exporter.data.corpus import read_textbook
from scripts.benchmarks.measuring import show

Extract = Callable[[Document, int], Iterable[str]]
Labelled = Sequence[tuple[Document, Sequence[str]]]
_stem = cache(snowballstemmer.stemmer("porter").stemWord)


def main(data: Path) -> None:
    rows = map(json.loads, (data / "keyphrases" / "inspec-validation.jsonl").read_bytes().splitlines())
    abstracts = [(Document(row["id"], (Block(row["text"]),)), row["phrases"]) for row in rows]
    sections = [(section.document, section.glossary) for section in read_textbook(data, "macroeconomics")]
    for name, extract in _extractors():
        targets = (0.32, 0.5) if name == "Précis" else (None, None)
        step = 5 if "fifth" in name else 1
        counts, taken = _hits(extract, abstracts[::step], 5)
        show(f"{name}, Inspec: F1@5", mean(2 * found / (5 + present) for found, present in counts), least=targets[0])
        show("  an abstract takes", 1000 * taken, "ms")
        counts, taken = _hits(extract, sections[::step], 10)
        recall = mean(found / present for found, present in counts)
        show(f"{name}, Macroeconomics: recall@10 of glossary terms", recall, least=targets[1])
        show("  a section takes", 1000 * taken, "ms")


def stemmed(text: str) -> str:
    return "".join(f"<{_stem(word.lower())}>" for word in WORD.findall(text))


def _extractors() -> Iterator[tuple[str, Extract]]:
    scorer = Scorer(scores_only=True)
    yield "Précis", lambda document, top: [key.phrase for key in scorer.prepare(document, top).key_phrases]

    import yake
    from keybert import KeyBERT

    yield "YAKE", lambda document, top: dict(yake.KeywordExtractor(top=top).extract_keywords(document.text))
    keybert = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    yield (
        "KeyBERT, on every fifth text",  # it is slow
        lambda document, top: dict(keybert.extract_keywords(document.text, keyphrase_ngram_range=(1, 2), top_n=top)),
    )


def _hits(extract: Extract, labelled: Labelled, top: int) -> tuple[list[tuple[int, int]], float]:
    """For each text that has any of its labels: how many the top phrases have, and how many it has. Then the time."""
    start = time.perf_counter()
    chosen = [extract(document, top) for document, _ in labelled]
    taken = (time.perf_counter() - start) / len(labelled)
    counts = []
    for (document, labels), phrases in zip(labelled, chosen, strict=True):
        text = stemmed(document.text)
        if present := {label for label in map(stemmed, labels) if label in text}:
            counts.append((len(present.intersection(map(stemmed, phrases))), len(present)))
    return counts, taken
