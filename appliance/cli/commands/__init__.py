"""One module a command: `score.py` defines the click command `score`."""
