"""What runs on the box: no torch, no UI and no network."""

import os

# NumPy reads this when it loads. Its products here are small, and after each one its idle threads spin for a while on
# the cores that the encoder and the seats need: with them, reading an answer takes twice as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
