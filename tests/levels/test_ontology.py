import pytest

from appliance.errors import PrecisError
from appliance.inference.pack import DEFAULT_PACK
from appliance.levels.ontology import parse_ontology, read_ontology
from appliance.levels.substitution import Substitutes, vocabulary_of
from tests.pond import ONTOLOGY_FILE

POND = read_ontology(ONTOLOGY_FILE)


def test_words_map_by_lemma_and_synonym_and_not_by_a_small_part_of_a_name():
    names = [POND.terms[term].name for term in POND.terms_in("The nitrates and fertilizer harm weeds.")]
    assert names == ["nitrate", "fertiliser", "plant"]
    long_name = parse_ontology(b"[Term]\nid: A:1\nname: deep cold salt lake\n", "lakes.obo")
    assert long_name.terms_in("a lake") == []


def test_a_term_that_the_vocabulary_lacks_becomes_three_relatives_that_it_has():
    substitutes = Substitutes.find(POND, vocabulary_of(DEFAULT_PACK))
    versions = substitutes.versions("eutrophication harms the pond")
    assert versions == ["pollution harms the pond", "bloom harms the pond", "decay harms the pond"]
    assert substitutes.versions("rain fills the pond") == ["rain fills the pond"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n\n", "\n").encode("cp1252"),
        lambda text: text[text.index("[Term]") :].encode("utf-8-sig"),
        lambda text: (text + "\n[Term]\nid: OLD:1\nname: gone\nis_obsolete: true\n").encode(),
        lambda text: (text + "is_a: ELSEWHERE:1 ! in another file\n").encode(),
    ],
)
def test_the_same_ontology_saved_another_way_is_the_same(change):
    assert parse_ontology(change(ONTOLOGY_FILE.read_text(encoding="utf-8")), "pond.obo").terms == POND.terms


def test_a_cycle_ends():
    loop = parse_ontology(b"[Term]\nid: A\nname: egg\nis_a: B\n[Term]\nid: B\nname: hen\nis_a: A\n", "loop.obo")
    assert [term.name for term in loop.relatives(loop.terms["A"])] == ["egg", "hen"]


@pytest.mark.parametrize(
    "content", [b"<rdf:RDF></rdf:RDF>", b"format-version: 1.2\n", b"[Term]\nname: no id\n", b"\0\1"]
)
def test_what_is_no_ontology_is_named(content):
    with pytest.raises(PrecisError, match=r"^terms\.obo "):
        parse_ontology(content, "terms.obo")
