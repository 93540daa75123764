"""Step 3: errors and losses during training, and a grade for each reply."""
