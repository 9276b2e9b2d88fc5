"""Trains, exports and measures model packs, on a connected machine."""
