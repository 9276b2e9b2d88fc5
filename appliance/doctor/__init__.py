"""Checks of the box's health, each with what to do about it."""
