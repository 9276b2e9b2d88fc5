"""The store, the people and their work. A seat starts at `gate.Gate`, which hands out a desk."""
