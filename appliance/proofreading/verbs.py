"""Verbs that do not match their subjects, or the words before them.

With no parser, each rule keeps to places where the words can be read in only one way.
"""

from collections.abc import Iterator

from appliance.proofreading import word_classes as words
from appliance.proofreading.lexicon import (
    inflect,
    is_mostly_verb,
    is_past,
    is_plain_verb,
    is_plural,
    is_s_verb,
    is_singular,
    lemmas,
)
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Sentence, form_at
from appliance.text.lemmas import STOP_WORDS

_FOR_ONE = {"are": "is", "have": "has", "do": "does", "don't": "doesn't", "haven't": "hasn't", "aren't": "isn't"}
_FOR_SEVERAL = {one: several for several, one in _FOR_ONE.items()} | {"was": "were", "wasn't": "weren't"}
_CLAUSE_OPENERS = {"", ";", "because", "but", "so", "when", "if", "while", "although", "though"}
_REPORTING = ("think", "believe", "say", "said", "know", "mean", "show", "state", "agree", "feel")
_NEVER_BEFORE_NOUNS = words.ADVERBS | {"who", "someone", "everyone", "everybody", "somebody", "nobody"}
_TAKES_TO = {"want", "need", "try", "able", "have", "decide", "order", "hard", "easy", "difficult", "important", "how"}


def check_verbs(sentence: Sentence) -> Iterator[Note]:
    for position, token in enumerate(sentence):
        if not token.typed.islower() or not (lemmas(token.form).keys() & {"VERB", "AUX"} or "'" in token.form):
            continue
        before = position - 1
        while position - before < 3 and form_at(sentence, before) in words.ADVERBS:
            before -= 1
        if form := _agreeing(sentence, before, position):
            yield token.note("agreement", form)
        elif form := _plain(sentence, before, position):
            yield token.note("plain-verb", form)
        elif forms := _participles(sentence, before, position):
            yield token.note("verb-form", *forms)


def _agreeing(sentence: Sentence, before: int, position: int) -> str | None:
    verb, subject = sentence[position].form, form_at(sentence, before)
    if verb in words.MODALS or verb in words.ADVERBS or verb == "be" or form_at(sentence, position - 1) == "not":
        return None
    is_pronoun = subject in words.SUBJECTS
    number = _pronoun_number(sentence, before) if is_pronoun else _noun_number(sentence, before)
    if number == "one" and verb in _FOR_ONE:
        return _FOR_ONE[verb]
    if number == "several" and verb in _FOR_SEVERAL:
        return None if subject == "i" and verb not in ("has", "does", "doesn't") else _FOR_SEVERAL[verb]
    # After a noun, a word that can be a noun may be the rest of its name: "the school play".
    if verb in words.AUXILIARIES or not (is_pronoun or _is_verb_after_noun(sentence, position)):
        return None
    if number == "one" and is_plain_verb(verb) and (verb != "like" or subject != "it"):
        return inflect(verb, "VBZ")
    return lemmas(verb)["VERB"] if number == "several" and is_s_verb(verb) else None


def _is_verb_after_noun(sentence: Sentence, position: int) -> bool:
    """It can be nothing else, or an object follows it and no other verb does."""
    if lemmas(sentence[position].form).keys() == {"VERB"} or form_at(sentence, position - 1) in _NEVER_BEFORE_NOUNS:
        return True
    has_object = form_at(sentence, position + 1) in {*words.DETERMINERS, "us", "them", "me", "him"} - {"this", "each"}
    has_verb = any(
        token.form in words.AUXILIARIES or is_past(token.form) for token in sentence[position : position + 9]
    )
    return has_object and not has_verb and "ADJ" not in lemmas(sentence[position].form)


def _pronoun_number(sentence: Sentence, position: int) -> str | None:
    """None unless it is the whole subject, which it is not in "let it go", "does he know" or "Ann and I are"."""
    pronoun, before = sentence[position].form, form_at(sentence, position - 1)
    if pronoun in ("it", "you"):
        is_subject = before in _CLAUSE_OPENERS or before in (",", "that")
    else:
        is_subject = before not in {*words.AUXILIARIES, *words.PREPOSITIONS, "and", "or", "nor", "than"}
    if not is_subject or (before == "that" and _asks_for(sentence, position)) or sentence[position].typed == "IT":
        return None
    if pronoun == "i" and position and sentence[position - 1].typed.istitle() and before not in STOP_WORDS:
        return None  # Elizabeth I
    if pronoun == "i" and lemmas(before).keys() & {"NOUN"} and before not in STOP_WORDS:
        return None  # meiosis I
    return "one" if pronoun in words.ONE else "several"


def _asks_for(sentence: Sentence, position: int) -> bool:
    """Whether the subjunctive may follow: "it is vital that she stay"."""
    asking = (
        "ask",
        "demand",
        "insist",
        "suggest",
        "recommend",
        "requ",
        "propos",
        "import",
        "essential",
        "vital",
        "nec",
    )
    return form_at(sentence, position - 2).startswith(asking)


