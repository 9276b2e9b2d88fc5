"""Key phrases against people's, on data that the ranking was not fitted to. Phrases are compared by Porter stems."""

import json
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

import snowballstemmer

from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from appliance.text.words import WORD
from exporter.corpus import read_textbook
from scripts.benchmarks.measuring import show

_STEMMER = snowballstemmer.stemmer("porter")


def stemmed(text: str) -> str:
    return "".join(f"<{_STEMMER.stemWord(word.lower())}>" for word in WORD.findall(text))


def hits(scorer: Scorer, document: Document, top: int, theirs: Iterable[str]) -> tuple[int, int]:
    """How many of their phrases the top ones have, and how many of their phrases the text has at all."""
    text = stemmed(document.text)
    present = {phrase for phrase in map(stemmed, theirs) if phrase in text}
    return len(present & {stemmed(key.phrase) for key in scorer.prepare(document, top).key_phrases}), len(present)


def main(data: Path) -> None:
    scorer = Scorer()
    abstracts = map(json.loads, (data / "keyphrases" / "inspec-validation.jsonl").read_bytes().splitlines())
    counts = [hits(scorer, Document(row["id"], (Block(row["text"]),)), 5, row["phrases"]) for row in abstracts]
    show("Inspec: F1@5", mean(2 * found / (5 + present) for found, present in counts if present), least=0.32)
    recalls = []
    for book in ("macroeconomics", "biology"):
        counts = [hits(scorer, part.document, 10, part.glossary) for part in read_textbook(data, book)]
        recalls.append(mean(found / present for found, present in counts if present))
        show(f"Recall@10 of glossary terms: {book}", recalls[-1])
    show("  mean of the two, though the ranking was chosen on biology", mean(recalls), least=0.5)
