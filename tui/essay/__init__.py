"""The screens of the essay."""
