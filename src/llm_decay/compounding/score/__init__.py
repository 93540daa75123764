"""Step 3: the meaning that chains keep. Steps 1 and 2 are those of other studies."""
