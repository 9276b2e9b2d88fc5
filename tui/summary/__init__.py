"""The screens of the summary."""
