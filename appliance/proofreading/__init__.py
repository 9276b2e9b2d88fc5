"""Notes on spelling, capitals, punctuation, run-on sentences and grammar."""
