"""What a teacher would raise with the writer of a draft, the most pressing first. reflection.json has the words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations

from appliance.essay import argument, cues
from appliance.essay.graph import content_words
from appliance.essay.question_parts import asks_for_opinion
from appliance.essay.result import Concern, Essay, Role
from appliance.text.copying import WordRuns
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.words import count_words

# In words.
_SHORTEST_ESSAY, _ENDLESS_SENTENCE, _LONGEST_LONE_PARAGRAPH = 50, 55, 130
_BARE_ENDING, _COPIED_RUN = 10, 8
_SCHOOL_ESSAY = 1000  # past this, an essay is a project or a paper, and too varied for these rules on its paragraphs


def find_concerns(essay: Essay, question: str, lesson: Document | None) -> tuple[Concern, ...]:
    if not essay.key_sentences:
        return (Concern("too-little"),)
    clauses = [idea for idea in essay.question_ideas if idea.text]
    if clauses and not any(idea.covered for idea in clauses):
        return (Concern("off-question", clauses[0].text),)
    draft = _Draft(essay, question)
    found = chain(
        _copying(draft, lesson),
        _full_stops(draft),
        _position(draft),
        _length(draft),
        _parts_missed(draft),
        _stray_paragraph(draft),
        _repetition(draft),
        _paragraphing(draft),
        _support(draft),
        _ending(draft),
        _evidence_and_other_side(draft),
        _lesson_missed(draft),
    )
    return tuple(found) or (_next_step(draft),)


class _Draft:
    """The student's own sentences, by role and by paragraph."""

    def __init__(self, essay: Essay, question: str) -> None:
        self.essay = essay
        own = [(each, essay.quote(at)) for at, each in enumerate(essay.sentences) if each.role.is_own]
        self.sentences = [text for _, text in own]
        self.opening, self.ending = (
            [text for each, text in own if each.role is role] for role in (Role.INTRODUCTION, Role.CONCLUSION)
        )
        self.paragraph_count = len({each.paragraph for each, _ in own})
        self.body = defaultdict[int, list[str]](list)
        for each, text in own:
            if each.role is Role.DISCUSSION:
                self.body[each.paragraph].append(text)
        opening = self.opening or self.sentences[:2]
        frame = opening + (self.ending or self.sentences[-2:])
        self.is_argument = asks_for_opinion(question) if question else any(map(argument.gives_own_view, opening))
        within = filter(argument.gives_own_view, self.sentences)
        self.positions = list(filter(argument.states_position, dict.fromkeys([*frame, *within])))


def _copying(draft: _Draft, lesson: Document | None) -> Iterator[Concern]:
    if lesson:
        copied = _runs_of(lesson).copied_lengths(find_words(" ".join(draft.sentences)))
        if (copied > 0).mean() > 0.4:
            yield Concern("copied")


@lru_cache(maxsize=4)
def _runs_of(lesson: Document) -> WordRuns:
    return WordRuns(find_words(lesson.text), [_COPIED_RUN])


def _full_stops(draft: _Draft) -> Iterator[Concern]:
    endless = [text for text in draft.sentences if count_words(text) > _ENDLESS_SENTENCE]
    if 2 * sum(map(count_words, endless)) > draft.essay.word_count:
        longest = max(endless, key=len)
        yield Concern("no-stops", longest, count_words(longest))


def _position(draft: _Draft) -> Iterator[Concern]:
    if not draft.is_argument:
        return
    if not draft.positions:
        yield Concern("no-position")
    first, last = ([text for text in part if text in draft.positions] for part in (draft.opening, draft.ending))
    if first and last and argument.are_opposed(first[-1], last[0]):
        yield Concern("turned", last[0])


def _length(draft: _Draft) -> Iterator[Concern]:
    if draft.essay.word_count < _SHORTEST_ESSAY:
        yield Concern("short-argument" if draft.is_argument else "short", number=draft.essay.word_count)


def _parts_missed(draft: _Draft) -> Iterator[Concern]:
    missed = [idea for idea in draft.essay.question_ideas if not idea.covered]
    for idea in missed[:2]:
        yield Concern("part-missed" if idea.text else "question-missed", idea.text or idea.word)


