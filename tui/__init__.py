"""Textual screens and widgets. They show and ask; the classroom decides."""
