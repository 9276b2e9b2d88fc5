"""Ontology substitution: a term that the encoder has no token for is read as three relatives that it knows."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from appliance.inference.manifest import TOKENIZER
from appliance.levels.ontology import Ontology
from appliance.text.lemmas import find_words

RELATIVES = 3


@dataclass(frozen=True)
class Substitutes:
    relatives: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by lemma

    @classmethod
    def find(cls, ontology: Ontology, vocabulary: Container[str]) -> "Substitutes":
        relatives = {}
        for lemma, term in ontology.mapped.items():
            if lemma not in vocabulary:
                names = (relative.name.lower() for relative in ontology.relatives(term))
                known = (name for name in names if all(word in vocabulary for word in name.split()))
                if nearest := list(dict.fromkeys(islice(known, RELATIVES))):
                    relatives[lemma] = nearest
        return cls(relatives)

    def versions(self, text: str) -> list[str]:
        """The sentences whose vectors are averaged: one for each relative, or the text if it has no such term."""
        found = [word for word in find_words(text) if word.lemma in self.relatives] if self.relatives else []
        versions = [text] * RELATIVES
        for word in reversed(found):
            names = self.relatives[word.lemma]
            versions = [old[: word.start] + names[n % len(names)] + old[word.end :] for n, old in enumerate(versions)]
        return list(dict.fromkeys(versions))


def vocabulary_of(pack: Path) -> frozenset[str]:
    return frozenset(json.loads((pack / TOKENIZER).read_bytes())["model"]["vocab"])
