"""Teaches the tagger word classes, with Brill's tagger giving the labels, so that the box needs no tagging library."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from textblob._text import find_tags
from textblob.en import lexicon

from appliance.inference.encoder import Encoder
from appliance.summary.keyphrases.candidates import WordClass
from appliance.summary.lesson import read_sentences
from appliance.text.document import Document
from appliance.text.lemmas import STOP_WORDS, find_words
from appliance.text.words import WORD
from exporter.scorer.fitting import fit_head
from exporter.scorer.networks import Head

_TOKEN = re.compile(rf"{WORD.pattern}|\S")
# By Penn Treebank tag: "traps" could be a verb after a singular noun, and "trap" after a plural one.
_VERB_COULD_FOLLOW = {"NNS": ("NN", "NNP", "CC", "WDT", "RB"), "NN": ("NNS", "NNPS", "CC", "WDT", "RB")}


def fit_classes(head: Head, documents: Iterable[Document], encoder: Encoder, steps: int) -> None:
    states = []
    classes: list[WordClass] = []
    for document in documents:
        for sentence in read_sentences(document, encoder):
            if labels := dict(_label(sentence.text)):
                states.append(sentence.encoded.states_at(list(labels)))
                classes += labels.values()
    rows = torch.from_numpy(np.concatenate(states)).float()
    fit_head(head, rows, torch.tensor(classes), torch.nn.functional.cross_entropy, steps, decay=3e-3)


def _label(sentence: str) -> Iterator[tuple[int, WordClass]]:
    """The words on which Brill's lexicon and its rules of context agree, by where they start."""
    tokens = list(_TOKEN.finditer(sentence))
    texts = [token[0] for token in tokens]
    usual = find_tags(texts, lexicon, language="en")
    here = find_tags(texts, lexicon, morphology=lexicon.morphology, context=lexicon.context, language="en")
    before = [".", *(tag for _, tag in here)]
    for token, (_, usual_tag), (_, tag), previous in zip(tokens, usual, here, before, strict=False):
        word = token[0].lower()
        # Brill's tagger takes "magma traps gas" for three nouns. Left unlabelled, the tagger mostly gets these right.
        doubtful = previous in _VERB_COULD_FOLLOW.get(tag, ()) and _may_be_verb(word)
        if word.isalpha() and word not in STOP_WORDS and _class_of(tag) is _class_of(usual_tag) and not doubtful:
            yield token.start(), _class_of(tag)


def _may_be_verb(word: str) -> bool:
    stems = (found.lemma for found in find_words(word))
    return any(f"{start}ing" in lexicon for stem in stems for start in (stem, stem.removesuffix("e"), stem + stem[-1]))


def _class_of(tag: str) -> WordClass:
    return WordClass.NOUN if tag.startswith("NN") else WordClass.MODIFIER if tag == "JJ" else WordClass.OTHER
