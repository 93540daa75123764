"""Replications of four papers on how language models decay."""
