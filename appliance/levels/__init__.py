"""Short answers: the ideas that they say, and their levels, by a rule or learnt from a teacher's marks."""
