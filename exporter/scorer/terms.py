"""Teaches the tagger where a term is introduced: at the first use of each entry of a section's glossary."""

from collections.abc import Iterable, Iterator

import numpy as np
import torch

from appliance.inference.encoder import Encoder
from appliance.inference.session import Array
from appliance.summary.lesson import read_sentences
from appliance.text.lemmas import find_words
from exporter.data.corpus import Section
from exporter.scorer.fitting import fit_head
from exporter.scorer.networks import Head

TERM_WEIGHT = 5.0  # few words introduce one


def fit_termness(head: Head, sections: Iterable[Section], encoder: Encoder, steps: int) -> None:
    states, labels = zip(*(found for section in sections for found in _label(section, encoder)), strict=True)
    rows, targets = (torch.from_numpy(np.concatenate(parts)).float() for parts in (states, labels))
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=torch.tensor(TERM_WEIGHT))
    fit_head(head, rows, targets[:, None], loss, steps, decay=3e-3)


def _label(section: Section, encoder: Encoder) -> Iterator[tuple[Array, Array]]:
    """For each sentence: the states of its words, stop words aside, and which of them introduce a term."""
    awaited = [[word.lemma for word in find_words(entry.partition(" (")[0])] for entry in section.glossary]
    for sentence in read_sentences(section.document, encoder):
        if not sentence.paragraph:
            continue
        words = find_words(sentence.text)
        lemmas, introduces = [word.lemma for word in words], np.zeros(len(words))
        for at in range(len(words)):
            for term in [term for term in awaited if lemmas[at : at + len(term)] == term]:
                introduces[at : at + len(term)] = 1
                awaited.remove(term)
        kept = [not word.is_stop for word in words]
        yield sentence.encoded.states_at([word.start for word in words])[kept], introduces[kept]
