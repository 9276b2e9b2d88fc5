"""Text in, notes out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby

from appliance.errors import PrecisError
from appliance.proofreading.harper_rules import check_with_harper
from appliance.proofreading.mechanics import check_paragraph
from appliance.proofreading.note import SLIPS, Note
from appliance.proofreading.nouns import check_nouns
from appliance.proofreading.phrases import check_phrases
from appliance.proofreading.run_ons import check_run_ons
from appliance.proofreading.spelling import Spelling
from appliance.proofreading.tokens import Paragraph, find_paragraphs, find_tokens
from appliance.proofreading.verbs import check_verbs
from appliance.text.terminal import printable

MAX_CHARACTERS = 600_000
TOO_LONG = f"The text has more than {MAX_CHARACTERS:,} characters. Proofread one chapter at a time."
_HARPER_CHARACTERS = 1500  # at a time: some of its rules slow down on a sentence that never ends
_QUOTED = 25  # characters on each side of a note
_CHARACTERS_A_SLIP = 500
_USEFULNESS = {slip: place for place, slip in enumerate(SLIPS)}


def proofread(text: str, *, lesson: str = "", names: Iterable[str] = ()) -> tuple[Note, ...]:
    """All the notes, the most useful first. None overlap. The lesson's words and the given names are never faults."""
    if len(text) > MAX_CHARACTERS:
        raise PrecisError(TOO_LONG)
    text = printable(text).replace("\N{NO-BREAK SPACE}", " ")
    paragraphs = list(find_paragraphs(text))
    terms, wording = _read_lesson(lesson)
    classmates = {part for name in names for part in name.lower().replace("-", " ").split()}
    inside = (token for paragraph in paragraphs for sentence in paragraph for token in sentence[1:])
    spelling = Spelling(terms, classmates, {token.form for token in inside if token.typed.istitle()})
    found = chain.from_iterable(_check(text, each, spelling, len(paragraphs) == 1) for each in paragraphs)
    notes = list(_apart(note for note in found if not _is_quoted(text, note, wording)))
    # In a text with few other slips, a strange word is more likely a term that the dictionary lacks.
    sure = [note for note in notes if note.slip != "unknown-word"]
    return _in_order(text, notes if len(sure) * _CHARACTERS_A_SLIP > len(text) else sure)


def _check(text: str, paragraph: Paragraph, spelling: Spelling, is_whole_text: bool) -> Iterator[Note]:
    for _, group in groupby(paragraph, key=lambda sentence: sentence[0].start // _HARPER_CHARACTERS):
        sentences = list(group)
        start, end = sentences[0][0].start, sentences[-1][-1].end
        yield from check_with_harper(text, start, min(end, start + 3 * _HARPER_CHARACTERS))
    yield from check_paragraph(text, paragraph, is_whole_text=is_whole_text)
    for sentence in paragraph:
        for check in (spelling.check, check_verbs, check_nouns, check_phrases, check_run_ons):
            yield from check(sentence)


@lru_cache(maxsize=16)  # a whole class writes on one lesson
def _read_lesson(lesson: str) -> tuple[frozenset[str], str]:
    forms = (token.form.removesuffix("'s") for token in find_tokens(lesson, 0, len(lesson)))
    return frozenset(part for form in forms for part in form.split("-") if part), " ".join(lesson.split())


def _is_quoted(text: str, note: Note, wording: str) -> bool:
    """An old book has its own grammar, and a student who quotes it has made no slip."""
    before, after = text[max(note.start - _QUOTED, 0) : note.end], text[note.start : note.end + _QUOTED]
    is_copied = any(len(side) > _QUOTED and " ".join(side.split()) in wording for side in (before, after))
    return note.kind == "grammar" and is_copied


def _apart(notes: Iterable[Note]) -> Iterator[Note]:
    """Of two notes on one place, the more useful. Harper's own name for a slip beats a guess at the spelling."""
    taken: set[int] = set()
    for note in sorted(
        notes, key=lambda note: (note.slip not in ("two-words", "uncountable", "irregular"), _USEFULNESS[note.slip])
    ):
        if taken.isdisjoint(place := range(note.start, note.end)):
            taken.update(place)
            yield note


def _in_order(text: str, notes: Iterable[Note]) -> tuple[Note, ...]:
    """The first of each slip before its second, so that the first few teach different things."""
    slips, same_words = Counter[str](), Counter[tuple[str, str]]()
    places = {}
    for note in sorted(notes, key=lambda note: note.start):
        again = (note.slip, text[note.start : note.end].lower())
        places[note] = same_words[again], slips[note.slip], _USEFULNESS[note.slip]
        same_words[again] += 1
        slips[note.slip] += 1
    return tuple(sorted(places, key=places.__getitem__))
