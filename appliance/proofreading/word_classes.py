"""The small words that show a sentence's shape."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


ONE = listed("he she it")
SEVERAL = listed("i we you they")
SUBJECTS = ONE | SEVERAL
MODALS = listed("can cannot can't could couldn't will won't would wouldn't should shouldn't must may might shall")
DO = listed("do does did don't doesn't didn't")
BE = listed("am is are was were isn't aren't wasn't weren't")
HAVE = listed("have has had haven't hasn't hadn't")
AUXILIARIES = MODALS | DO | BE | HAVE
ADVERBS = listed("not also always never often usually sometimes just only really still even then already")
DETERMINERS = listed("the a an this my our your his her their its each every")
PREPOSITIONS = listed("of in on at for from with without by about into among between during through")
SUBORDINATORS = listed(
    "because if when whenever while although though since unless until whereas where whether as once after before"
)
JOINERS = listed("and but or so yet nor")
RELATIVES = listed("that which who whom whose what how why whatever")
MANY = listed("many several various numerous few these those two three four five six seven eight nine ten")
UNCOUNTED = listed(
    "advice equipment furniture homework housework information knowledge luggage baggage pollution rubbish "
    "scenery software"
)
# Singular in form, but often plural in sense, above all in British English.
GROUPS = listed(
    "people police staff family team class group government audience public crowd couple majority rest number lot "
    "committee council company community population youth fish percent hundred thousand million billion dozen"
)
