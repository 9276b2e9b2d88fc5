"""What a student reads about a scored summary: at most three things, the most pressing first."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

from appliance.summary.assessment import Advice, Role
from appliance.summary.feedback.phrasebook import describe_paragraphs, opening, say, ways_to_say
from appliance.summary.feedback.review import COPIED_BANDS, LONG_COPY_WORDS, Review
from appliance.summary.scoring.features import LINKING_WORDS, QUOTATION
from appliance.summary.scoring.relevance import TRUSTED
from appliance.text.copying import repeated_share
from appliance.text.words import count_words

MOST_ADVICE = 3
MOST_PRAISED = 2  # ideas: the judge is wrong more often about the less sure ones
LONG_SENTENCE_WORDS = 50
REPEATED_SHARE = 0.25
Step = tuple[str, str, Mapping[str, object]]  # its name in the phrasebook, what it is about, and its values


def write_feedback(review: Review, earlier: tuple[Advice, ...] = ()) -> tuple[tuple[str, ...], tuple[Advice, ...]]:
    """The sentences, and a record of the advice so far. What was given `earlier` is put another way."""
    given = {(advice.step, advice.about): advice.times for advice in earlier}
    praise = list(islice(_praise(review), 1))
    steps = chain(_check(review), islice(_mend_sense(review), 1), _add_idea(review, given), islice(_form(review), 1))
    lines, record = [], dict(given)
    for step, about, values in islice(steps, MOST_ADVICE - len(praise)):
        times = given.get((step, about), 0)
        ways = ways_to_say(step)
        lines.append(ways[min(times, len(ways) - 1)].format(**values))
        record[step, about] = times + 1
    if not lines:
        lines.append(say("step.polish" if review.passes else "step.explain" if review.has_room else "step.main-point"))
    return (*praise, *lines), tuple(Advice(*key, times) for key, times in record.items())


def _praise(review: Review) -> Iterator[str]:
    """None while a sentence is in doubt, as that must come first, and none for a text without a main idea."""
    judgement = review.judgement
    unfinished = {idea.paragraph for idea in judgement.surely_missing}
    said = [idea for idea in judgement.surely_said if idea.paragraph not in unfinished]
    if judgement.disagreements or not review.is_genuine or not said:
        return
    own = "-own-words" if review.is_in_own_words else ""
    if len(said) == len(judgement.ideas):
        yield say(f"strength.all{own}")
    else:
        said = said[:MOST_PRAISED]
        places = describe_paragraphs(sorted({idea.paragraph for idea in said}))
        yield say(f"strength.{'some' if said[1:] else 'one'}{own}", paragraphs=places)


def _check(review: Review) -> Iterator[Step]:
    for one in review.judgement.disagreements:
        sentence = opening(review.comparison.summary.text[one.start : one.end])
        yield "step.check", one.evidence, {"sentence": sentence, "paragraph": one.paragraph, "evidence": one.evidence}


def _mend_sense(review: Review) -> Iterator[Step]:
    """Faults that undo the rest."""
    summary = review.comparison.summary
    if repeated_share(summary.words) > REPEATED_SHARE:
        yield "step.repeated", "", {}
    elif review.prediction.coherent < TRUSTED:
        yield "step.incoherent", "", {}
    if strays := [summary.text[note.start : note.end] for note in review.notes if note.role is Role.STRAY]:
        yield "step.stray", "", {"sentence": opening(max(strays, key=len))}
    elif review.judgement.only_names:
        yield "step.names", "", {}
    elif review.prediction.on_topic < TRUSTED:
        yield "step.drifting", "", {}
    elif review.judgement.only_details:
        yield "step.details", "", {}


def _add_idea(review: Review, given: Mapping[tuple[str, str], int]) -> Iterator[Step]:
    """The most important one, by its place and never its words. One that is still not found gives way to the next."""
    queried = {one.paragraph for one in review.judgement.disagreements}
    missing = [idea for idea in review.judgement.surely_missing if idea.paragraph not in queried]
    tries = len(ways_to_say("step.idea")) - 1
    for idea in sorted(missing, key=lambda idea: given.get(("step.idea", idea.idea), 0) >= tries)[:1]:
        values = {"paragraph": idea.paragraph, "place": review.place_of(idea), "room": ""}
        yield "step.idea", idea.idea, values | ({} if review.has_room else {"room": f" {say('step.make-room')}"})


def _form(review: Review) -> Iterator[Step]:
    summary = review.comparison.summary
    words, text = review.longest_copy
    if words >= LONG_COPY_WORDS or (words and review.copied_share >= COPIED_BANDS[1]):
        yield "step.copied", "", {"words": opening(text)}
    elif review.copied_share >= 2 * COPIED_BANDS[0]:
        start, end = max(review.copied, key=lambda span: span[1] - span[0])
        is_quoted = any(match.start() < (start + end) / 2 < match.end() for match in QUOTATION.finditer(summary.text))
        yield "step.quoted" if is_quoted else "step.borrowed", "", {"words": opening(summary.text[start:end])}
    longest = max(summary.sentence_texts, key=len)
    if (count := count_words(longest)) > LONG_SENTENCE_WORDS and not QUOTATION.search(longest):
        yield "step.long-sentence", "", {"sentence": opening(longest), "count": count}
    if review.passes and not any(word.form in LINKING_WORDS for word in review.comparison.read.words):
        yield "step.link", "", {}
