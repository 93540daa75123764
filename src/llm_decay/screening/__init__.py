"""`llm-decay screen`: what a corpus would do to training, with no training."""
