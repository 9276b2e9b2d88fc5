"""Whether summaries are judged by what they say, on lessons and rows that nothing was trained or chosen on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from appliance.readers.documents.reading import parse_markdown
from appliance.summary.assessment import Assessment, Status
from appliance.summary.ideas.checking import check_claims, find_claims, look_closer
from appliance.summary.lesson import Lesson, embed_lesson
from appliance.summary.scorer import Scorer
from appliance.summary.scoring.comparison import compare
from appliance.text.passage import Passage
from appliance.text.words import count_words
from exporter.data.corpus import read_corpus
from exporter.data.labelled import LabelledLesson, WrittenSentence, read_records
from exporter.judge.examples import GOOD_CONTENT
from exporter.judge.settings import read_judge_settings
from scripts.benchmarks.measuring import show

LESSONS = Path(__file__).with_name("lessons")
DRAWS, ROWS_A_SOURCE = 3, 100
TARGETS = {
    "Good summaries: pass": {"least": 92},
    "Weak but true summaries: pass": {},
    "False throughout: pass": {"most": 8},
    "Trivia only: pass": {"most": 8},
    "Key words only: pass": {"most": 8},
    "A good summary has a higher percentage than trivia": {},
    "A teacher's ideas rightly called said or not, in true summaries": {"least": 92},
    "  in trivia and key words": {},
    "  in false summaries": {},
    "A teacher's ideas whose paragraph the box's own have": {},
    "One planted error: its sentence is pointed out": {"least": 50},
    "Three planted errors: pass": {"most": 30},
    "True summaries with a sentence queried": {"most": 10},
}


class Pair(msgspec.Struct):
    true: str
    false: str


class Article(msgspec.Struct):
    text: str
    pairs: list[Pair]


def main(data: Path) -> None:
    scorer, chance, found = Scorer(), random.Random(0), defaultdict(list)
    for path in sorted(LESSONS.glob("*.json")):
        for name, value in _trials(scorer, msgspec.json.decode(path.read_bytes(), type=LabelledLesson), chance):
            found[name].append(value)
    for name, target in TARGETS.items():
        show(f"{name} ({len(found[name])})", 100 * np.mean(found[name]), "%", **target)
    _real_students(scorer, data)
    _news(scorer, data)


def _trials(scorer: Scorer, written: LabelledLesson, chance: random.Random) -> Iterator[tuple[str, bool]]:
    """In the order of TARGETS."""
    good, weak, false, trivia, names, beats, said, unsaid, wrong, placed, one, three, queried = TARGETS
    lesson = scorer.prepare(written.document)
    strong, spoilable = written.strong, [sentence for sentence in written.strong if sentence.false]
    texts = {good: _text(strong), weak: _text(written.weak), false: _text(strong, spoilable)}
    texts |= {trivia: written.details, names: written.names}
    results = {name: scorer.score(lesson, text) for name, text in texts.items()}
    yield from ((name, _passes(result)) for name, result in results.items())
    yield beats, (results[good].percent or 0) > (results[trivia].percent or 0)
    yield from ((queried, bool(results[name].disagreements)) for name in (good, weak))
    yield from ((placed, any(own.paragraph in idea.paragraphs for own in lesson.ideas)) for idea in written.ideas)

    teachers = scorer.with_ideas(lesson, [idea.text for idea in written.ideas])
    cases = (
        (said, good, strong),
        (said, weak, written.weak),
        (unsaid, trivia, []),
        (unsaid, names, []),
        (wrong, false, []),
    )
    for measure, name, sentences in cases:
        there = {index for sentence in sentences for index in sentence.ideas}
        for index, idea in enumerate(scorer.score(teachers, texts[name]).ideas):
            yield measure, idea.said == (index in there)

    for sentence in chance.sample(spoilable, DRAWS):
        text = _text(strong, [sentence])
        start = text.index(sentence.false)
        pointed = scorer.score(lesson, text).disagreements
        yield one, any(start <= place.start < start + len(sentence.false) for place in pointed)
        yield three, _passes(scorer.score(lesson, _text(strong, chance.sample(spoilable, 3))))


def _real_students(scorer: Scorer, data: Path) -> None:
    corpus, results = read_corpus(data), {}
    for source, document in corpus.sources.items():
        rows = (row for row in corpus.summaries if row.source == source and not row.is_development)
        good = [row.text for row in rows if row.marks[0] > GOOD_CONTENT and 50 <= count_words(row.text) <= 200]
        lesson = scorer.prepare(document)
        results[document.name] = [scorer.score(lesson, text) for text in random.Random(0).sample(good, ROWS_A_SOURCE)]
    every, unseen = [one for some in results.values() for one in some], read_judge_settings(None).unseen_source
    for name, some in (("Real students' good summaries", every), ("  of the source left out", results[unseen])):
        show(f"{name}: queried ({len(some)})", 100 * np.mean([bool(one.disagreements) for one in some]), "%", most=8)
        show(f"{name}: pass", 100 * np.mean([_passes(one) for one in some]), "%", least=90)


def _news(scorer: Scorer, data: Path) -> None:
    """Errors planted by people, by the doubt of a summary's most doubtful sentence."""
    true, false = [], []
    for article in read_records(data / "errors" / "news.jsonl", Article):
        lesson = embed_lesson(parse_markdown(article.text, "article"), scorer.pack.encoder)
        doubts = {text: _doubt(scorer, lesson, text) for text in {t for p in article.pairs for t in (p.true, p.false)}}
        true += [doubts[pair.true] for pair in article.pairs]
        false += [doubts[pair.false] for pair in article.pairs]
    show(f"Errors planted in news: area under the curve ({len(true)})", np.mean(np.array(false)[:, None] > true))


def _doubt(scorer: Scorer, lesson: Lesson, text: str) -> float:
    encoder, judge = scorer.pack.encoder, scorer.judge.sentences
    claims = check_claims(list(find_claims(compare(lesson, Passage.of(text), encoder), encoder)), lesson, judge)
    return max(claim.finding.doubt for claim in look_closer(list(claims), lesson, judge))


def _text(sentences: Iterable[WrittenSentence], spoiled: Sequence[WrittenSentence] = ()) -> str:
    return " ".join(sentence.false if sentence in spoiled else sentence.text for sentence in sentences)


def _passes(result: Assessment) -> bool:
    return result.status is Status.PASSED
