"""An essay's structure, keyword graph and key sentences, for its writer to reflect on. Never a grade."""
