"""The rules of the Harper grammar checker that hold on learners' writing. slips.json lists them."""

import re
from collections.abc import Iterator
from functools import cache

import harper

from appliance.proofreading.note import SLIPS, Note

RULES = {rule: key for key, slip in SLIPS.items() for rule in slip.harper}
# Where they go wrong: "a eukaryote", "an NADPH", "vitamin A is", "had had", "Mau Mau", "It's firewood".
_MISREAD = re.compile(
    r"[Aa]n?\s+(?:eu|\w?[A-Z\d]{2}|[^\w\s]|\w\b)|(?<=\w )A |had had|that that|([A-Z]\w+) \1|It['’]s|(?<=, )it['’]s"
    r"|[Tt]here (?:needs|remains?|comes?|lives?|stands?|lies?)\b"
)


@cache
def _linter() -> harper.Linter:
    linter = harper.Linter()
    linter.set_lint_config({rule: rule in RULES for rule in linter.get_default_lint_config()})
    return linter


def _replacement(lint: harper.Lint, suggestion: harper.Suggestion) -> str:
    kept = lint.problem_text if suggestion.kind == harper.SuggestionKind.INSERT_AFTER else ""
    return kept + ("An" if suggestion.replacement_text == "AN" else suggestion.replacement_text)


def check_with_harper(text: str, start: int, end: int) -> Iterator[Note]:
    found = _linter().organized_lints(text[start:end].replace("\n", " "), language="plaintext", dedup=False)
    for rule, slip in RULES.items():
        for lint in found[rule]:
            if _MISREAD.match(text, start + lint.span.start):
                continue
            suggestions = tuple(dict.fromkeys(_replacement(lint, each) for each in lint.suggestions[:3]))
            yield Note(start + lint.span.start, start + lint.span.end, slip, suggestions)
