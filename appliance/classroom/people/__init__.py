"""Classes, students and teachers."""
