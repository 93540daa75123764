"""Step 2: the relays."""
