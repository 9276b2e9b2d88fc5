"""The wording that shows a step in an argument: a position, a reason, evidence, the other side."""

import re
from collections.abc import Sequence

from appliance.essay.graph import content_words
from appliance.essay.question_parts import is_topic


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{source})\b", re.IGNORECASE)


_OTHERS = (
    r"(?:some|many|other|most|several|few)(?: of)?(?: \w+){0,2}|others|critics|opponents|supporters|people|you|they"
)
_SAY = r"(?:say|said|argue|think|thought|believe|claim|feel|worry|fear|object|complain|insist|prefer|reply|answer)"
_ATTRIBUTED = _pattern(rf"(?:{_OTHERS}) (?:\w+ ){{0,2}}{_SAY}[sd]?")
_OWN_VIEW = _pattern(
    r"(?:i|we) (?:\w+ |\w+n['’]t ){0,2}(?:think|thing|believe|belive|agree|disagree|argue|feel|prefer|support|oppose"
    r"|urge|ask|recommend|conclude|against|sure|convinced|choose)|(?:my|our) (?:\w+ )?(?:op+in+i?on|view|position"
    r"|answer|mind)|(?:for|to) me|(?:essay|letter|paper) (?:will )?(?:argues?|shows?)|^(?:yes|no)(?=,| i\b)|on balance"
    r"|please"
)
_JUDGEMENT = _pattern(
    r"should(?:n['’]?t)?|must|ought|needs? to|(?:is|are|was|were|be) (?:\w+ ){0,3}(?:better|best|worse|worst|worth"
    r"|wrong|right|good|bad|fair|unfair|mistake|necessary|waste|important|harmful|great)|more (?:harm|good) than"
    r"|outweighs?|mattered (?:more|most)|main (?:cause|reason)"
)
_UNDECIDED = _pattern(
    r"(?:good and (?:\w+ )?bad|bad and (?:\w+ )?good|advantages? and (?:\w+ )?disadvantages?|pros and cons|(?:both"
    r"|two) sides|both (?:\w+ ){0,2}(?:have|has|are|is)|(?:hard|difficult) to (?:say|decide|choose|know)|not sure"
    r"|up to (?:you|each|every)\w*|(?:do not|don['’]?t|cannot|can['’]?t) (?:know|decide|say)|own opinion|whether"
    r"|it depends?)"
)
_DENIAL = _pattern(r"not|\w+n['’]t|dont|shouldnt|never|no|disagree|against")
_REASON = _pattern(
    r"bec[aou]+se?|b?c[ou]z|since|so|therefore|thus|hence|as a result|means?|leads?|led|causes?|caused|why|due to|if"
    r"|unless|without|when|which|otherwise|in order|shows?|showed|helps?|lets?|allows?|(?:this|that) makes"
    r"|makes? (?:it|them|us|you|people)"
)
_EVIDENCE = _pattern(
    r"examples?|for instance|such as|according to|stud(?:y|ies) (?:\w+ ){0,4}(?:found|shows?|showed)|research\w*"
    r"|survey\w*|scientists?|experts?|evidence|\d+\w*|percent|half|twice|(?:two|three|four|five|six|ten|twenty|forty"
    r"|hundred|thousand|million)s?|last \w+|ago|once|yesterday|(?:my|our) (?!opinion|view|mind|first|second|third|last"
    r"|reason|essay|li[fv]e)\w+|when i|i (?:\w+ed|was|had|saw|went|got|met)|(?:text|lesson|passage|author"
    r"|article) (?:says|states|shows)"
)
_NAME_OR_QUOTATION = re.compile(r"[a-z,] [A-Z][a-z]{2}|[“\"]\w+ \w+")
_OTHER_SIDE = _pattern(
    r"however|although|though|other (?:hand|side)|admittedly|granted|of course|it is true|to be fair|nevertheless"
    r"|despite|in spite of|in contrast|on the contrary|objections?|drawbacks?|downsides?|disadvantages?"
    r"|arguments? against|whereas|it (?:can|could|may|might) be (?:said|argued)|(?:may|might) seem|^(?:yet|while|true"
    r"|sure|still)|case (?:for|against)|(?:may|might|does|do) \w+(?: \w+){0,8}, but"
)
_PRAISE = _pattern(
    r"nice|fun|happy|love|wonderful|amaz\w+|awesome|cool|interest\w*|bor(?:e|ing)|terrible|awful|stupid|beautiful"
    r"|hate|enjoy|fantastic|excellent|horrible|sad|smart|healthy|student|child|school"
)
_FEWEST_DETAILS = 3
_OBJECTION = _pattern(rf"(?!(?:i|we) )\w+ (?:will |would |may |might |often )?{_SAY}s? (?:that|they|we|it|the|this)")


def states_position(sentence: str) -> bool:
    """The writer's own: not a question, what others think, or that there are two sides."""
    if sentence.endswith("?"):
        return False
    if own := _OWN_VIEW.search(sentence):
        return not _UNDECIDED.search(sentence, own.start(), own.end() + 80)
    return bool(_JUDGEMENT.search(sentence)) and not (_ATTRIBUTED.search(sentence) or _UNDECIDED.search(sentence))


def gives_own_view(sentence: str) -> bool:
    """Plainly enough to show that an essay with no question is an argument."""
    return bool(_OWN_VIEW.search(sentence) or re.search(r"\bshould\b", sentence))


def are_opposed(first: str, second: str) -> bool:
    """Two positions in much the same words, of which just one is denied."""
    claims = [re.split(r",? (?:because|but|since|as|so|and|if|when|unless) ", text)[0] for text in (first, second)]
    ours, theirs = ({word.lemma.removeprefix("dis") for word in content_words(claim)} for claim in claims)
    ours, theirs = (lemmas - {"think", "believe", "opinion"} for lemmas in (ours, theirs))
    is_alike = bool(ours and theirs) and len(ours & theirs) >= 0.75 * max(len(ours), len(theirs))
    return is_alike and bool(_DENIAL.search(claims[0])) != bool(_DENIAL.search(claims[1]))


def gives_reason(sentence: str) -> bool:
    return bool(_REASON.search(sentence))


def gives_evidence(sentence: str) -> bool:
    return bool(_EVIDENCE.search(sentence) or _NAME_OR_QUOTATION.search(sentence))


def adds_detail(paragraph: Sequence[str]) -> bool:
    """Whether the sentences after its first say more than that something is good or bad."""
    first, *rest = ({word.lemma for word in content_words(text) if is_topic(word)} for text in paragraph)
    details = [lemma for lemma in set[str]().union(*rest) - first if not _PRAISE.fullmatch(lemma)]
    return len(details) >= _FEWEST_DETAILS or len(first) > 2 * _FEWEST_DETAILS


def hears_other_side(sentence: str) -> bool:
    return any(pattern.search(sentence) for pattern in (_OTHER_SIDE, _ATTRIBUTED, _OBJECTION))
