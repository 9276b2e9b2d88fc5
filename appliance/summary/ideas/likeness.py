"""What the encoder alone can tell of whether a summary says an idea. `precis-export ideas` learns the weights."""

from collections.abc import Sequence

import numpy as np

from appliance.inference.encoder import EncodedSentence
from appliance.inference.session import Array
from appliance.summary.ideas.ranking import read_weights

_USUAL_RIVAL = 0.25  # a cosine, so that a lone idea has no great lead


def likeness_odds(ideas: Sequence[EncodedSentence], sentences: Sequence[EncodedSentence]) -> Array:
    """For each idea, the log odds that the sentences say it. It cannot see that one of them is false."""
    weights = read_weights()["said"]
    return np.asarray(sum(weights[name] * column for name, column in describe_likeness(ideas, sentences).items()))


def describe_likeness(ideas: Sequence[EncodedSentence], sentences: Sequence[EncodedSentence]) -> dict[str, Array]:
    """A column for each sign, with an entry for each idea."""
    cosines = np.einsum("sd,id->si", [one.vector for one in sentences], [one.vector for one in ideas])
    of_nearest = cosines[cosines.argmax(axis=0)]  # each idea's nearest sentence, against all the ideas
    rival = of_nearest.max(axis=1, where=~np.eye(len(ideas), dtype=bool), initial=_USUAL_RIVAL)
    tokens = np.concatenate([_directions(one) for one in sentences])
    matches = (np.einsum("id,sd->is", _directions(one), tokens).max(axis=1) for one in ideas)
    return {
        "constant": np.ones(len(ideas)),
        "nearness": of_nearest.diagonal(),
        "lead": of_nearest.diagonal() - rival,
        "coverage": np.array(
            [best @ one.rarities / max(one.rarities.sum(), 1) for one, best in zip(ideas, matches, strict=True)]
        ),
    }


def _directions(sentence: EncodedSentence) -> Array:
    return np.asarray(sentence.states / np.linalg.norm(sentence.states, axis=1, keepdims=True))
