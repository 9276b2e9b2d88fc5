import time

import psutil

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.progress import add_attempt
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.summary.settings import add_summaries
from appliance.text.document import Block, Document
from appliance.worker.lanes import LONG_CHARACTERS, LONG_WORDS, Lane
from appliance.worker.loop import Worker
from scripts.benchmarks.lab import long_text
from scripts.proofs.driving import PATIENCE, audit, summary


def test_a_summary_overtakes_a_long_essay_and_a_new_book_which_a_killed_lane_still_finishes(store):
    library = Library(store)
    essay = library.lesson(add_essay(library, "Long", Brief("Why?")))
    read, _ = (
        library.lesson(add_summaries(library, [Document(title, tuple(map(Block, long_text(LONG_WORDS + more))))])[0])
        for title, more in (("Read", 100), ("Unread", 500))
    )
    texts = ["\n\n".join(long_text(LONG_CHARACTERS // 4)), summary(0), summary(1)]
    for lesson, text in zip((essay, read, library.lesson(1)), texts, strict=True):
        add_attempt(store, 1, lesson.id, lesson.version_id, text)

    def books_prepared():
        return store.value(
            "SELECT count(*) FROM preparations JOIN texts ON texts.id = text_id WHERE word_count > ?", LONG_WORDS
        )

    worker = Worker(store, lane=Lane.QUICK)
    worker.catch_up()
    assert [row["waiting"] for row in store.rows("SELECT waiting FROM results ORDER BY id")] == [1, 1, 0]
    assert books_prepared() == 0

    worker.use_spare_time()
    [lane] = (child for child in psutil.Process().children() if "run_slow_lane" in "".join(child.cmdline()))
    lane.kill()
    deadline = time.monotonic() + PATIENCE
    while store.row("SELECT 1 FROM queue") or books_prepared() < 2:
        assert time.monotonic() < deadline
        worker.use_spare_time()
        time.sleep(0.05)
    assert audit(store, texts) == []
