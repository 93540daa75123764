"""Step 1: the examples of each task, and the word problems."""
