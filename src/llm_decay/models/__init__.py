"""Generation: local and remote models behind one interface."""
