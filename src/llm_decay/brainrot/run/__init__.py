"""Step 2: training each arm, and having it reply."""
