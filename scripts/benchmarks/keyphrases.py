"""Key phrases against people's, beside YAKE and KeyBERT. Phrases are compared by Porter stems."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import mean

import snowballstemmer

from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from appliance.text.words import WORD
from exporter.data.corpus import read_textbook
from scripts.benchmarks.keyphrase_peers import Extract, peers
from scripts.benchmarks.measuring import show

Labelled = Sequence[tuple[Document, Sequence[str]]]
Measure = Callable[[Extract, Labelled], float]
SAMPLED = 5  # the peers are slow, so the comparison is on every fifth text
_stem = cache(snowballstemmer.stemmer("porter").stemWord)


def main(data: Path) -> None:
    rows = map(json.loads, (data / "keyphrases" / "inspec-validation.jsonl").read_bytes().splitlines())
    abstracts = [(Document(row["id"], (Block(row["text"]),)), row["phrases"]) for row in rows]
    sections = [(section.document, section.glossary) for section in read_textbook(data, "macroeconomics")]
    scorer, others = Scorer(scores_only=True), peers()

    @cache
    def ours(document: Document, top: int) -> list[str]:
        return [key.phrase for key in scorer.prepare(document, top).key_phrases]

    tests: list[tuple[str, Labelled, Measure, float]]
    tests = [("Inspec: F1@5", abstracts, _f1_at_5, 0.32), ("Macroeconomics: recall@10", sections, _recall_at_10, 0.5)]
    for title, labelled, measure, target in tests:
        show(title, measure(ours, labelled), least=target)
        sample = labelled[::SAMPLED]
        show(f"  on {len(sample)} of the texts", measure(ours, sample))
        for name, ways in others.items():
            best, settings = max((measure(extract, sample), settings) for settings, extract in ways.items())
            show(f"  {name}, {settings}", best)


@cache
def _stemmed(text: str) -> str:
    return "".join(f"<{_stem(word.lower())}>" for word in WORD.findall(text))


def _f1_at_5(extract: Extract, labelled: Labelled) -> float:
    return mean(2 * found / (5 + present) for found, present in _hits(extract, labelled, 5))


def _recall_at_10(extract: Extract, labelled: Labelled) -> float:
    return mean(found / present for found, present in _hits(extract, labelled, 10))


def _hits(extract: Extract, labelled: Labelled, top: int) -> Iterator[tuple[int, int]]:
    """For each text that has any of its labels: how many the top phrases have, and how many it has."""
    for document, labels in labelled:
        if present := {label for label in map(_stemmed, labels) if label in _stemmed(document.text)}:
            yield len(present.intersection(map(_stemmed, extract(document, top)))), len(present)
