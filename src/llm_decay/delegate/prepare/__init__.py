"""Step 1: the environments, and the order of their edits."""
