"""Trains, packs and measures the summary scorer."""
