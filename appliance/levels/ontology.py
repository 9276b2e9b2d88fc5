"""An OBO ontology: its terms, the links between them, and the term that a word stands for."""

import io
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from appliance.readers.files import UnreadableError, decode, load, parsing, reading, too_large
from appliance.text.lemmas import find_words

LEAST_COSINE = 0.7
MAX_TERMS = 60_000
MAX_STEPS = 3  # further off, terms are related only by being things
IS_A = "is a"


class Link(NamedTuple):
    relation: str
    term: str  # the id at its other end
    outgoing: bool


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    definition: str
    synonyms: list[str]
    links: list[Link] = field(default_factory=list)


class Ontology:
    def __init__(self, terms: dict[str, Term], pause: Callable[[], object] = lambda: None) -> None:
        self.terms = terms
        labels = []
        for term in terms.values():
            pause()
            labels += [(term, label, _lemmas(label)) for label in (term.name, *term.synonyms)]
        uses = Counter(lemma for *_, lemmas in labels for lemma in lemmas)
        weights = {lemma: 1 + math.log((1 + len(labels)) / (1 + count)) for lemma, count in uses.items()}
        # The TF-IDF cosine of one word with a label. A name beats a synonym, and then the shorter label wins.
        matches = sorted(
            (cosine, label == term.name, -len(label), term.id, word)
            for term, label, lemmas in labels
            for lemma, form in lemmas.items()
            if (cosine := weights[lemma] / math.hypot(*(weights[each] for each in lemmas))) >= LEAST_COSINE
            for word in (lemma, form)  # a label's `weed` may be taken for a form of `wee`
        )
        self.mapped = {lemma: terms[term_id] for *_, term_id, lemma in matches if lemma.isalpha() and len(lemma) > 2}

    def relatives(self, term: Term) -> Iterator[Term]:
        """The term, then the others by distance. At each step broader kinds come first, then narrower, then others."""
        seen, ring = {term.id}, [term]
        for _ in range(MAX_STEPS + 1):
            yield from ring
            found = dict.fromkeys(link.term for near in ring for link in near.links if link.term not in seen)
            seen.update(found)
            ring = [self.terms[term_id] for term_id in found]

    def terms_in(self, text: str) -> list[str]:
        """Their ids, once each."""
        lemmas = (word.lemma for word in find_words(text) if not word.is_stop)
        return list(dict.fromkeys(self.mapped[lemma].id for lemma in lemmas if lemma in self.mapped))

    def search(self, part: str) -> list[Term]:
        """The terms with that in their name or a synonym. The nearest names come first."""
        part = part.casefold()
        found = (term for term in self.terms.values() if part in " ".join([term.name, *term.synonyms]).casefold())
        return sorted(found, key=lambda term: (not term.name.casefold().startswith(part), term.name.casefold()))


def read_ontology(path: Path) -> Ontology:
    return parse_ontology(ontology_bytes(path), path)


def ontology_bytes(path: Path) -> bytes:
    with reading(path):
        return load(path, (".obo",), "file of terms")


def parse_ontology(data: bytes, name: object, pause: Callable[[], object] = lambda: None) -> Ontology:
    """`pause` is called often, as a large ontology takes seconds."""
    import obonet  # with networkx, which a question with no ontology does without

    with reading(name), parsing(".obo"):
        text = decode(data)
        if text.count("[Term]") > MAX_TERMS:
            raise UnreadableError(too_large(f"{MAX_TERMS:,} terms"))
        graph = obonet.read_obo(_Lines(text, pause))
        terms = {
            term_id: Term(term_id, tags["name"], _quoted(tags.get("def", "")), _synonyms(tags.get("synonym", ())))
            for term_id, tags in graph.nodes(data=True)
            if tags.get("name")
        }
        if not terms:
            raise UnreadableError("has no [Term] with an id and a name. Choose an ontology in OBO format.")
    relations = {kind["id"]: kind["name"] for kind in graph.graph["typedefs"] if "name" in kind}
    for child, parent, key in graph.edges(keys=True):
        if child in terms and parent in terms:
            relation = relations.get(key, key).replace("_", " ")
            terms[child].links.append(Link(relation, parent, True))
            terms[parent].links.append(Link(relation, child, False))
    for term in terms.values():
        term.links.sort(key=lambda link: (link.relation != IS_A, not link.outgoing, terms[link.term].name))
    return Ontology(terms, pause)


class _Lines(io.StringIO):
    def __init__(self, text: str, pause: Callable[[], object]) -> None:
        # The parser needs a header, and a blank line before each stanza. Files that people edit may lack both.
        lines = (f"\n{line}" if line.startswith("[") else line for line in map(str.strip, text.splitlines()) if line)
        super().__init__("\n".join(("ontology: imported", *lines)))
        self._pause = pause

    def __next__(self) -> str:  # type: ignore[override]
        self._pause()
        return super().__next__()


def _lemmas(label: str) -> dict[str, str]:
    return {word.lemma: word.form for word in find_words(label) if not word.is_stop}


def _quoted(value: str) -> str:
    return value.replace('\\"', "'").partition('"')[2].partition('"')[0].replace("\\n", " ").replace("\\", "")


def _synonyms(values: Iterable[str]) -> list[str]:
    return [synonym for synonym in map(_quoted, values) if synonym]
