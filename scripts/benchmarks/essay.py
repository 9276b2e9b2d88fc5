"""The essay analysis against its targets: key lemmas, sentence roles and loose paragraphs."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median

import snowballstemmer  # type: ignore[import-untyped]

from appliance.essay.analysis import analyse_essay
from appliance.essay.graph import own_words
from appliance.essay.keywords import runs
from appliance.essay.result import Ranking, Role
from appliance.essay.roles import find_roles
from appliance.readers.documents.reading import parse_markdown, parse_typed
from appliance.text.document import Block, Document
from appliance.text.lemmas import find_words
from scripts.benchmarks.measuring import show

LABELLED = Path(__file__).parents[2] / "tests/essay/labelled"
_stem = snowballstemmer.stemmer("porter").stemWord


def read_papers(data: Path) -> tuple[list[Document], list[str]]:
    """With their abstracts."""
    papers = [json.loads(line) for line in (data / "papers/plos.jsonl").read_bytes().splitlines()]
    papers.sort(key=lambda paper: paper["id"])
    return [parse_markdown(paper["text"], paper["id"]) for paper in papers], [paper["abstract"] for paper in papers]


def main(data: Path) -> None:
    documents, abstracts = read_papers(data)
    # The default ranking was chosen on the papers at even places, so it is reported on the others.
    report_key_lemmas(documents[1::2], abstracts[1::2])
    for part in sorted(LABELLED.iterdir()):
        pairs = [pair for path in sorted(part.iterdir()) for pair in labelled_and_found(path)]
        right = sum(labelled is found for labelled, found in pairs)
        essays = f"{len(list(part.iterdir()))} model-labelled essays, {part.name}"
        show(f"Roles, {essays}: {right} of {len(pairs)}", 100 * right / len(pairs), "%", least=95)
    report_loose_paragraphs(data / "textbooks/macroeconomics.jsonl")


def report_key_lemmas(documents: Sequence[Document], abstracts: Sequence[str]) -> None:
    stems = [{_stem(form) for word in find_words(text) for form in (word.form, word.lemma)} for text in abstracts]

    def shares(choose: Callable[[Document], list[str]], top: int | None = 10) -> Iterator[float]:
        for document, found in zip(documents, stems, strict=True):
            yield mean([_stem(lemma) in found for lemma in choose(document)[:top]] or [0])

    def keys(ranking: Ranking, document: Document) -> list[str]:
        return [term.lemma for term in analyse_essay(document, ranking=ranking).key_lemmas]

    print(f"Top ten key lemmas in the abstract, mean of {len(documents)} held-out papers")
    show("  focus, the default", 100 * mean(shares(partial(keys, Ranking.FOCUS))), "%", least=85)
    for ranking in (Ranking.PAGERANK, Ranking.FREQUENCY, Ranking.BETWEENNESS):
        show(f"  {ranking.value}", 100 * mean(shares(partial(keys, ranking))), "%")
    show("  RAKE", 100 * mean(shares(rake)), "%")
    published = median(shares(partial(keys, Ranking.PUBLISHED), None))
    show("  the published rule: median, of all its lemmas (published: 57–59)", 100 * published, "%")


def rake(document: Document) -> list[str]:
    """Lemmas by RAKE's degree, which suits single words better than its degree over frequency."""
    text, degrees = document.text, Counter[str]()
    for sentence in own_words(text, find_roles(document)):
        for run in runs(text, sentence):
            degrees.update({word.lemma: len(run) for word in run})
    return [lemma for lemma, _ in degrees.most_common()]


def read_labelled(path: Path) -> tuple[str, list[tuple[Role, str]]]:
    """Each line is `[role] text`, and starts a paragraph unless it is `[+role] text`."""
    lines = re.findall(r"^\[(\+?)(\w+)\] (.*)$", path.read_text(encoding="utf-8"), re.MULTILINE)
    text = "".join((" " if joined else "\n\n") + line for joined, _, line in lines)
    return text.strip(), [(Role[role.upper()], line.lstrip("# ")) for _, role, line in lines]


def labelled_and_found(path: Path, document: Document | None = None) -> Iterator[tuple[Role, Role]]:
    source, labels = read_labelled(path)
    document = document or (parse_markdown if path.suffix == ".md" else parse_typed)(source, path.name)
    document = document.as_written
    text, ends, cursor = document.text, [], 0
    for role, line in labels:
        tail = re.sub(r"^(\d+\.|-) ", "", line)  # a list's marker is not kept
        cursor = text.index(tail, cursor) + len(tail)
        ends.append((cursor, role))
    for sentence in find_roles(document):
        yield next(role for end, role in ends if sentence.start < end), sentence.role


def report_loose_paragraphs(book: Path) -> None:
    """Five paragraphs of each section, as they stand and with a sixth from half the book away."""
    documents = (parse_markdown(json.loads(line)["text"], "section") for line in book.read_bytes().splitlines())
    sections = [[Block(text) for text in each.paragraphs if len(text.split()) > 40][:5] for each in documents]
    sections = [blocks for blocks in sections if len(blocks) == 5]

    def loose(blocks: list[Block]) -> tuple[int, ...]:
        return analyse_essay(Document("section", tuple(blocks))).loose_paragraphs

    strays = [sections[index - len(sections) // 2][0] for index in range(len(sections))]
    found = mean(4 in loose([*own[:3], stray, *own[3:]]) for own, stray in zip(sections, strays, strict=True))
    show(f"Planted paragraphs called loose, {len(sections)} sections", 100 * found, "%")
    show("The sections' own paragraphs called loose", 100 * mean(len(loose(own)) / 5 for own in sections), "%")
