"""The headings that announce a part of a book other than its text."""

import re

from appliance.readers.documents.labels import without_labels
from appliance.text.blocks import Part

OUTSIDE_CHAPTERS = frozenset({Part.INDEX, Part.LICENCE, Part.IMPRINT, Part.PREFACE, Part.CREDITS})
_DIVISION = "(?:(?:end of )?(?:chapter|section|lesson|unit|topic|module) )?"
_NAMES = {
    Part.SUMMARY: rf"{_DIVISION}(?:summary|recap|key (?:points?|ideas?|concepts|takeaways|facts)(?: and summary)?)"
    r"(?: of (?:the |this )?(?:chapter|section|lesson|unit)(?: \w+)?| to remember)?"
    r"|(?:chapter|section|lesson|unit) review|in (?:summary|brief|a nutshell)|main (?:points|ideas)"
    r"|(?:points|things) to remember|what (?:you|we)(?: have|'ve)? learn(?:ed|t)",
    Part.OBJECTIVES: rf"{_DIVISION}(?:learning )?(?:objectives?|aims)|learning (?:goal|outcome|intention|target)s?"
    r"|success criteria|what (?:you|we)(?: will|'ll) learn"
    r"|(?:by the end of|after (?:reading|studying|completing)|in) this \w+,? (?:you|we|students|pupils) (?:will|should)"
    r"(?: be able to(?: do the following)?| learn(?: about| to| how to)?)?",
    Part.GLOSSARY: rf"{_DIVISION}(?:glossary(?: of \w+(?: \w+)?)?|(?:key |new )?vocabulary"
    r"|(?:key ?|new )(?:terms|words)|(?:words|terms) to know|word bank)",
    Part.QUESTIONS: rf"{_DIVISION}(?:(?:review|revision|study|practice|discussion|comprehension|reading|exam|recall"
    r"|critical thinking|self-check|multiple[- ]choice|conceptual|(?:visual|art) connection|interactive link) )?"
    r"(?:questions|exercises?|problems|quiz)(?: (?:and|for|to) \w+(?: \w+)?)?|multiple[- ]choice|free response"
    r"|(?:check|test) (?:your (?:understanding|knowledge|learning)|yourself)|self[- ](?:check|test)"
    r"|quick (?:check|quiz)|review|comprehension|activities|homework",
    Part.ANSWERS: r"(?:model |suggested |teacher's )?(?:answers|solutions)(?: to (?:the )?(?:\w+ )?"
    r"(?:questions|exercises|problems|quiz))?|answer key|mark scheme",
    Part.INDEX: r"(?:general |subject |alphabetical )?index(?: of \w+(?: \w+)?)?",
    Part.REFERENCES: r"(?:select(?:ed)? )?(?:references|bibliography)|(?:works|literature) cited|see also"
    r"|(?:further|suggested|recommended|additional) (?:readings?|resources)|suggestions for (?:further )?reading"
    r"|notes and references|references and (?:notes|further reading)|sources|citations|external links",
    Part.NOTES: r"(?:foot|end ?)?notes",
    Part.LICENCE: r"(?:[\w™-]+ ){0,5}licen[cs]e(?: agreement)?|terms (?:of use|and conditions)|copyright(?: \w+)?",
    Part.IMPRINT: r"imprint|colophon|edition|publisher|title page|transcriber'?s?'? notes?",
    Part.PREFACE: r"(?:\w+'s )?(?:preface|foreword)(?: (?:to|by) .+)?|(?:a note )?to the (?:reader|teacher)"
    r"|(?:(?:author|editor|translator|publisher)'s|prefatory) note|(?:a )?note on the text"
    r"|(?:about|how to use) this book",
    Part.CREDITS: r"acknowledge?ments?|thanks|dedication|about the (?:author|editor|illustrator)s?|author biography"
    r"|contributors|(?:picture |photo |image )?credits|also by .+",
}
_NAME = re.compile("|".join(f"(?P<{part.name}>{pattern})" for part, pattern in _NAMES.items()))
_LONGEST = 90  # characters


def part_named(heading: str) -> Part | None:
    """What the heading may announce. Only the text below it can tell whether `Solutions` is chemistry."""
    if len(heading) > _LONGEST:
        return None
    name = without_labels(heading).casefold().replace("’", "'").replace("&", "and").strip(" .:…!?*")
    found = _NAME.fullmatch(name)
    return Part[found.lastgroup] if found and found.lastgroup else None
