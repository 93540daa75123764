"""Step 4: from errors by step to when each skill comes."""
