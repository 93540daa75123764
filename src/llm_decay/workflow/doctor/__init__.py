"""`llm-decay doctor`: what would stop a run, found before any of it is paid for."""
