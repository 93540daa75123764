"""Step 2: the flips, which are their own rows."""
