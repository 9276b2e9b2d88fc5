"""The sample science question, with its model-labelled answers and its ontology."""

from dataclasses import replace

from appliance.levels.marks import read_marked
from appliance.levels.question import question_in
from appliance.readers.documents.reading import read_document
from tests.samples import SAMPLES

QUESTION_FILE, ANSWERS_FILE, ONTOLOGY_FILE = (SAMPLES / name for name in ("pond.md", "pond-answers.csv", "pond.obo"))
QUESTION = question_in(read_document(QUESTION_FILE))
NO_IDEAS = replace(QUESTION, ideas=())
MARKED = read_marked(ANSWERS_FILE)

# None of these is among the marked answers.
EXPERT = (
    "Rain washed the nitrates into the pond, so the algae grew very fast and blocked the sunlight. "
    "The plants died, the bacteria used up the oxygen, and the fish could not breathe."
)
BEGINNER = "The rain washed all the fertiliser into the pond and it made the fish ill."
LOST = "I think that the fish were too old, or somebody was bad to them."
WRONG = "It was a warm month. The rain did not wash any fertiliser into the pond."
KEY_WORDS = "rain washed fertiliser nitrates pond algae bloom sunlight blocked plants die bacteria oxygen suffocate"
