"""Step 4: from flips to shares."""
