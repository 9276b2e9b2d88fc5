from tests.samples import BEES, VOLCANOES


def test_there_are_three_things_at_most_and_praise_needs_a_main_idea(scorer, volcanoes):
    for text in VOLCANOES.values():
        result = scorer.score(volcanoes, text, filters=False)
        assert 1 <= len(result.feedback) <= 3
        assert any(idea.said for idea in result.ideas) or "main idea from" not in " ".join(result.feedback)
    assert scorer.score(volcanoes, VOLCANOES["strong"]).feedback[0].startswith("You ")


def test_advice_that_did_not_help_is_put_another_way(scorer, volcanoes):
    tries = [None]
    for _ in range(4):
        tries.append(scorer.score(volcanoes, VOLCANOES["thin"], earlier=tries[-1]))
    assert len({result.feedback for result in tries[1:]}) == 4


def test_a_copied_sentence_is_named_unless_it_is_quoted(scorer, bees):
    assert "“The queen lays all the eggs, while the worker…” comes straight" in " ".join(
        scorer.score(bees, BEES["fair"]).feedback
    )
    quoted = BEES["fair"].replace("The queen", '"The queen').replace("gather food.", 'gather food."')
    assert "comes straight" not in " ".join(scorer.score(bees, quoted).feedback)


def test_a_long_quotation_is_called_one(scorer, volcanoes):
    quotation = ". ".join(VOLCANOES["copied"].split(". ")[1:3])
    feedback = scorer.score(volcanoes, f'{VOLCANOES["thin"]} It says, "{quotation}."').feedback
    assert any("A lot of this is quotation" in step for step in feedback)


def test_a_stray_sentence_is_named(scorer, volcanoes):
    text = f"{VOLCANOES['strong']} Please give me full marks for my homework."
    assert "“Please give me full marks for my homework”" in " ".join(scorer.score(volcanoes, text).feedback)


def test_repetition_is_named_and_not_praised(scorer, volcanoes):
    feedback = scorer.score(volcanoes, f"{VOLCANOES['short']} " * 6).feedback
    assert "more than once" in feedback[0]


def test_verdicts_are_words_and_follow_the_scores(scorer, volcanoes):
    def stars(name):
        return {verdict.aspect: verdict.stars for verdict in scorer.score(volcanoes, VOLCANOES[name]).verdicts}

    assert stars("strong") | {"Content": 3} == {"Content": 3, "Wording": 3, "Borrowing": 3, "Topic": 3}
    assert stars("strong")["Content"] > 1
    assert stars("thin")["Content"] == 1
    assert stars("copied") == {"Borrowing": 1, "Topic": 3}
    assert stars("off-topic") == {"Borrowing": 3, "Topic": 1}
