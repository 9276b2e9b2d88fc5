"""The wording that gives away a line's part in an essay."""

import re

from appliance.essay.result import Role
from appliance.readers.documents.pieces import CAPTION, CELL_DIVIDER


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SECTIONS = {
    Role.INTRODUCTION: _pattern(r"intro(duction)?( (and|to) .*)?|(introductory|opening) paragraph|opening"),
    Role.CONCLUSION: _pattern(
        r"(.* and |in |my |our )?conclusions?( and .*)?|(concluding|closing|final) (remarks|thoughts|words|paragraph)"
        r"|summing up|to sum up"
    ),
    Role.DISCUSSION: _pattern(r"(main )?body( paragraphs?)?( \d)?|discussion|methods?|results"),
    Role.SUMMARY: _pattern(r"abstract|(executive )?summary|synopsis"),
    Role.CONTENTS: _pattern(r"(table of )?contents"),
    Role.PREFACE: _pattern(r"preface|foreword|dedication|declaration( of .*)?"),
    Role.AFTERWORD: _pattern(
        r"afterword|postscript|epilogue|acknowledge?ments?|thanks|(author|writer)['’]s note|about the author"
        r"|(my |self[- ]|personal )?(reflections?|assessment|evaluation)|note (to|for) .{1,20}"
    ),
    Role.APPENDIX: _pattern(r"(appendix|annex)( [a-z\d]{1,3}\b.*)?|appendices|glossary"),
    Role.BIBLIOGRAPHY: _pattern(
        r"(list of |my )?(references?|sources?|citations)( list| (i |we )?used| cited| consulted)?"
        r"|bibliography|(end|foot)?notes"
        r"|(works?|literature|books|websites) (cited|consulted|(i )?used)|further reading"
    ),
    Role.QUESTION: _pattern(r"(the |essay |assignment |writing )?(question|prompt|task|assignment)( \d+)?|q\d*"),
}
BACK_MATTER = (Role.BIBLIOGRAPHY, Role.APPENDIX, Role.AFTERWORD)
# These can as well head a part of the discussion, in an essay on light, rivers or exams.
AMBIGUOUS_SECTION = _pattern(r"sources?|reflections?|assessment|evaluation|notes|appendix")

