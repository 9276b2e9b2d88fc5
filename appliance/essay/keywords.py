"""Key words as the student meets them: where they stand, what they link to, and the phrases they form."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import networkx as nx

from appliance.essay.result import Link, Phrase, Span, Term
from appliance.text.lemmas import Word

_NEIGHBOURS, _MOST_NEARBY, _MOST_LINKS = 6, 120, 1500
_MOST_PHRASES, _LONGEST_PHRASE = 20, 5


def occurrences(words: Iterable[Iterable[Word]]) -> dict[str, list[Word]]:
    found = defaultdict(list)
    for word in chain(*words):
        found[word.lemma].append(word)
    return found


def to_term(text: str, uses: Sequence[Word], centrality: float, significant: bool | None = None) -> Term:
    spans = tuple((word.start, word.end) for word in uses)
    return Term(uses[0].lemma, usual_spelling(text, spans), centrality, spans, significant)


def usual_spelling(text: str, spans: Iterable[Span]) -> str:
    """The commonest form, with a capital only if it always has one."""
    typed = [text[start:end].removesuffix("'s").removesuffix("’s") for start, end in spans]
    usual = Counter(map(str.lower, typed)).most_common(1)[0][0]
    return usual if any(map(str.islower, typed)) else next(form for form in typed if form.lower() == usual)


def nearby(graph: nx.Graph, keys: Sequence[str], scores: Mapping[str, float]) -> list[str]:
    """The closest neighbours of the key lemmas that are not key themselves."""

    def closest(key: str) -> list[str]:
        closeness = {other: (edge["weight"], scores[other]) for other, edge in graph[key].items()}
        return heapq.nlargest(_NEIGHBOURS, closeness, key=closeness.__getitem__)

    return [lemma for lemma in dict.fromkeys(chain(*map(closest, keys))) if lemma not in keys][:_MOST_NEARBY]


def links_among(graph: nx.Graph, lemmas: Sequence[str]) -> tuple[Link, ...]:
    order = {lemma: position for position, lemma in enumerate(lemmas)}
    links = (
        Link(lemma, other, edge["weight"])
        for lemma in lemmas
        for other, edge in graph[lemma].items()
        if order.get(other, -1) > order[lemma]
    )
    return tuple(sorted(links, key=lambda link: -link.count)[:_MOST_LINKS])


def key_phrases(text: str, words: Iterable[Sequence[Word]], keys: Mapping[str, float]) -> tuple[Phrase, ...]:
    """Runs of two or more key words, the most used first."""
    found = defaultdict(list)
    for run in runs(text, (word for word in chain(*words) if word.lemma in keys)):
        lemmas = tuple(word.lemma for word in run)
        if len(set(lemmas)) > 1 and len(run) <= _LONGEST_PHRASE:
            found[lemmas].append((run[0].start, run[-1].end))
    best = heapq.nlargest(_MOST_PHRASES, found, key=lambda run: (len(found[run]), sum(keys[lemma] for lemma in run)))
    return tuple(Phrase(usual_spelling(text, found[lemmas]), tuple(found[lemmas])) for lemmas in best)


def runs(text: str, words: Iterable[Word]) -> Iterator[list[Word]]:
    """Group the words that have only a space or a hyphen between them."""
    run: list[Word] = []
    for word in words:
        if run and text[run[-1].end : word.start] not in (" ", "-"):
            yield run
            run = []
        run.append(word)
    yield run
