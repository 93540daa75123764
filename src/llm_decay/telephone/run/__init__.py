"""Step 2: the chains."""
