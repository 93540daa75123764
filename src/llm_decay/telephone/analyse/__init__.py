"""Step 4: from rows to attractors."""
