"""The small words that show a sentence's shape."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ONE = _words("he she it")
SEVERAL = _words("i we you they")
SUBJECTS = ONE | SEVERAL
MODALS = _words("can cannot can't could couldn't will won't would wouldn't should shouldn't must may might shall")
DO = _words("do does did don't doesn't didn't")
BE = _words("am is are was were isn't aren't wasn't weren't")
HAVE = _words("have has had haven't hasn't hadn't")
AUXILIARIES = MODALS | DO | BE | HAVE
ADVERBS = _words("not also always never often usually sometimes just only really still even then already")
DETERMINERS = _words("the a an this my our your his her their its each every")
PREPOSITIONS = _words("of in on at for from with without by about into among between during through")
SUBORDINATORS = _words(
    "because if when whenever while although though since unless until whereas where whether as once after before"
)
JOINERS = _words("and but or so yet nor")
RELATIVES = _words("that which who whom whose what how why whatever")
MANY = _words("many several various numerous few these those two three four five six seven eight nine ten")
UNCOUNTED = _words(
    "advice equipment furniture homework housework information knowledge luggage baggage pollution rubbish "
    "scenery software"
)
# Singular in form, but often plural in sense, above all in British English.
GROUPS = _words(
    "people police staff family team class group government audience public crowd couple majority rest number lot "
    "committee council company community population youth fish percent hundred thousand million billion dozen"
)
