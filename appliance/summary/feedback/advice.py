"""What a student reads about a scored summary: a strength, then the one or two most useful next steps."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from appliance.inference.pack import Prediction
from appliance.summary.assessment import Filter, KeyPhrase, MissingPhrase, Role, Rules, SentenceNote, Verdict
from appliance.summary.feedback.phrasebook import opening, say
from appliance.summary.scoring.comparison import Comparison
from appliance.summary.scoring.features import LINKING_WORDS, QUOTATION
from appliance.summary.scoring.relevance import TRUSTED
from appliance.text.copying import COPIED_RUN, repeated_share
from appliance.text.lemmas import find_words
from appliance.text.words import count_words

# The 20th and 80th percentiles of human marks within 50 to 200 words.
EXCELLENT_CONTENT = 1.14
WORDING_BANDS = (-0.5, 0.96)

COPIED_BANDS = (0.15, 0.5)  # shares of the words
LONG_COPY_WORDS = 10
LONG_SENTENCE_WORDS = 50
REPEATED_SHARE = 0.25
IDEAS_CONSIDERED = 3
ROOM_WORDS = 25  # enough for one more idea


@dataclass(frozen=True)
class Review:
    """All that is known of one summary."""

    comparison: Comparison
    prediction: Prediction  # with the relevance check applied to its scores
    rules: Rules
    word_count: int
    notes: Sequence[SentenceNote]
    touched: set[int]  # paragraphs
    copied: Sequence[tuple[int, int]]
    covered: Sequence[KeyPhrase]
    missing: Sequence[MissingPhrase]

    @property
    def has_room(self) -> bool:
        return self.rules.most_words - self.word_count >= ROOM_WORDS

    @property
    def copied_share(self) -> float:
        return float((self.comparison.copied_lengths >= COPIED_RUN).mean())


def write_feedback(review: Review) -> tuple[str, ...]:
    steps = tuple(islice(_next_steps(review), 2)) or (say("step.polish"),)
    return (_strength(review), *steps)


def give_verdicts(review: Review, failed: Sequence[Filter], *, scored: bool) -> tuple[Verdict, ...]:
    content, wording, on_topic, _ = review.prediction
    pass_mark = review.rules.pass_mark
    stars = {}
    if scored:
        stars["content"] = 1 + bisect_right((pass_mark, max(pass_mark, EXCELLENT_CONTENT)), content)
        stars["wording"] = 1 + bisect_right(WORDING_BANDS, wording)
    if Filter.LANGUAGE not in failed:
        stars["borrowing"] = 1 if Filter.BORROWED in failed else 3 - bisect_right(COPIED_BANDS, review.copied_share)
        stars["topic"] = 1 if Filter.OFF_TOPIC in failed else 2 + (on_topic >= TRUSTED)
    return tuple(Verdict(say(f"aspect.{name}"), say(f"{name}.{count}"), count) for name, count in stars.items())


def _strength(review: Review) -> str:
    prediction = review.prediction
    if min(prediction.on_topic, prediction.coherent) < TRUSTED:
        return say("strength.start")
    own_words = review.copied_share < COPIED_BANDS[0] and _longest_copy(review)[0] < LONG_COPY_WORDS
    match _worth_praising(review):
        case [first, second, *_]:
            return say("strength.ideas-and-wording" if own_words else "strength.ideas", first=first, second=second)
        case [first]:
            return say("strength.idea", first=first)
    return say("strength.wording" if own_words else "strength.topic")


def _worth_praising(review: Review) -> list[str]:
    """Covered phrases that say something new: repeating the lesson's title is no feat."""
    said = {word.lemma for title in review.comparison.lesson.document.headings[:1] for word in find_words(title)}
    phrases = []
    for key in review.covered:
        lemmas = {word.lemma for word in find_words(key.phrase)}
        if not lemmas <= said:
            phrases.append(key.phrase)
            said |= lemmas
    return phrases


def _next_steps(review: Review) -> Iterator[str]:
    """The most useful first: faults that undo the rest, then whatever stands between the student and a pass."""
    yield from _mend_sense(review)
    if review.prediction.content < review.rules.pass_mark:
        yield from _add_idea(review)
        yield from _reword(review)
        yield say("step.explain" if review.has_room else "step.main-point")
    else:
        yield from _reword(review)
        yield from _add_idea(review)
        yield from _smooth(review)


def _mend_sense(review: Review) -> Iterator[str]:
    summary = review.comparison.summary
    if repeated_share(summary.words) > REPEATED_SHARE:
        yield say("step.repeated")
    elif review.prediction.coherent < TRUSTED:
        yield say("step.incoherent")
    if strays := [summary.text[note.start : note.end] for note in review.notes if note.role is Role.STRAY]:
        yield say("step.stray", sentence=opening(max(strays, key=len)))
    elif review.prediction.on_topic < TRUSTED:
        yield say("step.drifting")


def _add_idea(review: Review) -> Iterator[str]:
    """One missed idea, if it can be from a paragraph that the summary has not put in other words."""
    retold = review.touched
    choices = sorted(review.missing[:IDEAS_CONSIDERED], key=lambda missed: missed.paragraph in retold)
    if review.prediction.content >= EXCELLENT_CONTENT:  # it has the ideas, so another word for one is no fault
        choices = [missed for missed in choices if missed.paragraph not in retold]
    for missed in choices[:1]:
        step = "step.name" if missed.paragraph in retold else "step.missing" if review.has_room else "step.swap"
        yield say(step, phrase=missed.phrase, paragraph=missed.paragraph)


def _reword(review: Review) -> Iterator[str]:
    words, text = _longest_copy(review)
    if words >= LONG_COPY_WORDS or (words and review.copied_share >= COPIED_BANDS[1]):
        yield say("step.copied", words=opening(text))
    elif review.copied_share >= 2 * COPIED_BANDS[0]:
        start, end = max(review.copied, key=lambda span: span[1] - span[0])
        text = review.comparison.summary.text
        is_quoted = any(match.start() < (start + end) / 2 < match.end() for match in QUOTATION.finditer(text))
        yield say("step.quoted" if is_quoted else "step.borrowed", words=opening(text[start:end]))


def _smooth(review: Review) -> Iterator[str]:
    summary = review.comparison.summary
    longest = max(summary.sentence_texts, key=len)
    if (count := count_words(longest)) > LONG_SENTENCE_WORDS and not QUOTATION.search(longest):
        yield say("step.long-sentence", sentence=opening(longest), count=count)
    if not any(word.form in LINKING_WORDS for word in summary.words):
        yield say("step.link")


def _longest_copy(review: Review) -> tuple[int, str]:
    """The longest copied stretch outside quotation marks, with its count of words."""
    unquoted = QUOTATION.sub(lambda match: "\0" * len(match[0]), review.comparison.summary.text)
    stretches = (part.strip() for start, end in review.copied for part in unquoted[start:end].split("\0"))
    words, text = max(((count_words(stretch), stretch) for stretch in stretches), default=(0, ""))
    return (words, text) if words >= COPIED_RUN else (0, "")
