"""Expertise levels for short science answers, learnt from a teacher's marks."""
