"""Step 4: from rows to the differences between arms."""
