"""Step 3: a row for each interaction."""
