"""The screens of short answers to a science question."""
