"""Taking names, and by default all writing, out of an export with pseudonyms."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache, partial

from msgspec.structs import replace

from appliance.classroom.people.known_names import digest, find_words, known_digests, spelling
from appliance.classroom.records import Attempt, Comment
from appliance.store.database import Store

HIDDEN, _A_TEACHER = "[name]", "A teacher"
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_NUMBERED = re.compile(r"\d{3}")
_LONGEST_PART = 12
# Names that English cannot do without. They stay only in a title, in lower case and beside no other name.
_GRAMMAR = frozenset({"an", "as", "can", "do", "he", "her", "in", "may", "no", "on", "or", "so", "the", "to", "will"})


class NameRedactor:
    """Hides every name that the box knows or knew, in any case and any script."""

    def __init__(self, store: Store, *, keeps_writing: bool) -> None:
        self._store, self._keeps_writing = store, keeps_writing
        self._known = known_digests(store)
        self._is_name = lru_cache(maxsize=100_000)(self._holds_name)

    def apply_to_labels(self) -> None:
        """A class may be called after its teacher. This edits the store, which must be the export's own copy."""
        self._store.connection.create_function("hide", 1, partial(self.hide, grammar=_GRAMMAR))
        for table, column in (("boxes", "name"), ("classes", "name"), ("lessons", "title"), ("lessons", "book")):
            self._store.run(f"UPDATE {table} SET {column} = hide({column})")

    def apply(self, student_id: int, attempts: Iterable[Attempt]) -> None:
        sql = "SELECT pupil_number, school_username, username FROM students WHERE id = ?"
        [codes] = self._store.rows(sql, student_id)
        numbers = "|".join(re.escape(code) for code in codes if _NUMBERED.search(code))

        def hide(text: str) -> str:
            """A pupil number is hidden only in its owner's work: elsewhere it may be a year or a measurement."""
            return self.hide(re.sub(rf"(?i)(?<!\w)(?:{numbers})(?!\w)", HIDDEN, text) if numbers else text)

        for attempt in attempts:
            if self._keeps_writing:
                attempt.text = hide(attempt.text)
                attempt.feedback = list(map(hide, attempt.feedback))
                attempt.comments = [Comment(c.order, _A_TEACHER, hide(c.text)) for c in attempt.comments]
            else:
                attempt.text, attempt.feedback, attempt.comments = "", (), ()  # feedback quotes the writing
            attempt.mark = replace(attempt.mark, teacher=attempt.mark.teacher and _A_TEACHER)
            attempt.ruling = attempt.ruling and replace(attempt.ruling, teacher=_A_TEACHER)

    def hide(self, text: str, grammar: Container[str] = ()) -> str:
        text = _EMAIL.sub(HIDDEN, text) if "@" in text else text
        names = [(start, end) for start, end in find_words(text) if self._is_name(text[start:end])]
        if not names:
            return text
        parts, copied = [], 0
        beside = {at for start, end in names if text[start:end] not in grammar for at in (start - 1, end + 1)}
        for start, end in names:
            if text[start:end] not in grammar or start in beside or end in beside:
                parts += [text[copied:start], HIDDEN]
                copied = end
        return "".join([*parts, text[copied:]])

    def _holds_name(self, word: str) -> bool:
        word = spelling(word)
        if word != word.upper():
            forms = {word, word.removesuffix("s")} if len(word) > 4 else {word}  # as in "marias book"
        else:  # such scripts have no spaces, or join particles to a name
            forms = {word[at : at + length] for at in range(len(word)) for length in range(1, _LONGEST_PART + 1)}
        return any(digest(form) in self._known for form in forms)
