"""Step 4: from rows to what is lost, and how."""
