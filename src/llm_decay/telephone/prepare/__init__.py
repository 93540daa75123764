"""Step 1: the starting texts, and the arms."""
