"""A student's work on a lesson: attempts, marks, messages and the result."""
