import pytest

from appliance.summary.assessment import Filter, Rules, Status
from appliance.summary.scoring.language import reads_as_english
from appliance.text.lemmas import find_words
from appliance.text.offensive import find_offensive
from tests.samples import BEES, VOLCANOES

FAIR = VOLCANOES["fair"]


@pytest.mark.parametrize(
    ("text", "failed", "advice"),
    [
        (VOLCANOES["short"], Filter.LENGTH, "at least 50 words. You have 10"),
        (f"{VOLCANOES['strong']} {FAIR} {VOLCANOES['thin']}", Filter.LENGTH, "at most 200 words"),
        (BEES["spanish"], Filter.LANGUAGE, "in English"),
        (f"{FAIR} This is bullshit.", Filter.OFFENSIVE, "(b*******)"),
        (VOLCANOES["copied"], Filter.BORROWED, "your own words"),
        (VOLCANOES["off-topic"], Filter.OFF_TOPIC, "Read it again"),
    ],
    ids=["short", "long", "language", "offensive", "borrowed", "off-topic"],
)
def test_each_filter_rejects_with_advice_unless_it_is_off(scorer, volcanoes, text, failed, advice):
    rejected = scorer.score(volcanoes, text)
    assert (rejected.status, rejected.rejected, rejected.content) == (Status.REJECTED, (failed,), None)
    assert advice in rejected.feedback[0]
    scored = scorer.score(volcanoes, text, filters=False)
    assert scored.rejected == (failed,)
    assert scored.content is not None


@pytest.mark.parametrize("text", ["", " \n", "?! ..."])
def test_no_words_is_a_rejection_even_without_filters(scorer, volcanoes, text):
    assessment = scorer.score(volcanoes, text, filters=False)
    assert (assessment.status, assessment.rejected) == (Status.REJECTED, (Filter.LENGTH,))


def test_the_word_limits_are_inclusive(scorer, volcanoes):
    count = len(FAIR.split())
    assert scorer.score(volcanoes, FAIR, Rules(count, count)).rejected == ()
    assert scorer.score(volcanoes, FAIR, Rules(count + 1, 200)).rejected == (Filter.LENGTH,)
    assert scorer.score(volcanoes, FAIR, Rules(1, count - 1)).rejected == (Filter.LENGTH,)


@pytest.mark.parametrize(
    "text",
    [
        "The sex of a turtle depends on nest temperature.",
        "Scunthorpe has a class on shiitake mushrooms, and Shiite history in Pakistan.",
        "It was as big ass a house, with 5 * 3 rooms and a pack of cocker spaniels.",
        "They used ****, f, and s*n as names. Magma is hot; lava's hot too.",
    ],
)
def test_innocent_words_are_not_offensive(text):
    assert find_offensive(text, ()) is None


@pytest.mark.parametrize("word", ["FUCKING", "f*ck", "sh1t", "shiiit", "b!tches", "a$$hole", "kill yourself"])
def test_disguised_words_are_offensive(word):
    assert find_offensive(f"Well, {word}.", ()) == word


def test_a_word_that_the_lesson_uses_is_allowed():
    assert find_offensive("The bitches feed their pups.", {"bitch"}) is None
    assert find_offensive("The bitches feed their pups.", {"dog"}) == "bitches"


@pytest.mark.parametrize(
    "text",
    [
        "Les volcans se forment quand le magma monte à la surface. La pression des gaz provoque une éruption, et la "
        "lave coule sur les pentes. Les gens vivent à côté car le sol est fertile.",
        "Vulkane entstehen, wenn Magma an die Oberfläche steigt. Das Gas in der Kammer macht Druck, und so kommt es "
        "zu einem Ausbruch. Man kann das also oft vorher sehen.",
        "Een vulkaan is een berg waar lava uit komt. Het magma is warm en het gas in de kamer geeft druk, dus we "
        "moeten op tijd weg als er een uitbarsting is.",
        "Os vulcões se formam quando o magma sobe e a pressão do gás aumenta. As pessoas vivem perto porque o solo "
        "é bom para a agricultura, e a lava desce a montanha.",
        "Volkano hutokea wakati magma inapanda juu ya ardhi na gesi huleta shinikizo kubwa.",
        "Вулканы возникают там, где магма поднимается к поверхности.",
        "火山是岩浆喷出地表形成的。",
        "asdf jkl qwer uiop zxcv hjkl sdfg wert xcvb",
        "1 2 3 4 5",
    ],
)
def test_other_languages_are_not_english(text):
    assert not reads_as_english(find_words(text))


def test_poor_spelling_is_still_english():
    assert reads_as_english(find_words("volcanos eruppt becuase the magmer is realy hot and it gos up threw the crak"))