def _stray_paragraph(draft: _Draft) -> Iterator[Concern]:
    for number in draft.essay.loose_paragraphs[:1]:
        if number in draft.body:
            yield Concern("loose-paragraph", draft.body[number][0], number)
        elif draft.ending and number == max(each.paragraph for each in draft.essay.sentences if each.role.is_own):
            yield Concern("ending-strays", draft.ending[0])


def _repetition(draft: _Draft) -> Iterator[Concern]:
    """An ending may well say the opening again, but the body should move on."""
    body = list(chain(*draft.body.values()))
    if draft.essay.word_count > _SCHOOL_ESSAY or len(body) < 4:
        return
    said = [{word.lemma for word in content_words(text)} for text in body]
    pairs = combinations(enumerate(said), 2)
    again = {at for (_, first), (at, second) in pairs if len(second) > 1 and len(first & second) >= 0.75 * len(second)}
    if len(again) > 1 and 4 * len(again) >= len(body):
        yield Concern("repeats", body[min(again)])


def _paragraphing(draft: _Draft) -> Iterator[Concern]:
    if draft.paragraph_count == 1 and draft.essay.word_count > _LONGEST_LONE_PARAGRAPH:
        yield Concern("one-paragraph")


def _support(draft: _Draft) -> Iterator[Concern]:
    if not draft.is_argument or not _SHORTEST_ESSAY <= draft.essay.word_count <= _SCHOOL_ESSAY:
        return
    for number, sentences in draft.body.items():
        is_announced = any(argument.gives_reason(text) or argument.gives_evidence(text) for text in sentences)
        if not is_announced and not argument.adds_detail(sentences):
            yield Concern("unsupported", sentences[0], number)
            return


def _ending(draft: _Draft) -> Iterator[Concern]:
    if draft.essay.word_count < _SHORTEST_ESSAY or (draft.paragraph_count == 1 and len(draft.sentences) < 4):
        return
    closing = draft.ending or draft.sentences[-1:]
    concludes = any(cues.SUMMING_UP.match(text) or text in draft.positions for text in closing)
    keys = {term.lemma for term in draft.essay.key_lemmas[:5]}
    returns = any(word.lemma in keys for text in draft.ending for word in content_words(text))
    if not draft.ending and not concludes:
        yield Concern("no-conclusion")
    elif draft.paragraph_count > 1 and sum(map(count_words, closing)) < _BARE_ENDING and not returns:
        yield Concern("bare-ending", closing[0])
    elif draft.paragraph_count > 1 and draft.positions and draft.is_argument and not concludes and not returns:
        yield Concern("ending-strays", closing[0])


def _evidence_and_other_side(draft: _Draft) -> Iterator[Concern]:
    if not draft.is_argument or draft.essay.word_count < _SHORTEST_ESSAY:
        return
    if not any(map(argument.gives_evidence, draft.sentences)):
        yield Concern("no-evidence")
    # "Some people say..." as the first sentence only repeats the question.
    if draft.positions and not any(map(argument.hears_other_side, draft.sentences[1:])):
        yield Concern("one-sided")
    if draft.positions and draft.paragraph_count > 2 and all(text not in draft.opening for text in draft.positions):
        yield Concern("late-position", draft.positions[0])


def _lesson_missed(draft: _Draft) -> Iterator[Concern]:
    """An essay need not use a whole lesson, so this waits until it has passed over half."""
    missed = [idea for idea in draft.essay.lesson_ideas if not idea.covered]
    if 2 * len(missed) >= len(draft.essay.lesson_ideas) > 0:
        yield Concern("lesson-missed", missed[0].text, missed[0].paragraph)


def _next_step(draft: _Draft) -> Concern:
    """For a draft that gives no cause for any other."""
    if draft.is_argument and draft.positions:
        return Concern("weakest-reason", draft.positions[0])
    told = [number for number, sentences in draft.body.items() if sentences[0][0].isalnum()]  # and not spoken
    if len(told) > 1:
        number = min(told, key=lambda number: sum(map(len, draft.body[number])))
        return Concern("thinnest", draft.body[number][0], number)
    return Concern("top-sentence", draft.essay.quote(draft.essay.key_sentences[0]))
