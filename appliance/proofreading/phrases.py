"""Turns of phrase that learners often carry over from their first language."""

from collections.abc import Iterator

from appliance.proofreading import word_classes as words
from appliance.proofreading.lexicon import inflect, is_plain_verb, is_plural, lemmas
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Sentence, form_at

_APART = words.listed(
    "him_self her_self them_selves our_selves your_selves some_thing any_thing every_thing every_where any_where "
    "some_where in_deed be_cause with_out"
)
_DOUBLE_PLURALS = words.listed("childrens mens womens medias somethings anythings everythings stuffs feets teeths")
_SHORT_ADJECTIVES = words.listed(
    "bad big cheap easy fast good happy hard healthy high large long low old rich safe small strong young"
)
_OBJECTS = words.listed("me you him her us them people")


def check_phrases(sentence: Sentence) -> Iterator[Note]:
    for position, token in enumerate(sentence):
        word, before = token.form, form_at(sentence, position - 1)
        following, third = form_at(sentence, position + 1), form_at(sentence, position + 2)
        pair = token._replace(end=sentence[position + 1].end) if following else token
        is_sometimes = (word, following) == ("some", "times") and before not in words.PREPOSITIONS | words.BE
        is_everyone = (word, following) == ("every", "one") and third in words.AUXILIARIES and position < 2
        if f"{word}_{following}" in _APART or is_sometimes or is_everyone:
            yield pair.note("one-word", word + following)
        elif word == "its" and following in ("a", "an", "the", "not", "because", "been"):
            yield token.note("apostrophe", "it's")
        elif word in _DOUBLE_PLURALS or (word == "peoples" and before in ("some", "most", "young", "old")):
            yield token.note("irregular", word[:-1])
        elif word == "more" and following in _SHORT_ADJECTIVES and third in ("than", "to", "for", ".", ",", ""):
            yield pair.note("phrase", inflect(following, "JJR"))
        elif word in ("much", "others") and _is_only_plural(following) and before not in ("how", "that", "as"):
            yield token.note("phrase", "many" if word == "much" else "other")
        elif word in ("most", "many", "some") and following == "of" and _is_only_plural(third) and before != "the":
            yield pair.note("phrase", word)
        elif word == "to" and _follows_making(sentence, position) and is_plain_verb(following):
            yield pair.note("plain-verb", following)
    yield from _joined_twice(sentence)


def _is_only_plural(word: str) -> bool:
    return word == "people" or (is_plural(word) and lemmas(word).keys() == {"NOUN"} and not word.endswith("ics"))


def _follows_making(sentence: Sentence, position: int) -> bool:
    """As in "it makes them to work", but not "we made them to last"."""
    return form_at(sentence, position - 1) in _OBJECTS and form_at(sentence, position - 2) in ("makes", "let", "lets")


def _joined_twice(sentence: Sentence) -> Iterator[Note]:
    """As in "Although it rained, but we went"."""
    forms = [token.form for token in sentence]
    second = {"although": "but", "though": "but", "because": "so", "since": "so"}.get(forms[0])
    if second and forms.count(",") == 1 and forms[1] != "of":
        place = forms.index(",") + 1
        if form_at(sentence, place) == second and form_at(sentence, place + 1) in words.SUBJECTS:
            yield Note(sentence[place].start, sentence[place + 1].end, "phrase", (sentence[place + 1].typed,))
