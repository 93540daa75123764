"""Step 3: a row for each item, by likelihood or by a judge."""
