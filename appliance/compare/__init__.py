"""Writers of summaries, side by side (Lin, Chen, Wang and Li). It knows nothing of the store."""
