"""Replications of four papers on how language models decay."""

from llm_decay.moved import install

install()
