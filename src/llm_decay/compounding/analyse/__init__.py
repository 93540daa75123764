"""Step 4: from rows to the gap between arms."""
