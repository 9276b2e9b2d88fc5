"""Lessons, their versions, and the classes that have them."""
