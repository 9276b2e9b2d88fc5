"""Cases that the judge finds clear, for tests of what the classroom makes of its findings."""

import threading
from contextlib import contextmanager

from appliance.store.database import Store
from appliance.worker.loop import run_worker
from tests.classroom.school import SUMMARIES

FALSE, EVIDENCE = "Every eruption is violent.", "Not every eruption is violent."
ONE_FALSE, MENDED = (f"{SUMMARIES['strong']} {sentence}" for sentence in (FALSE, EVIDENCE))
TWO_FALSE = f"{ONE_FALSE} Magma does not hold any gas."
SOIL = "Farmers get good soil from volcanoes."
IDEAS = ("Gas builds up pressure until the volcano erupts.", SOIL, "Scientists can warn people before an eruption.")


@contextmanager
def working():
    """A worker beside the test, for what waits on one."""
    done = threading.Event()
    worker = threading.Thread(target=lambda: run_worker(Store(), until=done.is_set))
    worker.start()
    try:
        yield
    finally:
        done.set()
        worker.join()