_NUMBERING = _pattern(r"^(?:(?:part|section|chapter) )?(?:\d+(?:\.\d+)*[.):]?|[ivx]+[.):]|[a-h][.)]) ")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
PREFACE_LINE = _pattern(
    r"^((student |full |candidate )?(name|number|id)|student|candidate|author|date|due( date)?|class|course|subject"
    r"|teacher|tutor|instructor|school|period|form|grade|year|module|unit)( ?:| \d)"
    r"|^(by|mrs?|ms|miss|dr|prof(essor)?)\b(\W+\w+){1,3}\W*$|^(written|submitted) (by|to)|^(first|final|rough) draft"
    r"|^(for my|dedicated to|in memory of) |\b(coursework|(high|secondary|middle|primary) school$|(spring|autumn) term)"
    rf"|^(\w+day,? )?(\d\d?(st|nd|rd|th)? )?{_MONTH} (\d\d?(st|nd|rd|th)?,? )?\d{{4}}$|^\d+[/.-]\d+[/.-]\d+$"
)
_COUNT = r"(about |approx\w*\.? |~)?\d[\d,]*"
WORD_COUNT = _pattern(
    rf"[(\[]?((total |final )?(word ?count|words|number of words|wc)( is)? ?[:=–-]? ?{_COUNT}( words)?"
    rf"|(total:? |this essay (is|has) )?{_COUNT} words( long| in total)?)"
    r"(,? \(?(excluding|including|not|without|with) .{1,60})?[.)\]]{0,2}"
)
_INSTRUCTION = _pattern(
    r"(^|[.?!][\"'”’]? |[”’] )(discuss|explain|describe|compare|evaluate|assess|analy[sz]e|examine|outline|argue"
    r"|justify|write (an?|about)|to what extent|how far do you|do you agree|(use|give) (evidence|reasons|examples)"
    r"|what is your (opinion|view))\b"
)
REFERENCE = re.compile(
    r"^\[\d+\] |^(https?://|www\.)|\b(Retrieved|Accessed|Available) (from|on|at|\d)|\bdoi[:.]"
    r"|^[A-Z][\w'’-]+, [A-Z](\.|\w+\.|\w+ [A-Z]\.).{0,200}\b(1[5-9]|20)\d\d\b"
    r"|^[A-Z][^.]{0,50}\.? \((\d{4}[a-z]?|n\.d\.)\)[.,]? [A-Z‘'“\"]"
)
SIGN_OFF = _pattern(
    r"^(p\.? ?s\b|the end\W*$|thanks?( you)? (for|to)\b|i (would like|want) to thank|i hope you (liked|enjoyed))"
)
GREETING = _pattern(  # without its comma, it must name a reader: `Dear Old School` may be a title
    r"((my )?dear(est)?|hello|hi|to the) .{1,50}[,:]|dear (sirs?|madam|editor|mrs?|ms|miss|dr)\b.{0,30}"
    r"|to whom it may concern.?"
)
SUBJECT_LINE = _pattern(r"(re|subject): .{1,100}$")
VALEDICTION = _pattern(
    r"(yours( \w+){0,2}|(sincerely|faithfully|respectfully)( yours)?|(with )?((very )?(best|kind|warm)(est)? )?"
    r"(wishes|regards)|(with |lots of )?love( from)?|your (friend|student|pupil)|from|(many )?thanks|thank you)"
    r"(,( [^.?!]{1,40})?|\.)?"
)
SIGNPOST = _pattern(r"\b(this (essay|paper|report) (will|argues|examines|explores|looks)|in this (essay|paper|report))")
SUMMING_UP = _pattern(
    r"^(in (conclusion|summary|short|closing|the end)|to (conclude|sum up|summari[sz]e)|overall|all in all"
    r"|in a nutshell|on balance|ultimately|all things considered|taken together)\b"
)
FURTHER_POINT = _pattern(r"^(another|(a |the |my )?(second|third|fourth|next)(ly)?|also|in addition|for example)\b")


def label(line: str) -> str:
    """A heading or an entry of the contents, without its numbers."""
    return _NUMBERING.sub("", line).lower().rstrip("0123456789").strip(" .…|:*_-–")


def named_section(line: str) -> Role | None:
    if len(line) > 80:
        return None
    name = _NUMBERING.sub("", line).strip(" .:*_")
    name = re.split(r":| [-–—] ", name)[0]
    return next((role for role, pattern in _SECTIONS.items() if pattern.fullmatch(name)), None)


def run_in_section(paragraph: str) -> Role | None:
    """The section that a paragraph names for itself, as in `Abstract: We tested...`."""
    opening = re.match(r"([^:.]{1,30})[:.] \S", paragraph)
    return named_section(opening[1]) if opening else None


def is_task(paragraph: str) -> bool:
    """Whether it tells a student what to write, and is not the student speaking."""
    instructs = len(paragraph) < 400 and (_INSTRUCTION.search(paragraph) or re.match(r"Topic:.*[.?]$", paragraph))
    return run_in_section(paragraph) is Role.QUESTION or bool(instructs and not re.search(r"\b(I|[Mm]y) ", paragraph))


def is_numbered(heading: str) -> bool:
    return bool(_NUMBERING.match(heading))


def is_figure(line: str) -> bool:
    """A caption or a table's row, but not a sentence such as `Figure 2 shows...`."""
    caption = CAPTION.match(line)
    is_caption = caption and not re.match(r"(\.\d+)?,? [a-z(]", line[caption.end() :])
    return bool(is_caption or CELL_DIVIDER in line or re.match(r"\[(image|picture|photo|figure)|\|", line, re.I))
