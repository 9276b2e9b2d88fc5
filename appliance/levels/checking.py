"""Checking answers against a question's ideas, with no marks: what `precis levels check` does."""

from appliance.errors import PrecisError
from appliance.levels.findings import CheckedAnswer, CheckedIdea, IdeaState
from appliance.levels.ideas import check_ideas
from appliance.levels.marks import MAX_READ
from appliance.levels.question import Question
from appliance.levels.rule import Rule, check_needs
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller


class Checker:
    def __init__(self, question: Question) -> None:
        if not question.ideas:
            raise PrecisError("The question has no ideas to check answers against. List them, one a line.")
        check_needs(question)
        self.question, self.rule = question, Rule.of(question)
        self._speller = AnswerSpeller.learn(question.wording)

    def check(self, text: str) -> CheckedAnswer:
        if flaw := find_flaw(self._speller.mend(text), self.question, self._speller):
            nothing = tuple(CheckedIdea(idea.name, IdeaState.MISSING) for idea in self.question.ideas)
            return CheckedAnswer(nothing, self.rule.levels[0], flaw)
        verdict = self.rule.verdict(ideas := check_ideas(text, self.question))
        is_sure = verdict.is_sure and len(text) <= MAX_READ  # the rest, which is not read, could change it
        return CheckedAnswer(ideas, verdict.level if is_sure else None)
