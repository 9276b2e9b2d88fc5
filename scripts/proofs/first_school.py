"""Run by `upgrade` with release 0.1.0's own Python, whose names these are: a school's term on that release."""

import json
import subprocess
import sys

from appliance.classroom.answer_review import AnswerReview
from appliance.classroom.answer_sample import add_sample_question
from appliance.classroom.attempts import Outcome
from appliance.classroom.gate import Gate
from appliance.classroom.sample import CLASS_NAME, SAMPLES, add_sample_class
from appliance.classroom.store import Store

from appliance.text.table import read_table

store = Store()
teacher, _ = Gate(store).set_up("Teacher", sys.argv[1])
slips = add_sample_class(store)
question = add_sample_question(store)
teacher.library.assign([question], [teacher.classes.require(CLASS_NAME)])
students = [Gate(store).sign_in(slip.student.username, slip.pin) for slip in slips]
answers = read_table(SAMPLES / "pond-answers.csv", ["text"])
answered = [
    desk.submit(question, f"I think: {row.cells['text']}") for desk, row in zip(students, answers[::11], strict=False)
]
subprocess.run(["/opt/precis/current/venv/bin/precis", "worker", "--once"], check=True)

first = {name: [one.id for one in desk.attempts(1)] for name, desk in zip("abcdef", students, strict=True)}
teacher.review.override(first["e"][0], Outcome.PASSED)
teacher.review.comment(first["e"][0], "You told me the rest yourself.")
teacher.review.grade(first["c"][1], 1.5, Outcome.PASSED)
teacher.review.release(first["d"][0])
AnswerReview(teacher, question).give_level(answered[1], 2)
students[3].ask_for_help(1, "What is magma?")
students[2].change_notes(3, lambda notes: notes.with_answer("What is your main point?", "Trees cool a street."))
students[5].save_draft(1, "A draft that is not handed in.")
subprocess.run(["/opt/precis/current/venv/bin/precis", "worker", "--once"], check=True)
students[0].submit(2, read_table(SAMPLES / "bees-summaries.csv", ["text"])[0].cells["text"])  # left waiting
print(json.dumps({slip.student.username: slip.pin for slip in slips}))
