"""What a student makes of the analysis: their themes, and their answers to its questions."""

import re
from dataclasses import dataclass, field, replace

from appliance.errors import PrecisError
from appliance.essay.result import Essay, Span

MAX_THEMES, MAX_THEME_WORDS, MAX_ANSWERS = 12, 60, 200

Themes = dict[str, dict[str, str]]  # under each name, words by their lemmas, which outlast a change of draft


@dataclass(frozen=True)
class Notes:
    themes: Themes | None = None  # None until the student changes those proposed
    answers: dict[str, str] = field(default_factory=dict)  # by the question's words, so each keeps its own question

    def themes_of(self, essay: Essay) -> Themes:
        if self.themes is not None:
            return self.themes
        terms, proposed = essay.terms, enumerate(essay.themes[:MAX_THEMES], 1)
        return {f"Theme {number}": {lemma: terms[lemma].word for lemma in theme} for number, theme in proposed}

    def with_answer(self, question: str, answer: str) -> "Notes":
        """An empty answer takes the old one away."""
        answers = {asked: said for asked, said in (self.answers | {question: answer}).items() if said}
        if len(answers) > MAX_ANSWERS:
            raise PrecisError(f"You have {MAX_ANSWERS} answers, the most for one essay. Empty an old one first.")
        return replace(self, answers=answers)

    def with_theme(self, essay: Essay, name: str, *, instead_of: str | None = None) -> "Notes":
        """Add an empty theme, or rename one."""
        themes = self.themes_of(essay)
        if name.casefold() in {other.casefold() for other in themes if other != instead_of}:
            raise PrecisError(f"You already have a theme called “{name}”. Choose another name.")
        if instead_of in themes:
            return replace(self, themes={name if old == instead_of else old: words for old, words in themes.items()})
        if len(themes) >= MAX_THEMES:
            raise PrecisError(f"You have {MAX_THEMES} themes, the most for one essay. Remove one first.")
        return replace(self, themes=themes | {name: {}})

    def without_theme(self, essay: Essay, name: str) -> "Notes":
        return replace(self, themes={other: words for other, words in self.themes_of(essay).items() if other != name})

    def with_word(self, essay: Essay, lemma: str, word: str, theme: str | None) -> "Notes":
        """Put a word in that theme and no other; or, for None, in none."""
        themes = {
            name: {other: shown for other, shown in words.items() if other != lemma}
            for name, words in self.themes_of(essay).items()
        }
        if theme is not None:
            if len(themes.setdefault(theme, {})) >= MAX_THEME_WORDS:
                raise PrecisError(f"“{theme}” has {MAX_THEME_WORDS} words, the most for a theme. Take one out first.")
            themes[theme][lemma] = word
        return replace(self, themes=themes)


def lemma_of(essay: Essay, typed: str) -> str:
    """The essay's own lemma for a word that a student types, found without the dictionary, which seats do without."""
    word = typed.lower()
    for lemma, term in essay.terms.items():
        if word == lemma or any(essay.text[start:end].lower() == word for start, end in term.spans):
            return lemma
    return word


def spans_of(essay: Essay, lemma: str) -> tuple[Span, ...]:
    """Where a theme's word stands. One that the student added may be no key word, and is then matched as typed."""
    if term := essay.terms.get(lemma):
        return term.spans
    matches = re.finditer(rf"(?<!\w){re.escape(lemma)}(e?s)?(?!\w)", essay.text, re.IGNORECASE)
    return tuple(match.span() for match in matches) if lemma else ()


def theme_numbers(themes: Themes) -> dict[str, int]:
    return {lemma: number for number, words in enumerate(themes.values()) for lemma in words}
