"""What the models wrote in a run, beside its scores. docs/reading.md is the manual."""

from llm_decay.reading.frames import read_run

__all__ = ["read_run"]
