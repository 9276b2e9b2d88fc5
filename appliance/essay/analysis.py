"""The whole analysis of an essay: text in, an `Essay` out."""

from dataclasses import replace

from appliance.errors import PrecisError
from appliance.essay import coherence, keywords
from appliance.essay.concerns import find_concerns
from appliance.essay.coverage import Coverage
from appliance.essay.graph import content_words, keyword_graph, lemmas_of, own_words
from appliance.essay.limits import MAX_LEMMAS, MAX_NULL_MODEL_WORDS, check_size
from appliance.essay.ranking import above_chance, choose_keys, rank
from appliance.essay.result import Essay, Ranking, Role
from appliance.essay.roles import find_roles
from appliance.essay.textrank import key_sentences
from appliance.readers.documents.reading import parse_typed
from appliance.text.document import Document
from appliance.text.words import count_words


def analyse_essay(
    essay: Document | str,
    *,
    question: str = "",
    lesson: Document | None = None,
    ranking: Ranking = Ranking.FOCUS,
    null_model: bool = False,
) -> Essay:
    """Spans refer to the result's own `text`, in which wrapped lines are joined and blocks are a blank line apart."""
    document = parse_typed(essay, "The essay") if isinstance(essay, str) else essay.as_written
    name, text = document.name, document.text
    check_size(text, name)
    sentences = find_roles(document, question)
    words = own_words(text, sentences)
    lemmas = lemmas_of(words)
    graph = keyword_graph(lemmas)
    word_count = count_words(" ".join(text[each.start : each.end] for each in sentences if each.role.is_own))
    if len(graph) > MAX_LEMMAS:
        raise PrecisError(f"{name} has more than {MAX_LEMMAS:,} different words. Analyse one chapter at a time.")
    if null_model:
        _check_null_model(name, word_count, ranking)

    title, quoted = (
        " ".join(text[each.start : each.end] for each in sentences if each.role is role)
        for role in (Role.TITLE, Role.QUESTION)
    )
    scores = rank(graph, ranking, {word.lemma for word in content_words(title or quoted)})
    keys = choose_keys(scores, ranking)
    significant = above_chance(lemmas, ranking, keys) if null_model else {}
    nearby = keywords.nearby(graph, keys, scores)
    uses = keywords.occurrences(words)
    own = [at for at, sentence in enumerate(sentences) if sentence.role.is_own]
    coverage = Coverage([text[sentences[at].start : sentences[at].end] for at in own], [words[at] for at in own])
    analysed = Essay(
        name=name,
        text=text,
        word_count=word_count,
        ranking=ranking,
        sentences=sentences,
        key_lemmas=tuple(keywords.to_term(text, uses[key], scores[key], significant.get(key)) for key in keys),
        nearby_lemmas=tuple(keywords.to_term(text, uses[lemma], scores[lemma]) for lemma in nearby),
        links=keywords.links_among(graph, keys + nearby),
        key_phrases=keywords.key_phrases(text, words, {key: scores[key] for key in keys}),
        key_sentences=key_sentences(lemmas),
        themes=coherence.propose_themes(graph, lemmas, keys),
        question_ideas=coverage.of_question(question or quoted),
        lesson_ideas=coverage.of_lesson(lesson) if lesson else (),
        loose_paragraphs=coherence.loose_paragraphs(text, sentences, lemmas),
        echo=coherence.find_echo(sentences, lemmas, keys),
    )
    return replace(analysed, concerns=find_concerns(analysed, question or quoted, lesson))


def _check_null_model(name: str, word_count: int, ranking: Ranking) -> None:
    if ranking is Ranking.FREQUENCY:
        raise PrecisError("The null model keeps each word's frequency, so it cannot test it. Choose another ranking.")
    if word_count > MAX_NULL_MODEL_WORDS:
        raise PrecisError(
            f"{name} is too long for the null model: the limit is {MAX_NULL_MODEL_WORDS:,} words. Go without it."
        )
