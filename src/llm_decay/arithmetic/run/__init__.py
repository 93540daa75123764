"""Step 2: training on the examples, and asking the word problems."""
