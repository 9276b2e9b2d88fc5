"""Fine-tunes BERT on one question's marked answers, and distils it to a pack for the box."""
