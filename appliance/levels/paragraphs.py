"""Where in a reading the ideas of a question are to be found."""

from appliance.inference.encoder import Encoder
from appliance.inference.judge import Judge
from appliance.inference.judge_inputs import Pair
from appliance.levels.choices import Choices
from appliance.levels.question import Question
from appliance.text.document import Document
from appliance.text.sentences import find_sentences

_WEIGHED = 4  # of the nearest sentences
_JUDGES_SHARE = 0.2  # beside a cosine: enough to choose between sentences on one topic


def find_paragraphs(question: Question, reading: Document, encoder: Encoder, judge: Judge) -> list[int]:
    """For each idea, the number of the paragraph that best says it; 0 if the reading has no prose."""
    sentences = [
        (number, text[slice(*span)]) for number, text in reading.prose.items() for span in find_sentences(text)
    ]
    if not sentences:
        return [0] * len(question.ideas)
    vectors, choices, paragraphs = encoder.embed([text for _, text in sentences]), Choices.of(question), []
    for idea in question.ideas:
        chosen = choices.named(idea.examples[0])
        statement = idea.examples[0] if chosen is None else choices.options[chosen]
        cosines = (vectors @ encoder.embed([statement, f"{choices.stem} {statement}"]).T).mean(axis=1)
        nearest = cosines.argsort()[-_WEIGHED:].tolist()
        findings = judge.weigh(Pair(statement, [sentences[place][1]], choices.stem) for place in nearest)
        merits = [cosines[place] + _JUDGES_SHARE * found.says for place, found in zip(nearest, findings, strict=True)]
        paragraphs.append(sentences[nearest[merits.index(max(merits))]][0])
    return paragraphs
