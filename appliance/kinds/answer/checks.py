"""Quick checks: short questions that belong to a reading, typed or taken from its book's review questions."""

from itertools import count

from appliance.classroom.lessons.library import Library
from appliance.classroom.names import MAX_NAME
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import add_question, plain_idea
from appliance.levels.choices import with_options, without_letter
from appliance.levels.question import Level, Question
from appliance.text.sentences import find_sentences
from appliance.text.study_aids import ReviewQuestion

MAX_CHECKS = 10  # of one reading
LEVELS = (Level(0, "Not right yet."), Level(1, "Partly right."), Level(2, "Right."))
_MOST_IDEAS = 3


def add_check(library: Library, reading: Lesson, question: Question) -> int:
    if not question.ideas:
        raise PrecisError("A quick check needs its right answer. Type it.")
    checks = library.checks_of(reading.id)
    if sum(not check.archived for check in checks) >= MAX_CHECKS:
        raise PrecisError(f"A lesson can have {MAX_CHECKS} quick checks. Archive one first.")
    titles = (f"Check {number}: {reading.title}"[:MAX_NAME].strip() for number in count(len(checks) + 1))
    title = next(title for title in titles if all(title != check.title for check in checks))
    return add_question(library, title, question, question.scale[-1], reading)


def book_questions(library: Library, reading: Lesson) -> list[Question]:
    """Those not yet added. One has no ideas if the book does not give its answer."""
    added = {
        library.current(check.id).document.paragraphs[0]
        for check in library.checks_of(reading.id)
        if not check.archived
    }
    return [_question(one) for one in library.current(reading.id).document.questions if one.text not in added]


def _question(review: ReviewQuestion) -> Question:
    options = [*map(without_letter, review.options)]
    if options:
        statements = [without_letter(review.answer)] * bool(review.answer)
    else:
        statements = [review.answer[start:end] for start, end in find_sentences(review.answer)][:_MOST_IDEAS]
    return Question(with_options(review.text, options), LEVELS, tuple(dict.fromkeys(map(plain_idea, statements))))
