"""One module per figure. Each draws the estimates table of its own name."""
