"""The judge: fine-tuning an entailment network, and exporting it."""
