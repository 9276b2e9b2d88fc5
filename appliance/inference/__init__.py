"""Model packs, and running their networks."""