def _noun_number(sentence: Sentence, position: int) -> str | None:
    """Of a short subject that opens its clause, such as "the young student" or "many people"."""
    noun, first = form_at(sentence, position), position
    if noun == "who" and "of" not in (token.form for token in sentence[max(position - 6, 0) : position]):
        before = form_at(sentence, position - 1)
        return (
            "several" if is_plural(before) else "one" if before in ("person", "someone", "everyone", "anyone") else None
        )
    if noun in ("everyone", "everybody", "someone", "somebody", "nobody"):
        return "one" if _opens_clause(sentence, position) else None
    if (
        noun in STOP_WORDS
        or not noun
        or (noun.endswith("s") and not position and sentence[1].form == "is")
        or (position and not sentence[position].typed.islower())
    ):
        return None
    if "ADJ" in lemmas(form_at(sentence, first - 1)) and form_at(sentence, first - 1) not in STOP_WORDS:
        first -= 1
    determiner = form_at(sentence, first - 1)
    is_determined = determiner in words.DETERMINERS or determiner in ("many", "some", "most", "these", "those", "all")
    if not _opens_clause(sentence, first - is_determined):
        return None
    if is_plural(noun) and not noun.endswith("ics") and determiner not in ("a", "an", "this", "each", "every"):
        return "several" if is_determined or noun == "people" or lemmas(noun).keys() == {"NOUN"} else None
    is_subject = determiner in words.DETERMINERS or (not is_determined and lemmas(noun).keys() == {"NOUN"})
    return "one" if is_subject and is_singular(noun) and noun not in words.GROUPS else None


def _opens_clause(sentence: Sentence, position: int) -> bool:
    after_opening_words = form_at(sentence, position - 1) == "," and position <= 3 and sentence[0].form in (
        "also", "however", "therefore", "for", "first", "firstly", "second", "secondly", "finally", "so", "nowadays",
    )  # fmt: skip
    is_reported = form_at(sentence, position - 1) == "that" and form_at(sentence, position - 2).startswith(_REPORTING)
    return after_opening_words or is_reported or form_at(sentence, position - 1) in _CLAUSE_OPENERS


def _plain(sentence: Sentence, before: int, position: int) -> str | None:
    verb, helper, earlier = sentence[position].form, form_at(sentence, before), form_at(sentence, before - 1)
    lemma = lemmas(verb).get("VERB")
    if not (is_past(verb) or is_s_verb(verb)) or (before > 0 and not sentence[before].typed.islower()):
        return None
    if helper == "to":
        takes_to = lemmas(earlier).get("VERB", earlier) in _TAKES_TO and earlier not in ("important", "hard")
        takes_to |= lemmas(earlier).keys() == {"ADJ"} and form_at(sentence, position + 1) in words.DETERMINERS
        return lemma if takes_to and is_mostly_verb(verb) else None
    if helper in ("will", "can", "might"):  # which can be nouns
        is_helper = earlier in words.SUBJECTS or earlier in words.RELATIVES or earlier == "this" or is_plural(earlier)
    else:
        is_helper = helper in words.MODALS or helper in ("don't", "doesn't", "didn't")
        is_helper |= helper in words.DO and form_at(sentence, before + 1) == "not"
    opens_question = before == 0 or earlier in ("how", "why", "what", "where", "when", ",")
    # "All that we can is..." and "those who cannot are..." leave their verb out.
    return lemma if is_helper and not opens_question and verb not in words.BE | words.MODALS else None


def _participles(sentence: Sentence, before: int, position: int) -> tuple[str, ...]:
    verb, helper = sentence[position].form, form_at(sentence, before)
    if not is_plain_verb(verb) or verb in words.AUXILIARIES or verb in ("be", "complete", "separate"):
        return ()
    is_only_verb = lemmas(verb).keys() == {"VERB"}
    if helper in words.BE or helper in ("be", "been"):
        names_an_action = any(
            token.form in (*words.DO, "done", "to") for token in sentence[max(before - 3, 0) : before]
        )
        if is_only_verb and (helper in ("be", "been") or not names_an_action):
            return inflect(verb, "VBN"), inflect(verb, "VBG")
    elif helper in words.HAVE and is_only_verb and form_at(sentence, before - 1) in words.SUBJECTS:
        return (inflect(verb, "VBN"),) if form_at(sentence, before - 2) in _CLAUSE_OPENERS else ()
    elif helper in ("of", "by", "without", "before", "after", "for", "about") and position == before + 1:
        has_object = form_at(sentence, position + 1) in words.DETERMINERS
        if is_mostly_verb(verb) and (has_object or (is_only_verb and helper != "of")):
            return (inflect(verb, "VBG"),)
    return ()
