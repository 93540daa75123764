"""Step 1: each arm's posts, the instructions, and the test items."""
