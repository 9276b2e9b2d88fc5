"""A lesson's key phrases: its noun phrases, ranked by the word graph, by meaning and by how the lesson treats them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import log1p

import numpy as np

from appliance.inference.encoder import MOST_RARITY, EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.keyphrases.candidates import Mention
from appliance.text.lemmas import is_english
from appliance.text.pagerank import pagerank

SHORTLIST = 80  # only so many go through the encoder, however long the lesson
# Chosen on the training books, between finding their glossaries' terms and finding what their summaries mention.
WEIGHTS = {
    "whole": 2.1,
    "pagerank": 0.1,
    "defined": 2.8,
    "termness": 0.7,
    "glossed": 0.7,
    "ends_clause": 0.45,
    "in_heading": 1.25,
    "term": 0.85,
    "said_in_passing": -0.85,
    "named_in_passing": -1.5,
    "wordy": -0.2,
    "scattered": -0.6,
    "centre": 3.0,
    "nearest_sentence": 1.5,
    "rarity": 0.7,
}

Candidate = list[Mention]  # every mention of one phrase, in the lesson's order


def rank_candidates(mentions: Sequence[Mention], sentences: Array, encoder: Encoder, top: int) -> list[Candidate]:
    """The best first, given the vectors of the lesson's sentences. Ties keep the lesson's order, so results repeat."""
    ranks = _lemma_ranks([mention.lemmas for mention in mentions if mention.is_whole])
    paragraphs = max((mention.paragraph for mention in mentions), default=1)
    scored = [(_score_use(candidate, ranks, paragraphs), candidate) for candidate in _gather(mentions)]
    centre = unit(sentences.mean(axis=0))
    shortlist = sorted(scored, key=lambda pair: -pair[0])[: max(SHORTLIST, 2 * top)]
    phrases = encoder.encode([candidate[0].text for _, candidate in shortlist])
    finals = [
        score + _score_meaning(candidate, phrase, sentences, centre)
        for (score, candidate), phrase in zip(shortlist, phrases, strict=True)
    ]
    chosen: list[Candidate] = []
    for index in np.argsort(np.negative(finals), kind="stable"):
        candidate = shortlist[index][1]
        if len(chosen) < top and not any(_same_idea(candidate, other) for other in chosen):
            chosen.append(candidate)
    return chosen


def spelling(candidate: Candidate) -> str:
    """As the lesson most often writes it, preferring places where a capital would be the phrase's own."""
    inside = [mention.text for mention in candidate if mention.paragraph and not mention.opens_sentence]
    if inside:
        return Counter(inside).most_common(1)[0][0]
    text = next(mention.text for mention in candidate if mention.paragraph)
    return text.lower() if text[1:].islower() and is_english(text.split()[0].lower()) else text


def _gather(mentions: Iterable[Mention]) -> list[Candidate]:
    grouped = defaultdict(list)
    for mention in mentions:
        grouped[mention.lemmas].append(mention)
    return [group for group in grouped.values() if any(mention.paragraph for mention in group)]


def _score_use(candidate: Candidate, ranks: dict[str, float], paragraphs: int) -> float:
    lemmas = candidate[0].lemmas
    in_text = [mention for mention in candidate if mention.paragraph]
    whole = [mention for mention in in_text if mention.is_whole]
    first = (whole or in_text)[0]
    return _weigh(
        whole=log1p(len(whole)),
        pagerank=log1p(sum(ranks.get(lemma, 0) for lemma in lemmas) / len(lemmas)),
        defined=any(mention.is_defined for mention in candidate),
        in_heading=any(mention.is_whole and not mention.paragraph for mention in candidate),
        termness=max(mention.termness for mention in whole or in_text),
        glossed=first.is_glossed,
        ends_clause=first.ends_clause,
        term=len(lemmas) > 1 and len(candidate) > 1,
        said_in_passing=len(lemmas) > 1 and len(candidate) == 1,
        named_in_passing=len(candidate) <= 2 and all(map(_is_name, in_text)),
        scattered=(in_text[-1].paragraph - in_text[0].paragraph) / paragraphs,
        wordy=len(lemmas) > 2,
    )


def _is_name(mention: Mention) -> bool:
    return mention.text.istitle() and not mention.opens_sentence and not mention.is_defined


def _score_meaning(candidate: Candidate, phrase: EncodedSentence, sentences: Array, centre: Array) -> float:
    rarity = min(phrase.rarities.sum() / len(candidate[0].lemmas), MOST_RARITY)
    nearest = np.einsum("sd,d->s", sentences, phrase.vector).max()
    return _weigh(centre=float(phrase.vector @ centre), nearest_sentence=float(nearest), rarity=rarity)


def _weigh(**signs: float) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs.items())


def _lemma_ranks(phrases: Sequence[tuple[str, ...]]) -> dict[str, float]:
    """TextRank, scaled to a mean of one: lemmas are joined within a phrase, and to those of the next phrase."""
    lemmas = dict.fromkeys(lemma for phrase in phrases for lemma in phrase)
    pairs = Counter(pair for one, other in pairwise(phrases) for pair in combinations(one + other, 2))
    links = [link for (one, other), count in pairs.items() for link in ((one, other, count), (other, one, count))]
    return {lemma: rank * len(lemmas) for lemma, rank in pagerank(lemmas, links).items()}


def _same_idea(one: Candidate, other: Candidate) -> bool:
    """One phrase's words are all in the other, and the shorter hardly has a life of its own."""
    shorter, longer = sorted((one, other), key=lambda candidate: len(candidate[0].lemmas))
    return set(shorter[0].lemmas) <= set(longer[0].lemmas) and len(shorter) <= 2 * len(longer)
