"""Words, sentences, lemmas, spelling, copied runs and offensive words."""
