"""Step 3: a row for each text, with its properties."""
