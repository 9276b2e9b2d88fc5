"""What a student is told about an answer. It never quotes an idea that they have not said."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from appliance.classroom.records import Analysis, Outcome, Phrase
from appliance.kinds.answer.detail import AnswerDetail, Pointer
from appliance.kinds.answer.settings import AnswerSettings
from appliance.levels.findings import CheckedIdea, Flaw, IdeaState
from appliance.levels.hints import Advice, hints_beside
from appliance.levels.marks import MAX_READ

ADVICE = {
    Flaw.EMPTY: "There are no words here yet. Write your answer.",
    Flaw.GIBBERISH: "Précis could not read this as English. Check your spelling.",
    Flaw.COPIED: "This repeats the question. Answer it in your own words.",
    Flaw.LIST: "This is a list of words. Write sentences that say how they are linked.",
}
TOO_LONG = f"This is too long for a short answer. Keep it under {MAX_READ:,} characters."
OFFENSIVE = "Keep your language fit for class."
_ONLY_IDEA = Advice.MISSING.value, "what the question asks"


class HintLine(NamedTuple):
    advice: Advice
    label: str
    words: str
    paragraph: int = 0  # of the reading, to look at again

    @property
    def sentence(self) -> str:
        stop = "" if self.words.rstrip("”").endswith((".", "?", "!")) else "."
        return f"{self.label}: {self.words}{stop}" + f" Read paragraph {self.paragraph} again." * bool(self.paragraph)


def rejection(pack_id: str, advice: str) -> Analysis:
    return Analysis(pack_id, Outcome.REJECTED, None, AnswerDetail((advice,)))


def assessment(pack_id: str, settings: AnswerSettings, detail: AnswerDetail, level: int | None) -> Analysis:
    """Nobody passes without a level."""
    missing = tuple(map(Phrase, missed(settings, detail, level)))
    detail = replace(detail, feedback=sentences(settings, detail, level), missing=missing)
    if level is None:
        return Analysis(pack_id, Outcome.UNMARKED, None, detail)
    return Analysis(pack_id, Outcome.PASSED if passes(settings, detail, level) else Outcome.REVISE, level, detail)


def passes(settings: AnswerSettings, detail: AnswerDetail, level: float) -> bool:
    return level >= settings.pass_level and (not detail.guess or detail.guess.can_pass)


def guess_words(settings: AnswerSettings, detail: AnswerDetail, level: int | None) -> list[str]:
    """Why a right choice is not worth all of its marks."""
    if not detail.guess or level is None or level < settings.pass_level:
        return []
    if detail.guess.can_pass:
        return ["This was a second choice, so it gets half marks."]
    return ["Other choices were tried first, so it gets no marks."]


def missed(settings: AnswerSettings, detail: AnswerDetail, level: int | None) -> list[str]:
    """The ideas that it lacks, as far as that level bears the judge out."""
    ideas, _ = findings_of(detail)
    hints = hints_beside(level, ideas, settings.rule)
    return [ideas[place].hint for place in sorted(hint.place for hint in hints if hint.advice is not Advice.SAID)]


def sentences(settings: AnswerSettings, detail: AnswerDetail, level: int | None) -> tuple[str, ...]:
    words = [f"Level {level}. {one.description}" for one in settings.levels if one.level == level]
    return (
        *words,
        *guess_words(settings, detail, level),
        *(line.sentence for line in hint_lines(settings, detail, level)),
    )


def hint_lines(settings: AnswerSettings, detail: AnswerDetail, level: int | None) -> list[HintLine]:
    """Those that agree with that level, which may be a teacher's."""
    ideas, pointers = findings_of(detail)
    lines, unnamed = [], list[int]()
    for hint in hints_beside(level, ideas, settings.rule):
        advice, pointer = hint.advice, pointers[hint.place]
        if advice is Advice.SAID:
            lines.append(HintLine(advice, advice.value, ideas[hint.place].hint))
        elif pointer.words:
            lines.append(HintLine(advice, advice.value, pointer.words, pointer.paragraph))
        else:
            unnamed.append(pointer.paragraph)
    for paragraph in dict.fromkeys(unnamed):
        count, more = unnamed.count(paragraph), " more" * (len(ideas) > len(unnamed))
        told = "Still to find", f"{count}{more} idea{'s' * (count > 1)}"
        lines.append(HintLine(Advice.MISSING, *(told if len(ideas) > 1 else _ONLY_IDEA), paragraph))
    return sorted(dict.fromkeys(lines), key=lambda line: list(Advice).index(line.advice))


def findings_of(detail: AnswerDetail) -> tuple[Sequence[CheckedIdea], Sequence[Pointer]]:
    """Release 0.1 stored only the hints of the ideas found and missing."""
    if detail.ideas:
        return detail.ideas, detail.pointers
    ideas = [CheckedIdea(one.phrase, IdeaState.SAID, 1.0) for one in detail.found]
    ideas += (CheckedIdea(one.phrase, IdeaState.MISSING) for one in detail.missing)
    return ideas, [Pointer(idea.hint) for idea in ideas]
